// Starts the page: pairing first, then the tabs, the lights and the screen that the address names.

import { announce } from "./announcer.js";
import { get } from "./api.js";
import { fill, h, redrawn } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";
import { lights } from "./lights.js";
import { connect, onCall, watch } from "./store.js";
import { button, link, notice } from "./ui.js";

// A screen's default export draws into a root, and may return the function that stops it.
const SCREENS = new Map([
  ["", { tab: "", module: "./screens/live.js" }],
  ["setup", { tab: "", module: "./setup/screen.js" }],
  ["history", { tab: "history", module: "./screens/history.js" }],
  ["games", { tab: "history", module: "./screens/game.js" }],
  ["help", { tab: "help", module: "./screens/help.js" }],
  ["settings", { tab: "settings", module: "./screens/settings.js" }],
]);
const TABS = [
  ["", "die", t("Play")],
  ["history", "history", t("History")],
  ["help", "help", t("Rules")],
  ["settings", "settings", t("Settings")],
];

const main = document.getElementById("main");
const tabs = document.getElementById("tabs");
let shown = Promise.resolve();

function navigate() {
  const [name = "", ...args] = location.hash.split("/").slice(1);
  const { tab, module } = SCREENS.get(name) ?? SCREENS.get("");
  const root = h("div");
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  fill(
    tabs,
    TABS.map(([path, sign, label]) =>
      h("a", { href: `#/${path}`, "aria-current": path === tab ? "page" : null }, icon(sign), label),
    ),
  );
  shown = shown.then((stop) => {
    if (typeof stop === "function") stop();
    fill(main, root);
    scrollTo(0, 0);
    return import(module).then((screen) => screen.default(root, args)).catch((error) => showFailure(root, error));
  });
}

function showFailure(root, error) {
  if (!error.code) reportError(error);
  const again = button(t("Try again"), () => location.reload(), { kind: "primary" });
  const ways = h("div.row.even", link(t("Back to the game"), "#/"), again);
  fill(root, h("div.narrow.stack", h("h1", t("That did not work")), notice("warn", { text: error.message }), ways));
}

function start() {
  const showLights = redrawn(document.getElementById("lights"), (leds) =>
    h("a", { href: "#/help/lights", "aria-label": t("Lights: {signal}", { signal: leds.text }) }, lights(leds)),
  );
  tabs.hidden = false;
  watch((state) => showLights(state.leds));
  onCall(announce);
  connect();
  document.addEventListener("visibilitychange", connect);
  addEventListener("hashchange", () => {
    navigate();
    main.focus({ preventScroll: true });
  });
  navigate();
}

try {
  if (!(await get("/api/pairing")).paired) await (await import("./screens/pair.js")).pair(main);
  start();
} catch (error) {
  showFailure(main, error);
}

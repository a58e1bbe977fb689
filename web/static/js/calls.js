// Calls as the players read them: one as a card, or many as a list.

import { url } from "./api.js";
import { h, picture } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";
import { sheet } from "./ui.js";

// event: [tone, icon]
const SIGNS = {
  turn: ["good", "check"],
  cleared: ["good", "check"],
  foul: ["bad", "flag"],
  reminder: ["warn", "info"],
  "fox-due": ["warn", "warning"],
  unsure: ["warn", "help"],
  end: ["good", "trophy"],
  paused: ["", "pause"],
  abandoned: ["", "stop"],
  undo: ["", "undo"],
  command: ["", "tap"],
  throw: ["", "die"],
};
const MINOR = ["throw", "haul", "step", "pile", "fox-due", "cleared"];
const MOMENTS = { before: t("Before"), after: t("After") };

const signOf = (call) => (call.lost ? ["warn", "flag"] : (SIGNS[call.event] ?? ["", "info"]));

export function callCard(call, ...children) {
  const [tone, sign] = signOf(call);
  const words = h("div.grow.stack.tight", h("p.call-text", call.text), call.advice && h("p", call.advice));
  const card = h(
    `section.card.call.stack.${tone}`,
    { "data-event": call.event },
    h("div.call-head", h("span.call-sign", icon(sign)), words),
    children,
  );
  card.classList.toggle("won", sign === "trophy");
  return card;
}

export function evidence(game, call) {
  if (!call.photos) return null;
  const photo = (moment) =>
    h("img.photo", { src: url(`/api/games/${game}/calls/${call.number}/${moment}.jpg`), alt: "", loading: "lazy" });
  const enlarge = () =>
    sheet(
      call.text,
      Object.entries(MOMENTS).map(([moment, name]) => [h("h3", name), photo(moment)]),
    );
  return h(
    "div.evidence",
    Object.entries(MOMENTS).map(([moment, name]) =>
      h("button", { type: "button", onclick: enlarge }, photo(moment), h("span.chip", name)),
    ),
  );
}

/** The turns that still stand, in order. */
export function standingTurns(calls) {
  const turns = [];
  for (const call of calls) {
    if (call.event === "turn") turns.push(call);
    if (call.event === "undo") turns.pop();
  }
  return turns;
}

/** The newest first. */
export function callList(look, calls, most = Infinity) {
  const standing = new Set(standingTurns(calls));
  const item = (call) => {
    const [tone, sign] = signOf(call);
    const isTurn = call.event === "turn";
    const style = isTurn ? (standing.has(call) ? "" : "undone") : call.event === "command" ? "aside" : tone;
    const detail = [look.detail(call), style === "undone" && t("undone")].filter(Boolean).join(", ");
    const words = h("div.grow", h("p", call.text), detail && h("p.muted.small", detail));
    return h(`li.${style}`, isTurn ? picture(look.piece(call.player)) : icon(sign), words);
  };
  return h(
    "ol.list.calls",
    calls
      .filter((call) => !MINOR.includes(call.event))
      .slice(-most)
      .reverse()
      .map(item),
  );
}

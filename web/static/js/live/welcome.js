import { h, picture } from "../dom.js";
import { die } from "../games/barricade/art.js";
import { emblem, GAMES } from "../games/index.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";

export function hero(title, text) {
  const { barricade, roulapik } = GAMES;
  const [fox, hedgehog, ...pawns] = [
    roulapik.piece("fox"),
    roulapik.piece("blue"),
    barricade.piece("red"),
    barricade.piece("yellow"),
  ].map((piece) => picture(piece));
  return h(
    "div.hero",
    h("div.parade", { "aria-hidden": "true" }, fox, hedgehog, die(5), pawns),
    h("h1", title),
    h("p.muted", text),
  );
}

export function welcome(notices) {
  const choice = (look) =>
    h(
      "a.choice",
      { href: `#/setup/${look.name}` },
      emblem(look),
      h("div.grow", h("h2", look.title), h("p.muted", look.blurb)),
      icon("next"),
    );
  return h(
    "div.narrow.stack",
    hero(t("What shall we play?"), t("Lay out the game under the camera, and I will keep an eye on it.")),
    Object.values(GAMES).map(choice),
    notices,
  );
}

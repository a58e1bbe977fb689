// A stored game, turn by turn, under a slider.

import { createBoard } from "../board.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { button } from "../ui.js";

const TURN_MS = 900;

export function createReplay(look, game, positions, turns, onTurn) {
  const board = createBoard(look, game.drawing);
  const caption = h("div.replay-caption");
  const slider = h("input", {
    type: "range",
    min: 0,
    max: turns.length,
    "aria-label": t("Turn"),
    oninput: () => jump(slider.valueAsNumber),
  });
  const play = button(null, () => (timer ? stop() : start()), { kind: "primary" });
  const step = (by, sign, label) =>
    button(null, () => jump(slider.valueAsNumber + by), { icon: sign, "aria-label": label });
  let timer = null;

  function show(wanted, foul) {
    slider.value = wanted; // the slider keeps it within the game
    const number = slider.valueAsNumber;
    const call = foul ?? turns[number - 1];
    const place = t("Turn {number} of {total}", { number: foul ? number + 1 : number, total: turns.length });
    const text = call?.text ?? t("The game begins.");
    board.showPieces(positions[number].pieces, game.labels);
    board.mark("call", foul ? look.faultMarks(foul) : call ? look.turnMarks(call) : []);
    slider.setAttribute("aria-valuetext", `${place}. ${text}`);
    fill(
      caption,
      h("p.muted.small", [place, call && look.detail(call)].filter(Boolean).join(" · ")),
      h("p", h("strong", text)),
    );
    onTurn(number);
  }

  function jump(number, foul) {
    stop();
    show(number, foul);
  }

  function start() {
    if (slider.valueAsNumber === turns.length) show(0);
    timer = setInterval(() => (slider.valueAsNumber < turns.length ? show(slider.valueAsNumber + 1) : stop()), TURN_MS);
    fill(play, icon("pause")).setAttribute("aria-label", t("Pause"));
  }

  function stop() {
    clearInterval(timer);
    timer = null;
    fill(play, icon("play")).setAttribute("aria-label", t("Play the replay"));
  }

  function showFoul(number, foul) {
    jump(number, foul);
    board.element.scrollIntoView({ block: "center" });
  }

  jump(turns.length);
  const controls = h(
    "div.replay-controls",
    play,
    step(-1, "back", t("Previous turn")),
    slider,
    step(1, "next", t("Next turn")),
  );
  return { element: h("div.stack", board.element, h("section.card", caption, controls)), showFoul, stop };
}

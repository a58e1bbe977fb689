import { paintOf } from "../colours.js";
import { h, s } from "../dom.js";
import { t, tn } from "../i18n.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [26, 296, 24, 150];
const MARKER = 20;
const BAR_PIXELS = 80;

/** Steps still to go after each turn, so the leader is on top. Each line ends in its runner's piece. */
export function raceChart(look, game, positions) {
  const left = positions.map((position) => position.steps_left);
  const last = left.at(-1);
  const runners = Object.keys(last).sort((one, other) => last[one] - last[other]);
  const most = Math.max(1, ...left.flatMap(Object.values));
  const x = (turn) => LEFT + ((RIGHT - LEFT) * turn) / Math.max(1, left.length - 1);
  const y = (steps) => TOP + ((BOTTOM - TOP) * steps) / most;

  const level = (steps) => [
    s("line.rule", { x1: LEFT, x2: RIGHT, y1: y(steps), y2: y(steps) }),
    s("text", { x: LEFT - 6, y: y(steps) + 4, "text-anchor": "end" }, steps),
  ];
  const line = (runner) => {
    const points = left.map((steps, turn) => [x(turn), y(steps[runner])]).join(" ");
    const stroke = look.lineColours?.[runner] ?? paintOf(runner).fill;
    return [s("polyline.runner.edge", { points }), s("polyline.runner", { points, stroke })];
  };
  const marker = (runner, rank) => {
    const crowded = rank > 0 && y(last[runner]) - y(last[runners[rank - 1]]) < MARKER;
    const shift = crowded && rank % 2 ? 1.55 : 0.6;
    return s(
      "g",
      { transform: `translate(${RIGHT + shift * MARKER} ${y(last[runner])}) scale(${MARKER})` },
      look.piece(runner),
    );
  };
  const summary = runners.map((runner) =>
    tn("{name}: {n} step to go", "{name}: {n} steps to go", last[runner], {
      name: game.labels[runner] ?? look.pieceName(runner),
    }),
  );
  const cursor = s("line.cursor", { y1: TOP, y2: BOTTOM });
  const element = s(
    "svg.chart",
    { viewBox: "0 0 336 172", role: "img", "aria-label": summary.join("; ") },
    s("text", { x: LEFT, y: 12 }, t("Steps to go")),
    s("text", { x: RIGHT, y: 168, "text-anchor": "end" }, tn("{n} turn", "{n} turns", left.length - 1)),
    [...new Set([0, Math.round(most / 2), most])].map(level),
    cursor,
    runners.map(line).reverse(),
    runners.map(marker),
  );
  return { element, showTurn: (turn) => cursor.setAttribute("transform", `translate(${x(turn)})`) };
}

export function barChart(bars) {
  const most = Math.max(1, ...bars.map(({ count }) => count));
  const bar = ({ picture, count }) =>
    h("li", count, h("div.bar", { style: { height: `${(BAR_PIXELS * count) / most}px` } }), picture);
  return h("ul.bars", bars.map(bar));
}

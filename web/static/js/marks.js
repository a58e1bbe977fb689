// What is drawn over a board: {ring: site}, {route: [sites]} or {ghost: piece, site}, with a tone and perhaps a tag.

import { s } from "./dom.js";

const RING = 0.53;
const HEAD = 0.26;

export function drawMark({ ring, route, ghost, site, tone = "hint", tag }, at, look) {
  const sites = route ?? [ring ?? site];
  if (!sites.every((name) => Object.hasOwn(at, name))) return null;
  const end = sites.at(-1);
  return s(
    `g.mark.${tone}`,
    { "data-at": end },
    route && route.length > 1 && arrow(route.map((name) => at[name])),
    s(
      "g",
      { transform: `translate(${at[end]})` },
      ghost && s("g.ghost", look.piece(ghost)),
      ring && s("circle.ring", { r: RING }),
      tag && s("g", { transform: "translate(0.48 -0.48)" }, s("circle.tag", { r: 0.3 }), s("text", tag)),
    ),
  );
}

/** A single hop is bowed, so that it is not taken for a path of the board. */
function arrow(points) {
  const [first, last] = [points[0], points.at(-1)];
  const bow = [
    (first[0] + last[0]) / 2 + (last[1] - first[1]) / 4,
    (first[1] + last[1]) / 2 - (last[0] - first[0]) / 4,
  ];
  const between = points.length > 2 ? points.slice(1, -1) : [bow];
  const inset = Math.min(RING, Math.hypot(last[0] - first[0], last[1] - first[1]) / 3.5);
  const [start, tip] = [towards(first, between[0], inset), towards(last, between.at(-1), inset)];
  const shaft = points.length > 2 ? `M${start}L${between.join("L")}L${tip}` : `M${start}Q${bow} ${tip}`;
  const angle = Math.atan2(tip[1] - last[1], tip[0] - last[0]);
  const barb = (turn) => [tip[0] + HEAD * Math.cos(angle + turn), tip[1] + HEAD * Math.sin(angle + turn)];
  const head = `M${barb(0.6)}L${tip}L${barb(-0.6)}`;
  return [s("path.halo", { d: shaft + head }), s("path.route.shaft", { d: shaft }), s("path.route", { d: head })];
}

function towards([x, y], [u, v], distance) {
  const share = distance / (Math.hypot(u - x, v - y) || 1);
  return [x + (u - x) * share, y + (v - y) * share];
}

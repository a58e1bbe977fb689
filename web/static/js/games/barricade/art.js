import { disc, paintOf } from "../../colours.js";
import { picture, s } from "../../dom.js";
import { t } from "../../i18n.js";

const INK = "#2b2620";
const CAMP = 0.98;
// Places in a three by three grid, row by row.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

export const margin = [1.2, 1.05, 0.8, 1.25];
export const reach = (shows) => (shows === "camp" ? CAMP + 0.08 : 0.5);
export const piece = (name) => (name === "barricade" ? barricade() : disc(name));

export function die(face) {
  const pip = (place) =>
    s("circle", { cx: ((place % 3) - 1) * 0.23, cy: (Math.floor(place / 3) - 1) * 0.23, r: 0.085, fill: INK });
  const side = { x: -0.45, y: -0.45, width: 0.9, height: 0.9, rx: 0.2 };
  const drawn = s(
    "g",
    s("rect", { ...side, y: -0.39, fill: "#b9ad96" }),
    s("rect", { ...side, fill: "#fff", stroke: "#b9ad96", "stroke-width": 0.03 }),
    face
      ? PIPS[face].map(pip)
      : s(
          "text",
          {
            y: 2.2,
            transform: "scale(0.1)",
            "font-size": 6,
            "font-weight": 700,
            "text-anchor": "middle",
            fill: "#8d8677",
          },
          "?",
        ),
  );
  const element = picture(drawn, face ? t("Die showing {face}", { face }) : t("Die not read yet"));
  element.classList.add("die");
  return element;
}

export function site(shows, name) {
  if (shows === "camp") {
    const { fill } = paintOf(name.slice("home:".length));
    const seats = [0, 1, 2, 3, 4].map((index) => seat(index, 5, shows));
    return [
      s("circle.square", { r: CAMP }),
      s("circle", { r: CAMP, fill, "fill-opacity": 0.25, stroke: fill, "stroke-width": 0.1 }),
      seats.map(([cx, cy]) => s("circle", { cx, cy, r: 0.2, fill, opacity: 0.25 })),
    ];
  }
  if (shows === "goal") {
    const crown = "M-.32.2l-.06-.44.22.17L0-.34l.16.27.22-.17-.06.44z";
    return [
      s("circle", { r: 0.58, fill: "#f6c324", stroke: "#b98509", "stroke-width": 0.08 }),
      s("path", { d: crown, fill: "#7a5200" }),
    ];
  }
  return [s("circle.square", { r: 0.3 }), shows === "barricade" && s("circle.square-mark", { r: 0.11 })];
}

/** Where a piece stands among those on its site: [dx, dy, scale]. */
export function seat(index, _count, shows) {
  const angle = (index * 2 * Math.PI) / 5;
  return shows === "camp" ? [0.56 * Math.sin(angle), -0.56 * Math.cos(angle), 0.72] : [0, 0, 1.04];
}

/** Letters and numbers along the edges, if the squares are named after their columns and rows. */
export function scenery(at, _drawing, [left]) {
  const squares = Object.keys(at).filter((name) => !name.startsWith("home:"));
  const named = squares.map((name) => [name.match(/^([a-z])(\d+)$/), at[name]]);
  if (named.some(([parts]) => !parts)) return null;
  const columns = new Map(named.map(([parts, [x]]) => [parts[1], x]));
  const rows = new Map(named.map(([parts, [, y]]) => [parts[2], y]));
  if (named.some(([parts, [x, y]]) => columns.get(parts[1]) !== x || rows.get(parts[2]) !== y)) return null;
  const below = Math.max(...rows.values()) + 0.66;
  const camps = Object.keys(at).filter((name) => name.startsWith("home:"));
  const clear = (x) => camps.every((camp) => Math.abs(at[camp][0] - x) > 0.5);
  return [
    [...columns].map(([letter, x]) => clear(x) && s("text.coordinate", { x, y: below }, letter)),
    [...rows].map(([number, y]) => s("text.coordinate", { x: left + 0.42, y }, number)),
  ];
}

function barricade() {
  const block = { x: -0.37, y: -0.37, width: 0.74, height: 0.74, rx: 0.14 };
  const bricks = "M-.37-.12H.37M-.37.13H.37M0-.37v.25M-.17-.12v.25M.17-.12v.25M0 .13v.24";
  return s(
    "g",
    s("rect", { ...block, y: -0.29, fill: "#0004" }),
    s("rect", { ...block, fill: "#fff", stroke: "#54483a", "stroke-width": 0.06 }),
    s("path", { d: bricks, stroke: "#54483a", "stroke-width": 0.04, fill: "none" }),
  );
}

import { paintOf, symbol } from "../../colours.js";
import { picture, s } from "../../dom.js";
import { t } from "../../i18n.js";

const INK = "#2b2620";
const CREAM = "#fff8e4";
export const FOX_COLOUR = "#f07c1c";

// Each drawing is a list of [path, fill, stroke?], within a square from -10 to 10.
const MOTIFS = {
  apple: [
    ["M0-4C4-8 10-5 9 1S4 11 0 9C-4 11-8 7-9 1S-4-8 0-4z", "#dc3d35"],
    ["M1-6c1-4 4-4 6-4 0 3-3 5-6 4z", "#3f9a3c"],
    ["M0-4q0-3-2-5", "none", "#6b4423"],
    ["M-6 0q0-2 2-3", "none", "#ffffffb0"],
  ],
  leaf: [
    ["M-7 7C-11-4-1-9 9-9 9 1 4 11-7 7z", "#3f9a3c"],
    ["M-9 9L4-4M-3 3v-5M0 0h4", "none", "#1e5c22"],
  ],
  mushroom: [
    ["M-3 0h6l1.5 8Q0 11-4.5 8z", "#e5c891"],
    ["M-10 1C-10-12 10-12 10 1 5 3-5 3-10 1z", "#8b5a36"],
    ["M-4-4.5a1.5 1.5 0 1 0 .01 0zM1-7a1.3 1.3 0 1 0 .01 0zM5-3a1.5 1.5 0 1 0 .01 0z", CREAM],
  ],
  paws: [
    ["M0-1c3 0 7 6 5 8-1.5 1.5-3 0-5 0s-3.5 1.5-5 0c-2-2 2-8 5-8z", "#b5651d"],
    [
      "M-7-4a2 2.6 0 1 0 .01 0zM7-4a2 2.6 0 1 0 .01 0zM-2.7-8.5a2 2.8 0 1 0 .01 0zM2.7-8.5a2 2.8 0 1 0 .01 0z",
      "#b5651d",
    ],
  ],
  start: [
    ["M-5-9L9-4-5 1z", "#2f76dc"],
    ["M-5-9V9", "none", INK],
  ],
  house: [
    ["M-7.5-1h15v10h-15z", "#e9b96e"],
    ["M-11 0L0-10 11 0z", "#b8402f"],
    ["M-2.7 9V4a2.7 2.7 0 0 1 5.4 0v5z", "#5a3a1e"],
  ],
};
const FOX = [
  ["M-9-10l6 4.5h6L9-10l1 11-10 9-10-9z", FOX_COLOUR, CREAM],
  ["M-7.7-7.5l3 2.3-3.3 2zM7.7-7.5l-3 2.3 3.3 2z", "#5a2c0c"],
  ["M-10 1c5-1 8 2 10 6 2-4 5-7 10-6L0 10z", "#fff"],
  ["M-4-1.5a1.1 1.1 0 1 0 .01 0zM4-1.5a1.1 1.1 0 1 0 .01 0zM0 6.2a1.7 1.5 0 1 0 .01 0z", INK],
];
const SPINES = "M-9 7l-2-4 2-1-1.5-4 3-.3-.3-4.2 3.5 1L-3-9.5l3 2.7 3-2 .8 3.5 3.2-.2-1 4.5 1 8z";
const HEDGEHOG_FACE = [
  ["M3.5 7C2 3 3.5-1 6-1.5 8-1 9 2 11.5 3.2 10 6 7 7 3.5 7z", "#f6dcb0"],
  ["M6.7 1a.9.9 0 1 0 .01 0zM11.2 2.1a1.1 1.1 0 1 0 .01 0z", INK],
];
const NAMES = {
  apple: t("Apple"),
  leaf: t("Leaf"),
  mushroom: t("Mushroom"),
  paws: t("Paw prints"),
  start: t("Start"),
  house: t("House"),
};

export const margin = [0.75, 0.95, 0.75, 0.8];
export const leastAspect = 0.5;
export const reach = () => 0.53;
export const foodName = (food) => NAMES[food];
export const motif = (kind) => drawn(MOTIFS[kind], 0.9);

export function token(food) {
  const face = s("circle", { r: 0.47, fill: CREAM, stroke: "#cdb98d", "stroke-width": 0.05 });
  return picture(s("g", face, drawn(MOTIFS[food], 0.62)), foodName(food));
}

export function piece(name) {
  if (name === "fox") return s("g", shadow(), drawn(FOX, 0.9));
  const body = drawn([[SPINES, paintOf(name).fill, name === "white" ? "#8d8677" : CREAM], ...HEDGEHOG_FACE], 0.92);
  return s("g", shadow(), body, s("g", { transform: "translate(-0.1 0.05)" }, symbol(name, 0.32)));
}

export function site(shows) {
  const size = shows === "house" ? 0.56 : 0.4;
  return [s(`circle.clearing.${shows}`, { r: size }), drawn(MOTIFS[shows], size * 1.3)];
}

/** Where a piece stands among those on its clearing: [dx, dy, scale]. */
export function seat(index, count) {
  const angle = ((index + 0.5) * 2 * Math.PI) / count;
  return count === 1 ? [0, -0.12, 1.2] : [-0.4 * Math.sin(angle), -0.36 * Math.cos(angle) - 0.08, 0.9];
}

/** Fir trees, wherever the course leaves room. */
export function scenery(at, { links }, [left, top, right, bottom]) {
  const middles = links.map(([one, other]) => at[one].map((value, axis) => (value + at[other][axis]) / 2));
  const taken = [...Object.values(at), ...middles];
  const count = Math.min(400, Math.round((right - left) * (bottom - top)));
  // Multiples of these two numbers spread evenly, and the same way every time.
  const spots = Array.from({ length: count }, (_, n) => [
    left + ((n * 0.7549) % 1) * (right - left),
    top + ((n * 0.5698) % 1) * (bottom - top),
  ]);
  const fir = "l.24.34h-.11l.2.3h-.28v.12h-.1v-.12h-.28l.2-.3h-.11z";
  const free = spots.filter(([x, y]) => taken.every(([u, v]) => Math.hypot(u - x, v - y) > 0.85));
  return s("path.tree", { d: free.map(([x, y]) => `M${x} ${y - 0.38}${fir}`).join("") });
}

const shadow = () => s("ellipse", { cy: 0.36, rx: 0.44, ry: 0.11, fill: "#0003" });

function drawn(paths, width) {
  const pen = { "stroke-width": 1.4, "stroke-linecap": "round", "stroke-linejoin": "round", "paint-order": "stroke" };
  return s(
    "g",
    { transform: `scale(${width / 20})`, ...pen },
    paths.map(([d, fill, stroke]) => s("path", { d, fill, stroke })),
  );
}

// Each colour has a symbol of its own, so that nobody has to tell players apart by colour.

import { picture, s } from "./dom.js";
import { t } from "./i18n.js";

const DARK = "#2b2620";
const LIGHT = "#fff";

// Paths within a square from -10 to 10.
const SYMBOLS = {
  heart: "M0 9C-15-1-6-13 0-5 6-13 15-1 0 9z",
  triangle: "M0-10L9.5 7h-19z",
  star: "M0-11l3.2 7 7.5.8-5.6 5 1.6 7.5L0 5.5l-6.7 3.8 1.6-7.5-5.6-5 7.5-.8z",
  diamond: "M0-10.5L9 0 0 10.5-9 0z",
  plus: "M-3-9h6v6h6v6H3v6h-6V3h-6v-6h6z",
  dot: "M0-7a7 7 0 1 0 .01 0z",
  square: "M-7-7H7V7H-7z",
  moon: "M3-9a9.5 9.5 0 1 0 6 13A8 8 0 0 1 3-9z",
  drop: "M0-11C13 4 6 9 0 9S-13 4 0-11z",
  bar: "M-9-3.5H9v7H-9z",
  bolt: "M3-11L-8 2h6l-1 9L8-2H2z",
  hourglass: "M-8-8H8L2 0l6 8H-8l6-8z",
};

export const COLOURS = {
  red: { name: t("Red"), fill: "#dc3d35", ink: LIGHT, symbol: "heart" },
  green: { name: t("Green"), fill: "#2a9450", ink: LIGHT, symbol: "triangle" },
  yellow: { name: t("Yellow"), fill: "#f6c324", ink: DARK, symbol: "star" },
  blue: { name: t("Blue"), fill: "#2f76dc", ink: LIGHT, symbol: "diamond" },
  black: { name: t("Black"), fill: "#2e2e33", ink: LIGHT, symbol: "plus" },
  white: { name: t("White"), fill: "#f6f4ee", ink: DARK, symbol: "dot" },
  orange: { name: t("Orange"), fill: "#f28c28", ink: DARK, symbol: "square" },
  purple: { name: t("Purple"), fill: "#8a54cc", ink: LIGHT, symbol: "moon" },
  pink: { name: t("Pink"), fill: "#f58db8", ink: DARK, symbol: "drop" },
  brown: { name: t("Brown"), fill: "#8b5a36", ink: LIGHT, symbol: "bar" },
  grey: { name: t("Grey"), fill: "#7d838a", ink: LIGHT, symbol: "bolt" },
  turquoise: { name: t("Turquoise"), fill: "#2cc4c0", ink: DARK, symbol: "hourglass" },
};

/** A setup may name any colour; one that we do not know is marked with its first letters. */
export function paintOf(colour) {
  if (Object.hasOwn(COLOURS, colour)) return COLOURS[colour];
  return {
    name: colour,
    fill: /^[a-z]+$/.test(colour) && CSS.supports("color", colour) ? colour : "#5d6b78",
    ink: LIGHT,
  };
}

export const colourName = (colour) => paintOf(colour).name;
export const badge = (colour) => picture(s("g", { transform: "scale(1.1)" }, disc(colour)));

export function symbol(colour, width) {
  const { ink, symbol: name } = paintOf(colour);
  const transform = `scale(${width / 20})`;
  if (name) return s("path", { d: SYMBOLS[name], fill: ink, transform });
  const lettering = { y: 6, "font-size": 17, "font-weight": 700, "text-anchor": "middle", "paint-order": "stroke" };
  return s(
    "text",
    { ...lettering, fill: ink, stroke: DARK, "stroke-width": 2, transform },
    [...colour].slice(0, 2).join(""),
  );
}

export function disc(colour) {
  const { fill } = paintOf(colour);
  return s(
    "g",
    s("circle", { r: 0.44, cy: 0.06, fill: "#0004" }),
    s("circle", { r: 0.42, fill, stroke: colour === "white" ? "#8d8677" : "#fffdf8", "stroke-width": 0.06 }),
    symbol(colour, 0.44),
  );
}

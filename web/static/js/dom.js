// Builds elements. Strings only ever become text nodes, so a player's name cannot become markup.

const SVG = "http://www.w3.org/2000/svg";

/** h("a.button.primary", {href: "#/"}, "Play"). The attributes may be left out. */
export const h = (selector, ...rest) => build((tag) => document.createElement(tag), selector, rest);

/** The same, for SVG. */
export const s = (selector, ...rest) => build((tag) => document.createElementNS(SVG, tag), selector, rest);

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Draws into an element only when the data has changed, so that focus and half-made taps survive. */
export function redrawn(element, draw) {
  let shown;
  return (...data) => {
    const key = JSON.stringify(data);
    if (key !== shown) fill(element, draw(...data));
    shown = key;
  };
}

/** An inline picture of an SVG group that is one unit wide. Without a label it is decoration. */
export function picture(group, label) {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return s("svg.picture", { viewBox: "-0.5 -0.5 1 1", ...meaning }, group);
}

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") setStyle(element, value);
    else if (name.startsWith("aria-") || typeof value !== "boolean") element.setAttribute(name, value);
    else element.toggleAttribute(name, value);
  }
  element.classList.add(...classes.filter(Boolean));
  return fill(element, rest);
}

// The content security policy forbids style attributes, but not this.
function setStyle(element, style) {
  for (const [name, value] of Object.entries(style)) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.style[name] = value;
  }
}

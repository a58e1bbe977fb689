// What the editor does to a drawing. Each returns a new one, so undo is a list of old drawings.

import { between, distance, nearestSite, stepLength } from "./geometry.js";

const STRAIGHT = 0.12; // how much longer than the direct way two links may be, and still make a line

const joins = (link, one, other) => link.includes(one) && link.includes(other);

export const EMPTY = { sites: {}, links: [] };

/** Returns the drawing and the new site's name. */
export function addSite(drawing, at, shows) {
  let number = Object.keys(drawing.sites).length + 1;
  while (`s${number}` in drawing.sites) number += 1;
  return [changeSite(drawing, `s${number}`, { at: at.map(Math.round), shows }), `s${number}`];
}

export function changeSite(drawing, name, changes) {
  return { ...drawing, sites: { ...drawing.sites, [name]: { ...drawing.sites[name], ...changes } } };
}

export function removeSite({ sites: { ...sites }, links }, name) {
  delete sites[name];
  return { sites, links: links.filter((link) => !link.includes(name)) };
}

export function link(drawing, one, other) {
  if (one === other || drawing.links.some((each) => joins(each, one, other))) return drawing;
  return { ...drawing, links: [...drawing.links, [one, other]] };
}

export function unlink(drawing, one, other) {
  return { ...drawing, links: drawing.links.filter((each) => !joins(each, one, other)) };
}

export function toggleLink(drawing, one, other) {
  return drawing.links.some((each) => joins(each, one, other)) ? unlink(drawing, one, other) : link(drawing, one, other);
}

/** Joins two sites by a line of sites at the usual step, using those that are already on it. */
export function fillLine(drawing, from, to, shows) {
  const [start, end] = [drawing.sites[from].at, drawing.sites[to].at];
  const step = stepLength(drawing) ?? distance(start, end);
  const count = Math.max(1, Math.round(distance(start, end) / step));
  let previous = from;
  for (let index = 1; index < count; index += 1) {
    const at = between(start, end, index / count);
    let name = nearestSite(drawing, at, 0.45 * step);
    if (!name) [drawing, name] = addSite(drawing, at, shows);
    drawing = link(drawing, previous, name);
    previous = name;
  }
  return link(drawing, previous, to);
}

/** The longest straight line of linked sites through this one. */
export function rowThrough({ sites, links }, name) {
  const neighbours = (site) => links.filter((each) => each.includes(site)).map((each) => each.find((end) => end !== site));
  const gap = (one, other) => distance(sites[one].at, sites[other].at);
  const extend = (line) => {
    const [behind, here] = line.slice(-2);
    const isAhead = (next) => !line.includes(next) && gap(behind, here) + gap(here, next) < (1 + STRAIGHT) * gap(behind, next);
    const next = neighbours(here).find(isAhead);
    return next ? extend([...line, next]) : line;
  };
  const lines = neighbours(name).map((other) => extend(extend([name, other]).reverse()));
  return lines.sort((one, other) => other.length - one.length)[0] ?? [name];
}

// Draws on a stage. A guide's `site` and a game's `piece` are groups about one step wide.

import { s } from "../dom.js";
import { between, bounds, distance, stepLength } from "./geometry.js";
import { draft } from "./session.js";

const LINK_GAP = 0.3; // steps that a link stays clear of each end, so that the photo's site shows

export const stepOf = (drawing) => stepLength(drawing) ?? draft.size[0] / 20;

export const placed = (at, size, ...children) => s("g", { transform: `translate(${at}) scale(${size})` }, children);

/** The part of the photo that a drawing covers, or nothing for an empty one. */
export function regionOf(drawing, margin = 1, more = []) {
  const points = [...Object.values(drawing.sites).map(({ at }) => at), ...more];
  return points.length > 1 ? bounds(points, margin * stepOf(drawing)) : undefined;
}

export function drawn(guide, drawing, onPhoto = Boolean(draft.photo)) {
  const step = stepOf(drawing);
  const line = (ends) => {
    const [from, to] = ends.map((name) => drawing.sites[name].at);
    const gap = onPhoto ? Math.min(0.45, (LINK_GAP * step) / (distance(from, to) || 1)) : 0;
    return `M${between(from, to, gap)}L${between(to, from, gap)}`;
  };
  const d = drawing.links.map(line).join("");
  const sites = Object.entries(drawing.sites).map(([name, site]) =>
    s("g", { "data-site": name, "data-shows": site.shows }, placed(site.at, step, guide.site(site, onPhoto))),
  );
  const links = onPhoto
    ? [s("path.ink-halo", { d, "stroke-width": 0.14 * step }), s("path.ink", { d, "stroke-width": 0.08 * step })]
    : s("path.links", { d });
  if (!onPhoto) links.style.strokeWidth = guide.linkWidth * step;
  return s(`g.${onPhoto ? "" : "board"}.${guide.name}`, links, sites);
}

export const ring = (r) => [
  s("circle.ink-halo", { r, "stroke-width": 0.09 }),
  s("circle.ink", { r, "stroke-width": 0.05 }),
];

/** Rings around what each finding points at. */
export function alarms(findings, drawing) {
  const step = stepOf(drawing);
  const alarm = (at, size) => placed(at, size, s("circle.alarm-halo", { r: 0.66 }), s("circle.alarm", { r: 0.66 }));
  return findings.flatMap(({ sites = [], at }) => [
    sites.filter((name) => name in drawing.sites).map((name) => alarm(drawing.sites[name].at, step)),
    at && alarm(at, 2.8 * step),
  ]);
}

/** A marker that keeps its size on the screen at any zoom. Its children are drawn in screen pixels. */
export const pinned = (at, attributes, ...children) => s("g", { transform: `translate(${at})`, ...attributes }, s("g.pinned", children));

export const crosshair = (r) => [s("circle.handle-halo", { r }), s("circle.handle", { r }), s("circle.handle-dot", { r: 2 })];

/** A small picture of a whole drawing. */
export function thumbnail(guide, drawing) {
  const viewBox = regionOf(drawing, 0.9).join(" ");
  return s(`svg.thumbnail.${guide.name}`, { viewBox, "aria-hidden": "true" }, drawn(guide, drawing, false));
}

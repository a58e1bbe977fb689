// The editor's tools. `tap(sketch, {at, site, anchor, ...})` returns the new `sketch`, the new `anchor`, or nothing.

import { picture, s } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../icons.js";
import { addSite, changeSite, removeSite, toggleLink, unlink } from "./edits.js";
import { between, distance } from "./geometry.js";

/** An icon in the style of the others. */
export const sign = (d) => () => s("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, s("path", { d }));

export const MOVE = {
  label: t("Move"),
  sign: sign("M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3"),
  hint: () => t("Drag to move around, or to shift a circle. Pinch to zoom."),
};

export const ERASE = {
  label: t("Erase"),
  sign: () => icon("close"),
  hint: () => t("Tap a circle or a line to erase it."),
  tap(sketch, { exact, site, fingertip }) {
    const away = (ends) => distance(exact, between(...ends.map((name) => sketch.sites[name].at)));
    const [link] = sketch.links.filter((ends) => away(ends) < fingertip).sort((one, other) => away(one) - away(other));
    if (link && (!site || away(link) < distance(exact, sketch.sites[site].at))) return { sketch: unlink(sketch, ...link) };
    return site && { sketch: removeSite(sketch, site) };
  },
};

export const linking = (label) => ({
  label,
  sign: sign("M6 15a3 3 0 1 0 .01 0zM18 3a3 3 0 1 0 .01 0zM8.5 15.5l7-7"),
  hint: (_sketch, anchor) => (anchor ? t("Now tap the other one.") : t("Tap two circles to join them, or to part them.")),
  tap: (sketch, { site, anchor }) => (site && anchor ? { sketch: toggleLink(sketch, anchor, site) } : { anchor: site }),
});

/** Makes the tapped site show something, or adds one that does. */
export const marking = (shows, label, art, hint) => ({
  label,
  adds: true,
  sign: () => picture(art()),
  hint: () => hint,
  tap: (sketch, { at, site }) => ({ sketch: site ? changeSite(sketch, site, { shows }) : addSite(sketch, at, shows)[0] }),
});

// Fingers, mouse and keyboard on a stage: tap, drag, pan and pinch.

import { between, distance } from "./geometry.js";

const SLOP = 8; // pixels that a tap may wander
const KEY_STEP = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Every point that the handlers get is in pixels from the element's corner. `grab` may return {move, drop}. */
export function listen(element, { tap, grab, pan, zoom, aim }) {
  const fingers = new Map();
  let press = null; // one finger that is down: where it began, and whatever it holds
  let cursor = null;

  function pointOf({ clientX, clientY }) {
    const { left, top } = element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function down(event) {
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
    if (press?.moved) press.held?.drop();
    press = fingers.size === 1 ? { from: pointOf(event), held: grab(pointOf(event)), moved: false } : null;
  }

  function move(event) {
    const [before, now] = [fingers.get(event.pointerId), pointOf(event)];
    if (!before || (press && !press.moved && distance(press.from, now) < SLOP)) return;
    fingers.set(event.pointerId, now);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (press) press.moved = true;
    if (press?.held) return press.held.move(now);
    pan([(now[0] - before[0]) / fingers.size, (now[1] - before[1]) / fingers.size]);
    if (other) zoom(Math.max(distance(now, other), 1) / Math.max(distance(before, other), 1), between(now, other));
  }

  function up(event) {
    if (!fingers.delete(event.pointerId) || !press) return;
    if (press.moved) press.held?.drop();
    else if (event.type === "pointerup") tap(press.from);
    press = null;
  }

  // Arrows move a cursor, Enter taps, and arrows with Shift carry what is under the cursor.
  function key(event) {
    if (!ARROWS[event.key] && event.key !== "Enter") return;
    event.preventDefault();
    cursor ??= [element.clientWidth / 2, element.clientHeight / 2];
    if (event.key === "Enter") return tap(cursor);
    const held = event.shiftKey && grab(cursor);
    cursor = aim(cursor.map((value, axis) => value + KEY_STEP * ARROWS[event.key][axis]));
    if (!held) return;
    held.move(cursor);
    held.drop();
  }

  function wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 200), pointOf(event));
  }

  const handlers = { pointerdown: down, pointermove: move, pointerup: up, pointercancel: up, keydown: key, wheel };
  for (const [type, handler] of Object.entries(handlers)) element.addEventListener(type, handler, { passive: false });
}

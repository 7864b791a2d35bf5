// The mouse and fingers on the board.
//
// A mouse paints as it drags. A finger paints only by a tap, and drags only an end,
// so that a swipe scrolls and a pinch zooms.

import { element } from "./dom.js";
import { handleUnder, press } from "./editing.js";
import { moveCursor, showPlace } from "./keyboard.js";
import { cellUnder, panBy, view, zoomBy } from "./viewport.js";

const surface = element("surface", HTMLDivElement);
// A press that moves less than this many pixels has not moved.
const slack = { touch: 8, mouse: 4 };

/** @type {Map<number, PointerEvent>} each pointer that is down, where it last was */
const down = new Map();
/** @type {import("./editing.js").Stroke | undefined} */
let stroke;
/** @type {PointerEvent | undefined} a finger that has not moved yet */
let tap;
/** @type {PointerEvent | undefined} any press that has not */
let still;

/** @param {Event} event */
const targetOf = ({ target }) => (target instanceof Element ? target : null);

/** @type {(a: PointerEvent, b: PointerEvent) => number} */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

surface.addEventListener("pointerdown", (event) => {
  const cell = cellUnder(event);
  down.set(event.pointerId, event);
  surface.setPointerCapture(event.pointerId); // the picture under it is about to be replaced
  stroke = tap = still = undefined;
  if (down.size > 1 || event.button !== 0) return;
  surface.focus({ preventScroll: true }); // which also has typed text made clean
  moveCursor(cell);
  still = event;
  if (event.pointerType === "touch" && !handleUnder(cell, targetOf(event))) tap = event;
  else stroke = press(cell, targetOf(event));
});

surface.addEventListener("pointermove", (event) => {
  const last = down.get(event.pointerId);
  showPlace(cellUnder(event));
  if (!last || (still && distance(still, event) < (event.pointerType === "touch" ? slack.touch : slack.mouse))) return;
  tap = still = undefined;
  down.set(event.pointerId, event);
  if (stroke) return stroke.moveTo(cellUnder(event));
  const other = [...down.values()].find(({ pointerId }) => pointerId !== event.pointerId);
  if (other) zoomBy(distance(event, other) / (distance(last, other) || 1), other);
  else panBy(event.clientX - last.clientX, event.clientY - last.clientY);
});

for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
  surface.addEventListener(ending, (event) => {
    down.delete(event.pointerId);
    if (ending === "pointerup") (tap ? press(cellUnder(tap), null) : stroke)?.release();
    stroke = tap = still = undefined;
  });
}

// The page scrolls under one finger, unless that finger has a job on the board.
surface.addEventListener("touchstart", (event) => {
  if (stroke || event.touches.length > 1 || view.classList.contains("zoomed")) event.preventDefault();
}, { passive: false });

surface.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight) return; // the page needs the wheel
  event.preventDefault();
  zoomBy(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)), event);
}, { passive: false });
surface.addEventListener("contextmenu", (event) => event.preventDefault());

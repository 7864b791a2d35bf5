// The keyboard: a cursor on the board, moves of an attempt, and undo.

import { cycle, isTrying, move } from "./attempt.js";
import { element, squares } from "./dom.js";
import { paint, place, press } from "./editing.js";
import { steps } from "./ends.js";
import { isSameCell } from "./grid.js";
import { current, redo, undo } from "./history.js";
import { fieldsOf, floorOf, ruleSetOf } from "./level.js";
import { nearestCell, reveal } from "./viewport.js";

/** @typedef {import("./grid.js").Cell} Cell */

const surface = element("surface", HTMLDivElement);
let cursor = { row: 0, col: 0 };

/** @param {Cell} cell */
export function showPlace(cell) {
  element("place", HTMLSpanElement).textContent = isSameCell(cell, nearestCell(cell)) ? `row ${cell.row}, col ${cell.col}` : "";
}

/** @param {Cell} cell */
export function moveCursor(cell) {
  cursor = nearestCell(cell);
  surface.ariaLabel = `Grid, at row ${cursor.row}, column ${cursor.col}`;
  for (const outline of element("cursor", SVGGElement).children) outline.setAttribute("d", squares([cursor]));
  showPlace(cursor);
}

/**
 * @param {string} key
 * @returns {boolean} whether it meant anything
 */
function walk(key) {
  const keys = { " ": "W", w: "W", Backspace: "", Delete: "", ...(fieldsOf(current()).diagonal && { q: "Q", e: "E", z: "Z", c: "C" }) };
  const letter = key.startsWith("Arrow") ? key.charAt(5) : keys[/** @type {keyof keys} */ (key)];
  if (letter !== undefined) move(letter);
  return letter !== undefined;
}

/**
 * @param {string} key
 * @returns {boolean} whether it meant anything
 */
function edit(key) {
  const step = key.startsWith("Arrow") ? steps[key.slice(5).toLowerCase()] : undefined;
  const role = ruleSetOf(current()).puzzle === "ladder" ? /** @type {const} */ ({ s: "start", t: "goal" })[key.toLowerCase()] : undefined;
  if (step) {
    moveCursor({ row: cursor.row + step.row, col: cursor.col + step.col });
    reveal(cursor);
  } else if (key === " " || key === "Enter") {
    if (isTrying()) cycle(cursor);
    else press(cursor, null)?.release();
  } else if (isTrying()) return false;
  else if (key === "Delete" || key === "Backspace") paint([cursor], floorOf(current()));
  else if (role) place(role, cursor);
  else if (key.length === 1) paint([cursor], key);
  else return false;
  return true;
}

surface.addEventListener("focus", () => moveCursor(cursor));
addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.metaKey || (event.ctrlKey && !event.altKey)) return;
  if (isTrying() && current().rules !== "mirror") { // moves work wherever the focus is, unless the key has a job there
    const isTaken = target instanceof Element && target.matches(key === " " ? "input, textarea, select, button, summary" : "input, textarea, select");
    if (!isTaken && walk(key)) event.preventDefault();
  } else if (target === surface && edit(key)) event.preventDefault();
});

// A text field's own history knows nothing of strokes, so the page's takes its place.
addEventListener("keydown", (event) => {
  const travel = (event.ctrlKey || event.metaKey) && { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
  if (!travel) return;
  event.preventDefault();
  travel();
});
addEventListener("beforeinput", (event) => {
  const travel = { historyUndo: undo, historyRedo: redo }[event.inputType];
  if (!travel) return;
  event.preventDefault();
  travel();
});

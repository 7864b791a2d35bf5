// "Try it yourself": the level's attempt grows by keys or clicks, and the server judges it.

import { element } from "./dom.js";
import { isSameCell, parseGrid, symbolAt } from "./grid.js";
import { change, current, onChange } from "./history.js";
import { fieldsOf, withFields } from "./level.js";
import { faultIndex } from "./picture.js";

/** @typedef {import("./level.js").Level} Level */

const toggle = element("try", HTMLButtonElement);
const pad = element("pad", HTMLDivElement);

export const isTrying = () => Boolean(fieldsOf(current()).attempt);

/**
 * @param {Level} level
 * @returns {Level}
 */
export const withEmptyAttempt = (level) => withFields(level, { attempt: level.rules === "mirror" ? { changes: [] } : { moves: "" } });

/** @param {string} letter a move, or "" to take one back */
export function move(letter) {
  const moves = fieldsOf(current()).attempt?.moves;
  if (typeof moves !== "string") return;
  const legal = moves.slice(0, faultIndex()); // a new move takes the place of an illegal one
  const kept = letter || legal !== moves ? legal : moves.slice(0, -1);
  change(withFields(current(), { attempt: { moves: kept + letter } }));
}

/**
 * Turns a cell of a mirror grid into the next type.
 * @param {import("./grid.js").Cell} cell
 */
export function cycle(cell) {
  const changes = fieldsOf(current()).attempt?.changes;
  const from = symbolAt(parseGrid(current().grid), cell)?.toUpperCase();
  if (!Array.isArray(changes) || !from) return;
  const legal = changes.slice(0, faultIndex());
  const now = legal.find((made) => isSameCell(made, cell))?.to ?? from;
  const to = "ABC".charAt(("ABC".indexOf(now) + 1) % 3);
  const others = legal.filter((made) => !isSameCell(made, cell));
  change(withFields(current(), { attempt: { changes: to === from ? others : [...others, { ...cell, from, to }] } }));
}

toggle.addEventListener("click", () => {
  change(isTrying() ? withFields(current(), { attempt: undefined }) : withEmptyAttempt(current()));
  element("surface", HTMLDivElement).focus({ preventScroll: true });
});
pad.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement && target.value === "again") change(withEmptyAttempt(current()));
  else if (target instanceof HTMLButtonElement) move(target.value);
});
onChange((level) => {
  toggle.ariaPressed = String(isTrying());
  toggle.textContent = isTrying() ? "Back to editing" : "Try it yourself";
  pad.hidden = !isTrying();
  pad.dataset.rules = level.rules;
  element("brushes", HTMLFieldSetElement).hidden = isTrying();
});

// "Try it yourself": the level's attempt grows by keys or clicks, and the server judges it.
// Playing changes no level, so it leaves nothing to undo.

import { element, make } from "./dom.js";
import { gridOf, isSameCell, symbolAt } from "./grid.js";
import { amend, current, isSameLevel, onChange } from "./history.js";
import { fieldsOf, hasClock, jobOf, withFields } from "./level.js";
import { faultIndex } from "./picture.js";

/** @typedef {import("./level.js").Level} Level */

const toggle = element("try", HTMLButtonElement);

export const isTrying = () => Boolean(fieldsOf(current()).attempt);

/**
 * @param {Level} level
 * @returns {Level}
 */
export const withEmptyAttempt = (level) => withFields(level, { attempt: level.rules === "mirror" ? { changes: [] } : { moves: "" } });

/** @type {Level | undefined} the level whose verdict is shown */
let judged;
/** @type {Level | undefined} the level as the last move left it */
let played;

/** @returns {number | undefined} the index of an illegal move or change, if the verdict is up to date */
const knownFault = () => (judged && isSameLevel(judged, current()) ? faultIndex() : undefined);

/** @param {string} moves */
function play(moves) {
  amend(withFields(current(), { attempt: { moves } }));
  played = current();
}

/** @param {string} letter a move, or "" to take one back */
export function move(letter) {
  const moves = fieldsOf(current()).attempt?.moves;
  if (typeof moves !== "string") return;
  const legal = moves.slice(0, knownFault()); // a new move takes the place of an illegal one
  play((letter || legal !== moves ? legal : moves.slice(0, -1)) + letter);
}

/**
 * Moves that were made before an illegal one was known take its place too.
 * @param {Level} level whose verdict has just been shown
 */
export function noteVerdict(level) {
  judged = level;
  const [fault, asked, moves] = [faultIndex(), fieldsOf(level).attempt?.moves, fieldsOf(current()).attempt?.moves];
  if (played !== current() || fault === undefined || !asked || !moves?.startsWith(asked.slice(0, fault + 1))) return;
  if (moves.length > fault + 1) play(moves.slice(0, fault) + moves.slice(fault + 1));
}

/**
 * Turns a cell of a mirror grid into the next type.
 * @param {import("./grid.js").Cell} cell
 */
export function cycle(cell) {
  const changes = fieldsOf(current()).attempt?.changes;
  const from = symbolAt(gridOf(current().grid), cell)?.toUpperCase();
  if (!Array.isArray(changes) || !from) return;
  const legal = changes.filter((made) => /^[ABC]$/.test(made?.from ?? "A")); // this takes the place of a change to a fixed cell
  const now = legal.find((made) => isSameCell(made, cell))?.to ?? from;
  const to = "ABC".charAt(("ABC".indexOf(now) + 1) % 3);
  const others = legal.filter((made) => !isSameCell(made, cell));
  amend(withFields(current(), { attempt: { changes: to === from ? others : [...others, { ...cell, from, to }] } }));
}

toggle.addEventListener("click", () => {
  amend(isTrying() ? withFields(current(), { attempt: undefined }) : withEmptyAttempt(current()));
  element("surface", HTMLDivElement).focus({ preventScroll: true });
});
element("tools", HTMLDivElement).addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement && target.value === "again") amend(withEmptyAttempt(current()));
  else if (target instanceof HTMLButtonElement && target.closest("#pad, #retry")) move(target.value);
});
onChange((level) => {
  toggle.ariaPressed = String(isTrying());
  toggle.disabled = jobOf(level) !== "route" && !isTrying();
  toggle.replaceChildren(...(isTrying() ? ["Edit", make("span", " the level")] : ["Try", make("span", " it yourself")]));
  for (const id of ["pad", "retry"]) element(id, HTMLDivElement).hidden = !isTrying();
  for (const id of ["places", "grounds"]) element(id, HTMLFieldSetElement).hidden = isTrying();
  const tools = element("tools", HTMLDivElement).classList;
  tools.toggle("mirror", level.rules === "mirror");
  tools.toggle("waits", level.rules === "wait" || (level.rules === "terrain" && hasClock(level)));
  tools.toggle("diagonal", Boolean(fieldsOf(level).diagonal));
});

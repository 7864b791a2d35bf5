// Where a level's ends are, and how they move and turn.

import { findCell, isSameCell, painted, parseGrid, symbolAt } from "./grid.js";
import { fieldsOf, ruleSetOf, wallTest, withFields } from "./level.js";

/**
 * @typedef {import("./level.js").Level} Level
 * @typedef {import("./grid.js").Cell} Cell
 * @typedef {object} Handle an end that is on one cell
 * @property {"start" | "goal"} role
 * @property {number} [index] in the list of goals
 * @property {Cell} cell
 * @property {string} [heading]
 */

/** @type {Record<string, Cell>} */
export const steps = { right: { row: 0, col: 1 }, down: { row: 1, col: 0 }, left: { row: 0, col: -1 }, up: { row: -1, col: 0 } };
export const letters = { start: "S", goal: "T" };

/**
 * @param {Level} level
 * @returns {Handle[]}
 */
export function handlesOf(level) {
  const grid = parseGrid(level.grid);
  const { start, goal, goals } = fieldsOf(level);
  /** @type {(role: Handle["role"], end: import("./level.js").End | undefined, index?: number) => Handle[]} */
  const locate = (role, end, index) => {
    if (!end && ruleSetOf(level).puzzle === "turns") {
      return [{ role, heading: "right", cell: role === "start" ? { row: 0, col: 0 } : { row: grid.rows.length - 1, col: grid.width - 1 } }];
    }
    const marks = end || level.rules === "terrain" ? [String(end?.mark)] : [letters[role], letters[role].toLowerCase()];
    const cell = end?.row === undefined ? findCell(grid, (symbol) => marks.includes(symbol)) : { row: end.row, col: end.col ?? 0 };
    return cell ? [{ role, index, cell, heading: end?.heading }] : [];
  };
  const listed = Array.isArray(goals) ? goals.flatMap((end, i) => (end?.row === undefined ? [] : locate("goal", end, i))) : undefined;
  return [...locate("start", start), ...(listed ?? locate("goal", goal))];
}

/**
 * @param {Level} level
 * @param {Omit<Handle, "cell">} handle
 * @param {Cell} cell
 * @returns {(string | undefined)[]} the headings that the end may have there
 */
function headingsAt(level, { role }, cell) {
  if (ruleSetOf(level).puzzle === "ladder") return [undefined];
  if (level.rules !== "mirror") return [...Object.keys(steps), undefined];
  const outward = role === "start" ? -1 : 1;
  const isOutside = (/** @type {Cell} */ step) =>
    symbolAt(parseGrid(level.grid), { row: cell.row + outward * step.row, col: cell.col + outward * step.col }) === undefined;
  return Object.entries(steps).filter(([, step]) => isOutside(step)).map(([name]) => name);
}

/**
 * @param {Level} level
 * @param {Cell} cell
 * @returns {Cell} the nearest one on the grid's border
 */
function onBorder(level, { row, col }) {
  const { rows, width } = parseGrid(level.grid);
  const choices = [{ row, col: 0 }, { row, col: width - 1 }, { row: 0, col }, { row: rows.length - 1, col }];
  const distance = (/** @type {Cell} */ cell) => Math.abs(cell.row - row) + Math.abs(cell.col - col);
  return choices.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
}

/**
 * @param {Level} level
 * @param {Omit<Handle, "cell"> & {cell?: Cell}} handle
 * @param {Cell} to
 * @returns {Level | undefined} unless the end cannot be there
 */
export function withEndAt(level, handle, to) {
  const cell = level.rules === "mirror" ? onBorder(level, to) : to;
  const symbol = symbolAt(parseGrid(level.grid), cell);
  const isLadder = ruleSetOf(level).puzzle === "ladder";
  if (symbol === undefined || wallTest(level)(symbol) || (isLadder && symbol !== "." && !isSameCell(handle.cell, cell))) return undefined;
  const fields = fieldsOf(level);
  if (isLadder && !fields[handle.role]) {
    return { ...level, grid: painted(painted(level.grid, handle.cell ? [handle.cell] : [], "."), [cell], letters[handle.role]) };
  }
  const headings = headingsAt(level, handle, cell);
  const end = { ...cell, heading: headings.includes(handle.heading) ? handle.heading : headings[0] };
  if (handle.index !== undefined) return withFields(level, { goals: fields.goals?.with(handle.index, end) });
  return withFields(level, handle.role === "start" ? { start: end } : { goal: end, goals: undefined });
}

/**
 * @param {Level} level
 * @param {Handle} handle
 * @returns {Level} with the end on its next heading
 */
export function withEndTurned(level, handle) {
  const headings = headingsAt(level, handle, handle.cell);
  const heading = headings[(headings.indexOf(handle.heading) + 1) % headings.length];
  return withEndAt(level, { ...handle, heading }, handle.cell) ?? level;
}

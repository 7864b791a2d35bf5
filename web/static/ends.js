// Where a level's ends are, and how they move and turn.

import { findCell, gridOf, isSameCell, painted, symbolAt } from "./grid.js";
import { fieldsOf, jobOf, listOf, ruleSetOf, wallTest, withFields } from "./level.js";

/**
 * @typedef {import("./level.js").Level} Level
 * @typedef {import("./grid.js").Cell} Cell
 * @typedef {object} Handle an end that is on one cell
 * @property {"start" | "goal"} role
 * @property {(string | number)[]} path where it is among the level's fields
 * @property {Cell} cell
 * @property {string} [heading]
 */

/** @type {Record<string, Cell>} */
export const steps = { // clockwise
  right: { row: 0, col: 1 }, "down-right": { row: 1, col: 1 }, down: { row: 1, col: 0 }, "down-left": { row: 1, col: -1 },
  left: { row: 0, col: -1 }, "up-left": { row: -1, col: -1 }, up: { row: -1, col: 0 }, "up-right": { row: -1, col: 1 },
};
export const letters = { start: "S", goal: "T" };

/**
 * @param {Level} level
 * @returns {Handle[]}
 */
export function handlesOf(level) {
  const grid = gridOf(level.grid);
  const { start, goal, goals, starts, walkers } = fieldsOf(level);
  /** @type {(role: Handle["role"], end: import("./level.js").End | undefined, path: Handle["path"]) => Handle[]} */
  const locate = (role, end, path) => {
    if (typeof end?.row === "number") return [{ role, path, cell: { row: end.row, col: Number(end.col) || 0 }, heading: end.heading }];
    if (path.length > 1 || (level.rules === "terrain" && !end)) return []; // in a list, a mark stands for many cells
    if (!end && ruleSetOf(level).puzzle === "turns") {
      return [{ role, path, heading: "right", cell: role === "start" ? { row: 0, col: 0 } : { row: grid.lines.length - 1, col: grid.width - 1 } }];
    }
    const cell = findCell(grid, (symbol) => symbol === String(end?.mark ?? letters[role]));
    return cell ? [{ role, path, cell, heading: end?.heading }] : [];
  };
  return [
    ...locate("start", start, ["start"]),
    ...locate("goal", goal, ["goal"]),
    ...listOf(starts).flatMap((end, i) => locate("start", end, ["starts", i])),
    ...listOf(goals).flatMap((end, i) => locate("goal", end, ["goals", i])),
    ...listOf(walkers).flatMap((ends, i) => [...locate("goal", ends.goal, ["walkers", i, "goal"]), ...locate("start", ends.start, ["walkers", i, "start"])]),
  ];
}

/**
 * @param {Level} level
 * @param {Handle["role"]} role
 * @returns {Omit<Handle, "cell">} the first end that has the role, or else one to be made
 */
export const firstHandle = (level, role) =>
  handlesOf(level).find((handle) => handle.role === role) ?? { role, path: jobOf(level) === "reach" ? ["starts", 0] : [role] };

/**
 * @param {Level} level
 * @param {Omit<Handle, "cell">} handle
 * @param {Cell} cell
 * @returns {(string | undefined)[]} the headings that the end may have there
 */
function headingsAt(level, { role }, cell) {
  if (ruleSetOf(level).puzzle === "ladder") return [undefined];
  const allowed = Object.entries(steps).filter(([name]) => !name.includes("-") || fieldsOf(level).diagonal);
  if (level.rules !== "mirror") return [undefined, ...allowed.map(([name]) => name)];
  const outward = role === "start" ? -1 : 1;
  const isOutside = (/** @type {Cell} */ step) =>
    symbolAt(gridOf(level.grid), { row: cell.row + outward * step.row, col: cell.col + outward * step.col }) === undefined;
  return allowed.filter(([, step]) => isOutside(step)).map(([name]) => name);
}

/**
 * @param {Level} level
 * @param {Cell} cell
 * @returns {Cell} the nearest one on the grid's border
 */
function onBorder(level, { row, col }) {
  const { lines, width } = gridOf(level.grid);
  const choices = [{ row, col: 0 }, { row, col: width - 1 }, { row: 0, col }, { row: lines.length - 1, col }];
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
  const symbol = symbolAt(gridOf(level.grid), cell);
  const isLadder = ruleSetOf(level).puzzle === "ladder";
  const fields = fieldsOf(level);
  const mayBeOnWall = fields.closest && handle.role === "goal";
  if (symbol === undefined || (wallTest(level)(symbol) && !mayBeOnWall) || (isLadder && symbol !== "." && !isSameCell(handle.cell, cell))) return undefined;
  if (isLadder && !fields[handle.role]) {
    return { ...level, grid: painted(painted(level.grid, handle.cell ? [handle.cell] : [], "."), [cell], letters[handle.role]) };
  }
  const headings = headingsAt(level, handle, cell);
  const end = { ...cell, heading: headings.includes(handle.heading) ? handle.heading : headings[0] };
  return withFields(level, { ...Object(withValue(fields, handle.path, end)), ...(String(handle.path) === "goal" && { goals: undefined }) });
}

/**
 * @param {unknown} whole
 * @param {Handle["path"]} path
 * @param {unknown} value
 * @returns {unknown} a copy with one part changed
 */
function withValue(whole, [key, ...rest], value) {
  if (key === undefined) return value;
  const copy = typeof key === "number" ? (Array.isArray(whole) ? [...whole] : []) : { ...Object(whole) };
  return Object.assign(copy, { [key]: withValue(copy[key], rest, value) });
}

/**
 * @param {Level} level
 * @param {Cell} cell
 * @returns {{level: Level, handle: Handle} | undefined} with one more goal, start or walker there, and what to drag of it
 */
export function withAnotherEnd(level, cell) {
  const { goal, goals, starts, walkers } = fieldsOf(level);
  const list = goals ? listOf(goals) : listOf(goal && [goal]);
  /** @type {Record<ReturnType<typeof jobOf>, [import("./level.js").Fields, Handle["role"], Handle["path"]]>} */
  const additions = {
    route: [{ goal: undefined, closest: undefined, goals: list }, "goal", ["goals", list.length]],
    reach: [{}, "start", ["starts", listOf(starts).length]],
    fleet: [{ walkers: [...listOf(walkers), { start: cell }] }, "goal", ["walkers", listOf(walkers).length, "goal"]],
  };
  const [fields, role, path] = additions[jobOf(level)];
  const added = withEndAt(withFields(level, fields), { role, path }, cell);
  return added && { level: added, handle: { role, path, cell } };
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

// New grids and new ends, under a level's own prices.

import { handlesOf, withEndAt } from "./ends.js";
import { findCell, gridOf, gridText, painted } from "./grid.js";
import { brushesOf, fieldsOf, floorOf, jobOf, ruleSetOf, tableOf, wallTest, withFields } from "./level.js";

/**
 * @typedef {import("./level.js").Level} Level
 * @typedef {import("./level.js").End} End
 */

/**
 * @param {Level} level
 * @returns {Level} with nothing that belongs to the cells of an old grid
 */
export const withoutPlaces = (level) =>
  withFields(level, { start: undefined, goal: undefined, starts: undefined, goals: undefined, walkers: undefined, closed: undefined, others: undefined, attempt: undefined });

/**
 * @param {Level} level a map
 * @param {string} job
 * @param {End} [start] by default its first open cell
 * @param {End} [goal] and its last
 * @returns {Level} that asks for that job between those ends, with the fields that the job takes
 */
export function withEnds(level, job, start, goal) {
  const isWall = wallTest(level);
  const openCell = (/** @type {boolean} */ isLast) => findCell(gridOf(level.grid), (symbol) => !isWall(symbol), isLast);
  const ends = { start: start ?? openCell(false), goal: goal ?? openCell(true) };
  const { closed, others, start_time, stay, closest, within = 8 } = fieldsOf(level);
  const bare = withFields(withoutPlaces(level), { start_time: undefined, stay: undefined, closest: undefined, within: undefined });
  if (job === "reach") return withFields(bare, { starts: ends.start ? [ends.start] : [], within });
  return withFields(bare, { closed, others, start_time, ...(job === "fleet" ? { walkers: [ends] } : { ...ends, stay, closest }) });
}

/**
 * @param {Level} level
 * @param {number} rows
 * @param {number} cols
 * @param {boolean} isRandom
 * @returns {Level} with its ends in opposite corners
 */
export function withNewGrid(level, rows, cols, isRandom) {
  const floor = floorOf(level);
  const listed = brushesOf(level).map(([symbol]) => symbol).filter((symbol) => !/[STG]/.test(symbol));
  const odds = tableOf(level) ? [...listed, ...listed.flatMap(() => [floor, floor])] : [...ruleSetOf(level).odds];
  const draw = () => (isRandom && odds[Math.floor(Math.random() * odds.length)]) || floor;
  const grid = gridText(Array.from({ length: rows }, () => Array.from({ length: cols }, draw)));
  const [start, goal] = [{ row: 0, col: 0 }, { row: rows - 1, col: cols - 1 }];
  const fresh = withoutPlaces({ ...level, grid, isRaw: false });
  if (ruleSetOf(level).puzzle === "turns") return fresh;

  const cleared = { ...fresh, grid: painted(grid, [start, goal], floor) };
  if (level.rules === "terrain") {
    const headingOf = (/** @type {string} */ role) => handlesOf(level).find((handle) => handle.role === role)?.heading;
    return withEnds(cleared, jobOf(level), { ...start, heading: headingOf("start") }, { ...goal, heading: headingOf("goal") });
  }
  const started = withEndAt(cleared, { role: "start", path: ["start"] }, start) ?? cleared;
  return withEndAt(started, { role: "goal", path: ["goal"] }, goal) ?? started;
}

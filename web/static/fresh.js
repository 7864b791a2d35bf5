// New grids under a level's own prices.

import { handlesOf, withEndAt } from "./ends.js";
import { findCell, gridText, painted, parseGrid, symbolAt } from "./grid.js";
import { brushesOf, floorOf, ruleSetOf, tableOf, wallTest, withFields } from "./level.js";

/** @typedef {import("./level.js").Level} Level */

/**
 * @param {Level} level
 * @param {number} rows
 * @param {number} cols
 * @param {boolean} isRandom
 * @returns {Level}
 */
export function withNewGrid(level, rows, cols, isRandom) {
  const floor = floorOf(level);
  const listed = brushesOf(level).map(([symbol]) => symbol).filter((symbol) => !/[STG]/.test(symbol));
  const odds = tableOf(level) ? [...listed, ...listed.flatMap(() => [floor, floor])] : [...ruleSetOf(level).odds];
  const draw = () => (isRandom && odds[Math.floor(Math.random() * odds.length)]) || floor;
  const grid = gridText({ rows: Array.from({ length: rows }, () => Array.from({ length: cols }, draw)), separator: "", hasHeader: false });

  // The ends stay where they are, if the new grid reaches that far.
  const handles = handlesOf(level);
  const allFit = handles.every(({ cell }) => symbolAt(parseGrid(grid), cell));
  const isDefault = ruleSetOf(level).puzzle === "turns" && !/"(start|goal)"/.test(level.options);
  let fresh = withFields({ ...level, grid }, { start: undefined, goal: undefined, goals: undefined, attempt: undefined });
  for (const role of isDefault ? [] : /** @type {const} */ (["start", "goal"])) {
    const old = handles.find((handle) => handle.role === role);
    const corner = role === "start" ? { row: 0, col: 0 } : { row: rows - 1, col: cols - 1 };
    const cell = old && allFit ? old.cell : corner;
    fresh = { ...fresh, grid: painted(fresh.grid, [cell], floor) };
    fresh = withEndAt(fresh, { role, heading: old?.heading }, cell) ?? fresh;
  }
  return fresh;
}

/**
 * @param {Level} level a map
 * @returns {Level} with a start on its first open cell, and a goal on its last
 */
export function withCornerEnds(level) {
  const grid = parseGrid(level.grid);
  const isWall = wallTest(level);
  const isOpen = (/** @type {string} */ symbol) => !isWall(symbol);
  const row = grid.rows.findLastIndex((symbols) => symbols.some(isOpen));
  return withFields(level, { start: findCell(grid, isOpen), goal: { row, col: grid.rows[row]?.findLastIndex(isOpen) }, goals: undefined });
}

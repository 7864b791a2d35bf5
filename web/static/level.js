// A level is all that the page edits. Its fields, its link and its request follow from it.

import { parseGrid } from "./grid.js";
import { ruleSets } from "./rules.js";

/**
 * @typedef {object} Level
 * @property {string} rules
 * @property {string} grid as typed
 * @property {string} options the request's other fields, as typed, so perhaps not JSON yet
 *
 * @typedef {{row?: number, col?: number, mark?: string | number, heading?: string}} End
 * @typedef {{row: number, col: number, from?: string, to: string}} Change
 * @typedef {object} Fields
 * @property {End} [start]
 * @property {End} [goal]
 * @property {End[]} [goals]
 * @property {Record<string, unknown>} [costs]
 * @property {Record<string, unknown>} [terrain]
 * @property {number | Record<string, number | undefined>} [turn]
 * @property {{moves?: string, changes?: Change[]}} [attempt]
 * @property {unknown} [rules]
 * @property {unknown} [grid]
 */

/**
 * @param {Level} level
 * @returns {Fields | undefined} if the options are a JSON object
 */
export function parseFields(level) {
  try {
    const fields = JSON.parse(level.options.trim() || "{}");
    return fields !== null && typeof fields === "object" && !Array.isArray(fields) ? fields : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Level} level
 * @returns {Fields}
 */
export const fieldsOf = (level) => parseFields(level) ?? {};

/**
 * Options that are not JSON yet are left as they are, so that no typing is lost.
 * @param {Level} level
 * @param {Fields} changes in which undefined removes a field
 * @returns {Level}
 */
export function withFields(level, changes) {
  const fields = parseFields(level);
  const options = JSON.stringify({ ...fields, ...changes });
  return fields ? { ...level, options: options === "{}" ? "" : options } : level;
}

/**
 * @param {Level} level
 * @returns {import("./rules.js").RuleSet}
 */
export const ruleSetOf = (level) => /** @type {import("./rules.js").RuleSet} */ (ruleSets.get(level.rules));

/**
 * Moves any rules and grid out of the options, so that the fields say what is in force.
 * @param {Level} given
 * @returns {Level}
 */
export function normalized(given) {
  let level = ruleSets.has(given.rules) ? given : { ...given, rules: "wait" };
  const { rules, grid } = fieldsOf(level);
  const name = typeof rules === "string" ? rules.trim().toLowerCase() : "";
  if (ruleSets.get(name)?.puzzle === ruleSetOf(level).puzzle) level = withFields({ ...level, rules: name }, { rules: undefined });
  const rows = typeof grid === "string" ? [grid] : grid;
  if (Array.isArray(rows)) {
    const between = level.rules === "terrain" ? "," : "";
    const text = rows.map((row) => (Array.isArray(row) ? row.join(between) : row)).join("\n");
    level = withFields({ ...level, grid: text }, { grid: undefined });
  }
  return level;
}

/**
 * @param {Level} level
 * @returns {Record<string, unknown> | undefined} its costs or its terrain
 */
export function tableOf(level) {
  const { costs, terrain } = fieldsOf(level);
  const table = level.rules === "terrain" ? terrain : costs;
  return table && typeof table === "object" ? table : undefined;
}

/**
 * @param {Level} level
 * @returns {(symbol: string) => boolean}
 */
export function wallTest(level) {
  const table = tableOf(level);
  const walls = { ladder: "#*", map: !table && parseGrid(level.grid).hasHeader ? "#@OTW" : "#" }[ruleSetOf(level).puzzle] ?? "#";
  const listed = new Map(Object.entries(table ?? {}).map(([symbol, prices]) => [symbol, /^("wall"|\{\})$/i.test(JSON.stringify(prices))]));
  return (symbol) => listed.get(symbol) ?? walls.includes(symbol);
}

/**
 * @param {Level} level
 * @returns {import("./rules.js").Brush[]}
 */
export function brushesOf(level) {
  const table = tableOf(level);
  if (!table) return ruleSetOf(level).brushes;
  const isWall = wallTest(level);
  const priceOf = (/** @type {unknown} */ ground) => (typeof ground === "number" ? `costs ${ground}` : "");
  return [...new Set(["#", ...Object.keys(table)])].map((symbol) => [symbol, isWall(symbol) ? "wall" : priceOf(table[symbol])]);
}

/**
 * @param {Level} level
 * @returns {string} what erasing leaves
 */
export function floorOf(level) {
  const isWall = wallTest(level);
  const open = brushesOf(level).map(([symbol]) => symbol).filter((symbol) => !isWall(symbol));
  return [ruleSetOf(level).floor, "."].find((symbol) => open.includes(symbol)) ?? open[0] ?? ".";
}

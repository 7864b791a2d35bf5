// A level is all that the page edits. Its fields, its link and its request follow from it.

import { gridText } from "./grid.js";
import { ruleSets } from "./rules.js";

/**
 * @typedef {object} Level
 * @property {string} rules
 * @property {string} grid
 * @property {boolean} [isRaw] the grid came from outside, and the server has yet to make it clean
 * @property {string} options the request's other fields, as typed, so perhaps not JSON yet
 *
 * @typedef {{row?: number, col?: number, mark?: string | number, heading?: string}} End
 * @typedef {{row: number, col: number, from?: string, to: string}} Change
 * @typedef {End & {from?: number, until?: number, every?: number}} Door
 * @typedef {{start?: End, moves?: string, start_time?: number, repeat?: boolean}} Other
 * @typedef {object} Fields
 * @property {End} [start]
 * @property {End} [goal]
 * @property {End[]} [goals]
 * @property {End[]} [starts]
 * @property {{start?: End, goal?: End}[]} [walkers]
 * @property {Door[]} [closed]
 * @property {Other[]} [others]
 * @property {number} [within]
 * @property {number} [start_time]
 * @property {boolean} [stay]
 * @property {boolean} [closest]
 * @property {boolean | number} [diagonal]
 * @property {string} [corners]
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
 * @template T
 * @param {T[] | undefined} list as the options have it, and so perhaps no list of objects
 * @returns {T[]}
 */
export const listOf = (list) => (Array.isArray(list) ? list.map((item) => Object(item)) : []);

/**
 * @param {Level} level
 * @returns {"route" | "reach" | "fleet"} what it asks for
 */
export function jobOf(level) {
  const { walkers, starts, within } = level.rules === "terrain" ? fieldsOf(level) : {};
  if (walkers) return "fleet";
  return starts || within !== undefined ? "reach" : "route";
}

/**
 * @param {Level} level
 * @returns {boolean}
 */
export function hasClock(level) {
  const { start_time, closed, others, stay, walkers } = fieldsOf(level);
  return (start_time ?? closed ?? others ?? stay ?? walkers ?? null) !== null;
}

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
    const text = rows.every(Array.isArray) ? gridText(rows.map((row) => row.map((cell) => String(cell ?? "inf")))) : rows.join("\n");
    level = withFields({ ...level, grid: text, isRaw: true }, { grid: undefined });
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
  const walls = ruleSetOf(level).puzzle === "ladder" ? ["#", "*"] : ["#", "inf"];
  const listed = new Map(Object.entries(tableOf(level) ?? {}).map(([symbol, prices]) => [symbol, /^("wall"|\{\})$/i.test(JSON.stringify(prices))]));
  return (symbol) => listed.get(symbol) ?? (walls.includes(symbol) || Boolean(listed.get("other")));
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
  const symbols = new Set(["#", ...Object.keys(table), ...(table.other === "value" ? ["3", "9"] : [])]);
  return [...symbols].filter((symbol) => symbol !== "other").map((symbol) => [symbol, isWall(symbol) ? "wall" : priceOf(table[symbol])]);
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

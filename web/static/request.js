// The request that a level stands for.

import { jobOf, parseFields, ruleSetOf } from "./level.js";

/** @typedef {import("./level.js").Level} Level */

/**
 * @param {Level} level
 * @returns {string}
 */
export const urlOf = (level) => new URL(`solve/${ruleSetOf(level).puzzle}/${jobOf(level)}`.replace("/route", ""), location.href).href;

/**
 * @param {Level} level
 * @param {object} [extra] fields that take the place of the level's
 * @returns {string | undefined} with a line for each row; none unless the options are JSON
 */
export function bodyOf(level, extra) {
  const fields = parseFields(level);
  if (!fields) return undefined;
  const rest = JSON.stringify({ rules: level.rules === "terrain" ? undefined : level.rules, ...fields, ...extra }).slice(1);
  const rows = level.grid.replace(/\n+$/, "").split("\n").map((row) => JSON.stringify(row));
  return `{"grid":[\n${rows.join(",\n")}\n]${rest === "}" ? "" : ","}${rest}`;
}

/**
 * The body goes on standard input, because an argument cannot be as long as a map.
 * @param {Level} level
 * @returns {string}
 */
export function curlFor(level) {
  const body = bodyOf(level);
  return body ? `curl --data-binary @- '${urlOf(level).replaceAll("'", "%27")}' <<'END'\n${body}\nEND\n` : "";
}

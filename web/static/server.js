// Calls to the server. None of them throws: whatever goes wrong is a problem to show.

import { fieldsOf, ruleSetOf, tableOf, withFields } from "./level.js";
import { bodyOf, urlOf } from "./request.js";

/**
 * @typedef {import("./level.js").Level} Level
 * @typedef {{detail: string, code?: string, row?: number, col?: number}} Problem
 * @typedef {{picture: string, changes: import("./level.js").Change[]}} Solution
 * @typedef {{puzzle: string, cases: number, grid?: string[], terrain?: Record<string, unknown>, error?: Problem}} Reading
 */

const giveUpMillis = 40_000;

/**
 * @param {string} url
 * @param {BodyInit | undefined} body
 * @param {string} type of the answer that is wanted
 * @param {AbortSignal} [cancel]
 * @returns {Promise<string | Problem>}
 */
async function post(url, body, type, cancel) {
  try {
    const signal = AbortSignal.any([AbortSignal.timeout(giveUpMillis), ...(cancel ? [cancel] : [])]);
    const response = await fetch(url, { method: "POST", body, signal });
    const given = response.headers.get("Content-Type") ?? "";
    if (response.ok && given.startsWith(type)) return await response.text();
    if (given.startsWith("application/problem+json")) return await response.json();
    return { detail: `Something other than gridsolve answered, with status ${response.status}. Any edit asks again.` };
  } catch {
    return { detail: "The server did not answer. Any edit asks again." };
  }
}

/**
 * @param {Level} level
 * @param {string} window the part to draw, or "" for all
 * @param {AbortSignal} cancel
 * @returns {Promise<Solution | Problem>}
 */
export async function solve(level, window, cancel) {
  const body = bodyOf(level);
  if (!body) return { detail: "The other fields must be one JSON object." };
  const picture = await post(`${urlOf(level)}?format=svg${window && `&window=${window}`}`, body, "image/svg+xml", cancel);
  if (typeof picture !== "string") return picture;
  const { attempt } = fieldsOf(level);
  if (level.rules !== "mirror" || attempt) return { picture, changes: attempt?.changes ?? [] };
  const answer = await post(urlOf(level), bodyOf(level, { detail: "moves" }), "application/json", cancel);
  return typeof answer === "string" ? { picture, changes: JSON.parse(answer).changes ?? [] } : answer;
}

/**
 * @param {BodyInit} file
 * @param {Record<string, string>} query
 * @param {AbortSignal} [cancel]
 * @returns {Promise<Reading | Problem>}
 */
export async function read(file, query, cancel) {
  const answer = await post(`read?${new URLSearchParams(query)}`, file, "application/json", cancel);
  return typeof answer === "string" ? JSON.parse(answer) : answer;
}

/**
 * @param {Level} level
 * @returns {Record<string, string>} how to read text as that level's grid. With a table, any symbol may be a cell
 */
export function readingOf(level) {
  const table = tableOf(level);
  return { puzzle: table ? "map" : ruleSetOf(level).puzzle, ...(table?.[" "] !== undefined && { spaces: "cells" }) };
}

/**
 * @param {Level} level
 * @param {Reading} reading
 * @returns {Level} with the grid that was read, and any prices of its header that the level lacks
 */
export function withReading(level, { grid = [], terrain }) {
  const clean = { ...level, grid: grid.join("\n"), isRaw: false };
  return terrain && level.rules === "terrain" ? withFields(clean, { terrain: { ...terrain, ...tableOf(level) } }) : clean;
}

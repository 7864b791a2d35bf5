// Asks the server about the newest level.

import { fieldsOf } from "./level.js";
import { bodyOf, urlOf } from "./request.js";

/**
 * @typedef {import("./level.js").Level} Level
 * @typedef {{detail: string, row?: number, col?: number}} Problem
 * @typedef {{picture: string, changes: import("./level.js").Change[]}} Solution
 */

// During a stroke, a request gets this long to finish before a newer one takes its place.
const graceMillis = 300;
const giveUpMillis = 40_000;

/**
 * @param {Level} level
 * @param {AbortSignal} signal
 * @returns {Promise<Solution | Problem>}
 */
async function ask(level, signal) {
  const body = bodyOf(level);
  if (!body) return { detail: "The other fields must be one JSON object." };
  try {
    const response = await fetch(`${urlOf(level)}?format=svg`, { method: "POST", body, signal });
    if (!response.ok) return await response.json();
    const picture = await response.text();
    const { attempt } = fieldsOf(level);
    if (level.rules !== "mirror" || attempt) return { picture, changes: attempt?.changes ?? [] };
    const answer = await fetch(urlOf(level), { method: "POST", body: bodyOf(level, { detail: "moves" }), signal });
    return { picture, changes: (await answer.json()).changes ?? [] };
  } catch {
    return { detail: "The server did not answer. Any edit asks it again." };
  }
}

/**
 * @param {(level: Level, answer: Solution | Problem) => void} show
 * @returns {(level: Level) => void} what to call with each new level
 */
export function solver(show) {
  /** @type {Level | undefined} */
  let wanted;
  /** @type {{cancel: AbortController, began: number} | undefined} */
  let inFlight;

  async function work() {
    while (wanted) {
      const level = wanted;
      const cancel = new AbortController();
      wanted = undefined;
      inFlight = { cancel, began: performance.now() };
      const answer = await ask(level, AbortSignal.any([cancel.signal, AbortSignal.timeout(giveUpMillis)]));
      if (!cancel.signal.aborted) show(level, answer);
    }
    inFlight = undefined;
  }

  return (level) => {
    wanted = level;
    if (!inFlight) return void work();
    const { cancel, began } = inFlight;
    setTimeout(() => cancel.abort(), began + graceMillis - performance.now());
  };
}

// The page's one state, with its past and its future.

import { normalized } from "./level.js";

/** @typedef {import("./level.js").Level} Level */

const mostSteps = 200;

/** @type {Level} */
let present = { rules: "wait", grid: "", options: "" };
/** @type {Level[]} */
const past = [];
/** @type {Level[]} */
const future = [];
/** @type {((level: Level) => void)[]} */
const listeners = [];
/** @type {unknown} */
let lastGesture;

export const current = () => present;
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** @param {(level: Level) => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

/**
 * @param {Level} a
 * @param {Level} b
 * @returns {boolean}
 */
export const isSameLevel = (a, b) => a.rules === b.rules && a.grid === b.grid && a.options === b.options;

/** @param {Level} level */
function show(level) {
  present = level;
  for (const listener of listeners) listener(level);
}

/**
 * Takes the place of the present level, and is no step to undo.
 * @param {Level} level
 */
export function amend(level) {
  show(normalized(level));
}

/**
 * @param {Level} changed
 * @param {unknown} [gesture] changes in a row with the same one are undone together
 */
export function change(changed, gesture) {
  const level = normalized(changed);
  if (isSameLevel(level, present)) return;
  if (gesture === undefined || gesture !== lastGesture) past.push(present);
  if (past.length > mostSteps) past.shift();
  future.length = 0;
  lastGesture = gesture;
  show(level);
}

/**
 * @param {Level[]} from
 * @param {Level[]} to
 */
function travel(from, to) {
  const level = from.pop();
  if (!level) return;
  to.push(present);
  lastGesture = undefined;
  show(level);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

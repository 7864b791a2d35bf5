// Keeps the picture up to date with the level, and with the part of it that is in view.

import { noteVerdict } from "./attempt.js";
import { offerClean } from "./fields.js";
import { gridOf } from "./grid.js";
import { current, isSameLevel, onChange } from "./history.js";
import { setBusy, showAnswer } from "./picture.js";
import { read, readingOf, solve, withReading } from "./server.js";
import { onMove, windowOf } from "./viewport.js";

/** @typedef {{level: import("./level.js").Level, window: string}} View */

// During a stroke, a request gets this long to finish before a newer one takes its place.
const graceMillis = 300;

/** @type {View | undefined} the last that was asked for */
let newest;
/** @type {{cancel: AbortController, began: number} | undefined} */
let inFlight;

/**
 * @param {View} view
 * @param {AbortSignal} cancel
 */
async function show({ level, window }, cancel) {
  const [answer, reading] = await Promise.all([solve(level, window, cancel), level.isRaw && read(level.grid, readingOf(level), cancel)]);
  if (cancel.aborted) return;
  // Text that the server refuses as it stands is kept, with its cause.
  if (reading && "grid" in reading && reading.cases === 1 && level === current()) {
    const clean = withReading(level, reading);
    if (clean.grid === level.grid.trimEnd() || Object(answer).code !== "invalid_grid") offerClean(level, clean);
  }
  showAnswer(level, answer);
  noteVerdict(level);
}

async function work() {
  for (let view; newest && view !== newest; ) {
    view = newest;
    inFlight = { cancel: new AbortController(), began: performance.now() };
    try {
      await show(view, inFlight.cancel.signal);
    } catch (error) {
      showAnswer({ ...view.level, grid: "" }, { detail: `The answer could not be shown (${error}). Any edit asks again.` });
    }
    setBusy(!isSameLevel(view.level, current()) || inFlight.cancel.signal.aborted);
  }
  inFlight = undefined;
}

function refresh() {
  const level = current();
  const { lines, width } = gridOf(level.grid);
  const window = level.isRaw ? "" : windowOf(lines.length, width);
  const isNew = !newest || !isSameLevel(newest.level, level);
  if (!isNew && newest?.window === window && (!level.isRaw || newest.level === level)) return;
  newest = { level, window };
  if (isNew || level.isRaw) setBusy(true);
  if (!inFlight) return void work();
  const { cancel, began } = inFlight;
  setTimeout(() => cancel.abort(), began + graceMillis - performance.now());
}

onChange(refresh);
onMove(() => newest && refresh());

// Links. People keep them, so every later page must open this form:
// #rules=…&grid=…&options=…, in which options may be missing.

/** @typedef {import("./level.js").Level} Level */

/** @returns {Level | undefined} */
export function levelInAddress() {
  const link = new URLSearchParams(location.hash.slice(1));
  const grid = link.get("grid");
  return grid === null ? undefined : { rules: link.get("rules") ?? "", grid, options: link.get("options") ?? "", isRaw: true };
}

/**
 * Chat programs drop punctuation from a link's end and read * and _ as emphasis, so
 * it ends in its format's number and has neither.
 * @param {Level} level
 * @returns {string}
 */
export function linkTo({ rules, grid, options }) {
  const link = new URLSearchParams(options ? { rules, grid, options, v: "1" } : { rules, grid, v: "1" });
  return new URL(`#${String(link).replaceAll("*", "%2A").replaceAll("_", "%5F")}`, location.href).href;
}

/** Browsers refuse addresses that are much longer. */
export const longestLink = 2_000_000;

let timer = 0;
/** @type {Level | undefined} the level, while the address does not have it */
let unsaved;

/**
 * Browsers limit how often the address may change, so this waits for a pause.
 * @param {Level} level
 */
export function keepInAddress(level) {
  clearTimeout(timer);
  unsaved = level;
  timer = setTimeout(() => {
    const link = level.grid.length < longestLink ? linkTo(level) : "";
    if (link && link.length < longestLink) unsaved = undefined;
    history.replaceState(null, "", unsaved ? "#" : link);
  }, level.grid.length > 100_000 ? 2000 : 300);
}

/** @returns {Level | undefined} one that a reload came too soon for, or that is too large for a link */
export function levelBeforeReload() {
  const [navigation] = performance.getEntriesByType("navigation");
  try {
    return Object(navigation).type === "reload" ? JSON.parse(sessionStorage.level) ?? undefined : undefined;
  } catch { // nothing was kept, or storage is off
    return undefined;
  }
}

addEventListener("pagehide", () => {
  try {
    sessionStorage.removeItem("level");
    sessionStorage.level = JSON.stringify(unsaved ?? null);
  } catch { // storage is off, or full
  }
});

// Links. People keep them, so every later page must open this form:
// #rules=…&grid=…&options=…, in which options may be missing.

/** @typedef {import("./level.js").Level} Level */

/** @returns {Level | undefined} */
export function levelInAddress() {
  const link = new URLSearchParams(location.hash.slice(1));
  const grid = link.get("grid");
  return grid === null ? undefined : { rules: link.get("rules") ?? "", grid, options: link.get("options") ?? "" };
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

let timer = 0;

/**
 * Browsers limit how often the address may change, so this waits for a pause.
 * @param {Level} level
 */
export function keepInAddress(level) {
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", linkTo(level)), 300);
}

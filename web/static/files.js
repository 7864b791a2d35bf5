// Opening a file as a level, and saving the picture.

import { element, make } from "./dom.js";
import { withCornerEnds } from "./fresh.js";
import { parseGrid } from "./grid.js";
import { change, current } from "./history.js";
import { ruleSetOf, tableOf, withFields } from "./level.js";
import { pictureFile } from "./picture.js";
import { rulesOf } from "./rules.js";

const chooser = element("file", HTMLInputElement);
const caseChoice = element("case", HTMLInputElement);
const caseBox = element("case-box", HTMLLabelElement);

/** @type {string[]} */
let grids = [];

/**
 * @param {string} text
 * @returns {string[]} the grids of a contest file, or else the whole text
 */
function gridsIn(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  const isSize = (/** @type {string} */ line) => /^\s*\d+[\s,;]+\d+[\s,;]*$/.test(line);
  const hasCount = /^\s*\d+\s*$/.test(lines[0] ?? "");
  if (!isSize(lines[Number(hasCount)] ?? "") || /\d/.test(lines[Number(hasCount) + 1] ?? "0")) return [text.trimEnd()];
  return lines.slice(Number(hasCount)).map((line) => (isSize(line) ? "" : line)).join("\n").split("\n\n").map((grid) => grid.trim()).filter((grid) => grid);
}

/**
 * Keeps the rules and prices in force if the grid belongs to the same puzzle.
 * @param {string} grid
 */
function open(grid) {
  const level = current();
  const { rows, hasHeader } = parseGrid(grid);
  const symbols = [...new Set(rows.flat())];
  const table = tableOf(level);
  const all = (/** @type {RegExp} */ pattern) => !hasHeader && symbols.every((symbol) => pattern.test(symbol));
  const isListed = table && symbols.every((symbol) => symbol === "#" || symbol in table);
  let puzzle = "map";
  if (isListed) puzzle = ruleSetOf(level).puzzle;
  else if (all(/^[-|.*#ST]$/i) && !all(/^[.#]$/)) puzzle = "ladder";
  else if (all(/^[ABC#.\\/]$/i) && !all(/^[.#]$/)) puzzle = "turns";

  const rules = puzzle === ruleSetOf(level).puzzle ? level.rules : rulesOf(puzzle)[0] ?? "";
  const kept = rules === level.rules && (isListed || !table) ? level.options : "";
  const opened = withFields({ rules, grid, options: kept }, { start: undefined, goal: undefined, goals: undefined, attempt: undefined });
  change(puzzle === "map" ? withCornerEnds(opened) : opened);
}

element("open", HTMLButtonElement).addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  const file = chooser.files?.[0];
  if (!file) return;
  const reader = new FileReader(); // unlike file.text(), it reads UTF-16 too
  reader.addEventListener("load", () => {
    grids = gridsIn(String(reader.result).replaceAll(/\r\n?/g, "\n"));
    Object.assign(caseChoice, { value: "1", max: String(grids.length) });
    caseBox.hidden = grids.length < 2;
    chooser.value = "";
    open(grids[0] ?? "");
  });
  reader.readAsText(file);
});
caseChoice.addEventListener("input", () => {
  const grid = grids[caseChoice.valueAsNumber - 1];
  if (grid) open(grid);
});

element("save", HTMLButtonElement).addEventListener("click", () => {
  if (!pictureFile()) return;
  const href = URL.createObjectURL(new Blob([pictureFile()], { type: "image/svg+xml" }));
  Object.assign(make("a"), { href, download: `${ruleSetOf(current()).puzzle}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
});

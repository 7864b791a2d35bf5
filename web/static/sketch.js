// A plain drawing of a level that the server will not draw, so that it can still be edited.

import { shape } from "./dom.js";
import { handlesOf, letters } from "./ends.js";
import { parseGrid } from "./grid.js";
import { wallTest } from "./level.js";

const mostLettered = 64; // rows or columns

/**
 * @param {import("./level.js").Level} level
 * @returns {SVGElement[]}
 */
export function sketch(level) {
  const { rows, width } = parseGrid(level.grid);
  const isWall = wallTest(level);
  const isSmall = Math.max(rows.length, width) <= mostLettered;
  // Browsers lay out fonts badly at sizes below one unit, hence the scale.
  const text = (/** @type {string} */ symbol, /** @type {number} */ row, /** @type {number} */ col) =>
    shape("text", { transform: `translate(${col} ${row}) scale(${0.03 / Math.max(1, symbol.length / 2)})`, y: 6 }, symbol);
  let floor = "";
  let walls = "";
  let lines = "";
  /** @type {SVGElement[]} */
  const symbols = [];
  rows.forEach((cells, row) => {
    floor += `M-.5 ${row}h${cells.length}`;
    cells.forEach((symbol, col) => {
      if (isSmall) lines += `M${col - 0.5} ${row - 0.5}h1v1h-1z`;
      if (isWall(symbol)) walls += `M${col - 0.5} ${row}h1`;
      else if (isSmall && symbol !== ".") symbols.push(text(symbol, row, col));
    });
  });
  const ends = handlesOf(level).map(({ role, cell: { row, col } }) =>
    shape("g", { class: role, "data-row": row, "data-col": col }, shape("circle", { cx: col, cy: row, r: 0.33 }), text(letters[role], row, col)));
  const paths = Object.entries({ floor, walls, lines }).map(([name, d]) => shape("path", { class: name, d }));
  return [shape("g", { id: "sketch" }, ...paths, ...symbols, ...ends)];
}

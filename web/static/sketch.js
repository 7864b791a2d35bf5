// A plain drawing of a level that the server will not draw, so that it can still be edited.

import { shape } from "./dom.js";
import { handlesOf, letters } from "./ends.js";
import { gridOf, rowOf } from "./grid.js";
import { wallTest } from "./level.js";

// In rows or columns. Of a larger grid, only every so many are looked at.
const mostLettered = 64;
const mostDrawn = 256;

/**
 * @param {import("./level.js").Level} level
 * @returns {SVGElement[]}
 */
export function sketch(level) {
  const grid = gridOf(level.grid);
  const side = Math.max(grid.lines.length, grid.width);
  const stride = Math.ceil(side / mostDrawn);
  const isWall = wallTest(level);
  const isSmall = side <= mostLettered;
  // Browsers lay out fonts badly at sizes below one unit, hence the scale.
  const text = (/** @type {string} */ symbol, /** @type {number} */ row, /** @type {number} */ col) =>
    shape("text", { transform: `translate(${col} ${row}) scale(${0.03 / Math.max(1, symbol.length / 2)})`, y: 6 }, symbol);
  let floor = "";
  let walls = "";
  let lines = "";
  /** @type {SVGElement[]} */
  const symbols = [];
  for (let row = 0; row < grid.lines.length; row += stride) {
    const cells = rowOf(grid, row).slice(0, 2 * side);
    floor += `M-.5 ${row}h${cells.length}`;
    for (let col = 0; col < cells.length; col += stride) {
      const symbol = cells[col] ?? "";
      if (isSmall) lines += `M${col - 0.5} ${row - 0.5}h1v1h-1z`;
      if (isWall(symbol)) walls += `M${col - 0.5} ${row}h${stride}`;
      else if (isSmall && symbol !== ".") symbols.push(text(symbol, row, col));
    }
  }
  const ends = handlesOf(level).slice(0, 1000).map(({ role, cell: { row, col } }) =>
    shape("g", { class: role, "data-row": row, "data-col": col }, shape("circle", { cx: col, cy: row, r: 0.33 }), text(letters[role], row, col)));
  const paths = Object.entries({ floor, walls, lines }).map(([name, d]) => shape("path", { class: name, d }));
  return [shape("g", { id: "sketch", "stroke-width": stride }, ...paths, ...symbols, ...ends)];
}

// A clean grid, as the server's reader gives it: a line for each row, with a character
// for each cell or else commas between them. No other text is ever edited as cells.

/**
 * @typedef {{row: number, col: number}} Cell
 * @typedef {object} Grid
 * @property {string[]} lines
 * @property {boolean} hasCommas
 * @property {number} width
 * @property {string[]} [symbols] once they have been listed
 */

/** @type {{text: string, grid: Grid} | undefined} */
let last;

/**
 * @param {string} text
 * @returns {Grid}
 */
export function gridOf(text) {
  if (last?.text !== text) {
    const grid = { lines: text ? text.split("\n") : [], hasCommas: text.includes(","), width: 0 };
    last = { text, grid: { ...grid, width: rowOf(grid, 0).length } };
  }
  return last.grid;
}

/**
 * @param {Grid} grid
 * @param {number} row
 * @returns {string[]} which is empty outside the grid
 */
export function rowOf({ lines, hasCommas }, row) {
  const line = lines[row];
  return line ? line.replace(/,$/, "").split(hasCommas ? "," : "") : [];
}

/**
 * @param {string[]} symbols
 * @param {boolean} hasCommas
 * @returns {string} in which a cell alone keeps a comma, or it would be read as digits
 */
const lineOf = (symbols, hasCommas) => (hasCommas ? symbols.join(",") + (symbols.length === 1 ? "," : "") : symbols.join(""));

/**
 * @param {string[][]} rows
 * @returns {string}
 */
export function gridText(rows) {
  const hasCommas = rows.some((row) => row.some((symbol) => symbol.length > 1));
  return rows.map((row) => lineOf(row, hasCommas)).join("\n");
}

/**
 * @param {Grid} grid
 * @param {Cell} cell
 * @returns {string | undefined}
 */
export const symbolAt = (grid, { row, col }) => (grid.hasCommas ? rowOf(grid, row) : grid.lines[row])?.[col];

/** As many as a form can list. */
export const mostSymbols = 256;

/**
 * @param {Grid} grid
 * @returns {string[]} up to one more than mostSymbols
 */
export function symbolsOf(grid) {
  if (grid.symbols) return grid.symbols;
  const found = new Set();
  for (let row = 0; row < grid.lines.length && found.size <= mostSymbols; row++) {
    let before;
    for (const symbol of rowOf(grid, row)) if (symbol !== before && found.size <= mostSymbols) found.add((before = symbol));
  }
  return (grid.symbols = [...found]);
}

/**
 * @param {Grid} grid
 * @param {(symbol: string) => boolean} matches
 * @param {boolean} [isLast]
 * @returns {Cell | undefined} the first in reading order, or the last
 */
export function findCell(grid, matches, isLast) {
  for (const row of isLast ? [...grid.lines.keys()].reverse() : grid.lines.keys()) {
    const col = rowOf(grid, row)[isLast ? "findLastIndex" : "findIndex"](matches);
    if (col >= 0) return { row, col };
  }
  return undefined;
}

/**
 * @param {string} text
 * @param {Cell[]} cells
 * @param {string} symbol
 * @returns {string} the text with those cells painted
 */
export function painted(text, cells, symbol) {
  const grid = gridOf(text);
  const hasCommas = grid.hasCommas || symbol.length > 1;
  const lines = grid.lines.map((line, row) => (hasCommas === grid.hasCommas ? line : lineOf(rowOf(grid, row), hasCommas)));
  const changed = { lines, hasCommas, width: grid.width };
  const changing = cells.filter((cell) => (symbolAt(grid, cell) ?? symbol) !== symbol);
  for (const { row, col } of changing) lines[row] = lineOf(rowOf(changed, row).with(col, symbol), hasCommas);
  return changing.length > 0 ? lines.join("\n") : text;
}

/**
 * @param {string} text
 * @param {string} old
 * @param {string} symbol
 * @returns {string} the text with one symbol in place of another
 */
export function replaced(text, old, symbol) {
  const grid = gridOf(text);
  return gridText(grid.lines.map((_, row) => rowOf(grid, row).map((own) => (own === old ? symbol : own))));
}

/**
 * @param {Cell | undefined} a
 * @param {Cell | undefined} b
 * @returns {boolean}
 */
export const isSameCell = (a, b) => a !== undefined && a.row === b?.row && a.col === b.col;

/**
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]} the cells after from, each sharing a side with the one before
 */
export function lineOfCells(from, to) {
  const down = Math.abs(to.row - from.row);
  const across = Math.abs(to.col - from.col);
  const cells = [];
  for (let r = 0, c = 0; r < down || c < across; ) {
    if ((2 * c + 1) * down < (2 * r + 1) * across) c++;
    else r++;
    cells.push({ row: from.row + r * Math.sign(to.row - from.row), col: from.col + c * Math.sign(to.col - from.col) });
  }
  return cells;
}

// A grid's text, as cells. The server has the last word on what is valid.

/**
 * @typedef {{row: number, col: number}} Cell
 * @typedef {object} Grid
 * @property {string[][]} rows
 * @property {number} width of the longest row
 * @property {string} separator between cells, or ""
 * @property {boolean} hasHeader whether it is a Moving AI map
 */

const header = /^\s*type\s.*\n(?:.*\n){0,3}?\s*map\s*\n/i;

/** @type {{text: string, grid: Grid} | undefined} */
let last;

/**
 * @param {string} text
 * @returns {Grid} which the caller must not change
 */
export function parseGrid(text) {
  if (last?.text !== text) last = { text, grid: split(text) };
  return last.grid;
}

/**
 * @param {string} text
 * @returns {Grid}
 */
function split(text) {
  const isQuoted = /^\s*"[^"\n]*"[,;\t ]/.test(text);
  const lines = (isQuoted ? text.replaceAll('"', "") : text).replace(header, "").split("\n")
    .map((line) => line.trim().replace(/[\s,;]+$/, "")).filter((line) => line);
  const separator = /^(?:.|[-+.\deE]+)([\t ,;])/.exec(lines[0] ?? "")?.[1] ?? "";
  const rows = lines.map((line) => (separator ? line.split(/[,;] *|\s+/).map(canonical) : [...line]));
  return { rows, width: rows.reduce((most, row) => Math.max(most, row.length), 0), separator, hasHeader: header.test(text) };
}

/**
 * @param {string} symbol
 * @returns {string} with a number in its plainest form
 */
export const canonical = (symbol) => (symbol.length > 1 && Number.isFinite(Number(symbol)) ? String(Number(symbol)) : symbol);

/**
 * @param {Omit<Grid, "width">} grid
 * @returns {string}
 */
export function gridText({ rows, separator, hasHeader }) {
  const between = separator || (rows.some((row) => row.some((symbol) => symbol.length > 1)) ? "," : "");
  const head = hasHeader ? `type octile\nheight ${rows.length}\nwidth ${rows[0]?.length}\nmap\n` : "";
  return head + rows.map((row) => row.join(between)).join("\n");
}

/**
 * @param {Grid} grid
 * @param {Cell} cell
 * @returns {string | undefined}
 */
export const symbolAt = (grid, { row, col }) => grid.rows[row]?.[col];

/**
 * @param {Grid} grid
 * @param {(symbol: string) => boolean} matches
 * @returns {Cell | undefined} the first in reading order
 */
export function findCell(grid, matches) {
  const row = grid.rows.findIndex((symbols) => symbols.some(matches));
  return row < 0 ? undefined : { row, col: grid.rows[row]?.findIndex(matches) ?? 0 };
}

/**
 * @param {string} text
 * @param {Cell[]} cells
 * @param {string} symbol
 * @returns {string} the text with those cells painted
 */
export function painted(text, cells, symbol) {
  const grid = parseGrid(text);
  const changing = cells.filter((cell) => (symbolAt(grid, cell) ?? symbol) !== symbol);
  if (changing.length === 0) return text;
  const rows = [...grid.rows];
  for (const { row, col } of changing) rows[row] = (rows[row] ?? []).with(col, symbol);
  last = { text: gridText({ ...grid, rows }), grid: { ...grid, rows } };
  return last.text;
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

/** @typedef {{row: number, col: number}} Cell */

/**
 * Finds a cell in a grid's text, which may have empty lines, indentation and separators.
 * @param {string} text
 * @param {Cell} cell
 * @returns {{from: number, at: number, to: number} | undefined} the offsets of the cell and its row
 */
export function locate(text, { row, col }) {
  const rows = [...text.matchAll(/\S(.*\S)?/g)];
  const line = rows[row];
  if (!line) return undefined;
  const stride = /^.[ \t,;]./.test(rows[0]?.[0] ?? "") ? 2 : 1;
  return { from: line.index, at: line.index + col * stride, to: line.index + line[0].length };
}

/**
 * Returns the text with one cell painted. A mark that there can be only one of moves there.
 * @param {string} text
 * @param {Cell} cell
 * @param {string} symbol
 * @param {boolean} unique
 * @returns {string}
 */
export function paint(text, cell, symbol, unique) {
  const place = locate(text, cell);
  if (!place || place.at >= place.to) return text;
  const cleared = unique ? text.replaceAll(symbol.toUpperCase(), ".").replaceAll(symbol.toLowerCase(), ".") : text;
  return cleared.slice(0, place.at) + symbol + cleared.slice(place.at + 1);
}

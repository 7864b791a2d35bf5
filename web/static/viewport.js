// Which part of the board is in view. One unit is one cell, whose centre is at (col, row).

import { element } from "./dom.js";

/** @typedef {import("./grid.js").Cell} Cell */

export const view = element("view", SVGSVGElement);

let rows = 1;
let cols = 1;
let zoom = 1;
let centre = { x: 0, y: 0 };
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener to call after each change of the view */
export function onMove(listener) {
  listeners.push(listener);
}

/** @returns {number} */
export const cellPixels = () => view.getScreenCTM()?.a ?? 1;

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 * @returns {number}
 */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

function apply() {
  const margin = Math.max(0.66, Math.max(rows, cols) / 18); // for numbers and badges
  const width = (Math.max(cols, 7) + 2 * margin) / zoom;
  const height = (Math.max(rows, 5) + 2 * margin) / zoom;
  const within = (/** @type {number} */ at, /** @type {number} */ cells) =>
    clamp(at, ((cells - 1) / 2) / zoom, (cells - 1) * (1 - 0.5 / zoom));
  centre = { x: within(centre.x, cols), y: within(centre.y, rows) };
  view.setAttribute("viewBox", `${centre.x - width / 2} ${centre.y - height / 2} ${width} ${height}`);
  view.classList.toggle("zoomed", zoom > 1);
  for (const listener of listeners) listener();
}

/**
 * Shows the whole of a board, unless the last had the same size.
 * @param {number} newRows
 * @param {number} newCols
 */
export function setSize(newRows, newCols) {
  if (rows !== newRows || cols !== newCols) zoom = 1;
  rows = newRows;
  cols = newCols;
  apply();
}

/**
 * @param {{clientX: number, clientY: number}} pointer
 * @returns {DOMPoint}
 */
const pointAt = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(view.getScreenCTM()?.inverse());

/**
 * @param {{clientX: number, clientY: number}} pointer
 * @returns {Cell} which may be outside the grid
 */
export function cellUnder(pointer) {
  const { x, y } = pointAt(pointer);
  return { row: Math.round(y) + 0, col: Math.round(x) + 0 }; // adding 0 turns -0 into 0
}

/**
 * @param {Cell} cell
 * @returns {Cell} the nearest one in the grid
 */
export const nearestCell = ({ row, col }) => ({ row: clamp(row, 0, rows - 1), col: clamp(col, 0, cols - 1) });

// The server labels the cells of a picture that has no more rows or columns than this.
const labelledSide = 32;

/**
 * @param {number} gridRows
 * @param {number} gridCols
 * @returns {string} the part of such a grid to have drawn, or "" for all
 */
export function windowOf(gridRows, gridCols) {
  if (zoom === 1 || gridRows !== rows || gridCols !== cols || Math.max(rows, cols) <= labelledSide) return "";
  const { left, top, right, bottom } = view.getBoundingClientRect();
  /** @type {(margin: number, forNumbers: number) => number[]} */
  const around = (margin, forNumbers) => {
    const first = nearestCell(cellUnder({ clientX: left - margin + 1.5 * forNumbers, clientY: top - margin + forNumbers }));
    const last = nearestCell(cellUnder({ clientX: right + margin, clientY: bottom + margin }));
    return [first.row, first.col, Math.max(1, last.row - first.row + 1), Math.max(1, last.col - first.col + 1)];
  };
  const inside = around(0, Math.min(22 + cellPixels(), 90));
  return String(Math.max(...inside.slice(2)) <= labelledSide ? inside : around(100, 0));
}

/**
 * @param {number} factor
 * @param {{clientX: number, clientY: number}} [around] what stays in its place
 */
export function zoomBy(factor, around) {
  const fixed = around ? pointAt(around) : centre;
  const before = zoom;
  zoom = clamp(zoom * factor, 1, Math.max(2, Math.max(rows, cols) / 5));
  centre = { x: fixed.x + ((centre.x - fixed.x) * before) / zoom, y: fixed.y + ((centre.y - fixed.y) * before) / zoom };
  apply();
}

/**
 * @param {number} right in pixels
 * @param {number} down
 */
export function panBy(right, down) {
  centre = { x: centre.x - right / cellPixels(), y: centre.y - down / cellPixels() };
  apply();
}

/** @param {Cell} cell */
export function reveal({ row, col }) {
  const { width, height } = view.viewBox.baseVal;
  centre = { x: clamp(centre.x, col - width / 3, col + width / 3), y: clamp(centre.y, row - height / 3, row + height / 3) };
  apply();
}

new ResizeObserver(apply).observe(view);
element("zoom-in", HTMLButtonElement).addEventListener("click", () => zoomBy(1.6));
element("zoom-out", HTMLButtonElement).addEventListener("click", () => zoomBy(1 / 1.6));
element("zoom-fit", HTMLButtonElement).addEventListener("click", () => zoomBy(0));

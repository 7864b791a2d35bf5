// The board shows the server's picture, and turns clicks and keys on it into cells.

import { element } from "./dom.js";

/** @typedef {import("./cells.js").Cell} Cell */

const frame = element("picture", HTMLDivElement);
const cursor = { row: 0, col: 0 };

/** @returns {SVGSVGElement | null} */
const picture = () => frame.querySelector("svg");

/**
 * @param {string} text an SVG document
 * @returns {SVGSVGElement}
 */
export function showPicture(text) {
  frame.replaceChildren(document.importNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement, true));
  frame.classList.remove("stale");
  moveCursor(0, 0);
  return /** @type {SVGSVGElement} */ (picture());
}

/**
 * Dims the last picture, which no longer shows the request, and points at the cause.
 * @param {Cell | undefined} culprit
 */
export function showFault(culprit) {
  frame.classList.add("stale");
  outline("culprit", culprit);
}

/**
 * @param {string} id
 * @param {Cell | undefined} cell
 */
function outline(id, cell) {
  document.getElementById(id)?.remove();
  if (!cell) return;
  const square = document.createElementNS("http://www.w3.org/2000/svg", "path");
  square.id = id;
  square.setAttribute("d", `M${cell.col - 0.5} ${cell.row - 0.5}h1v1h-1z`);
  document.getElementById("board")?.append(square);
}

/** @returns {{rows: number, cols: number}} */
const size = () => ({ rows: Number(picture()?.dataset.rows ?? 0), cols: Number(picture()?.dataset.cols ?? 0) });

/**
 * @param {number} down
 * @param {number} right
 */
function moveCursor(down, right) {
  cursor.row = Math.max(0, Math.min(size().rows - 1, cursor.row + down));
  cursor.col = Math.max(0, Math.min(size().cols - 1, cursor.col + right));
  frame.ariaLabel = `Grid, at row ${cursor.row}, column ${cursor.col}`;
  outline("cursor", cursor);
}

/**
 * @param {PointerEvent} event
 * @returns {Cell | undefined}
 */
function cellUnder(event) {
  const board = document.getElementById("board");
  if (!(board instanceof SVGGElement)) return undefined;
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(board.getScreenCTM()?.inverse());
  const row = Math.round(point.y);
  const col = Math.round(point.x);
  return row >= 0 && col >= 0 && row < size().rows && col < size().cols ? { row, col } : undefined;
}

/** @type {Map<string, [down: number, right: number]>} */
const arrows = new Map([["ArrowUp", [-1, 0]], ["ArrowDown", [1, 0]], ["ArrowLeft", [0, -1]], ["ArrowRight", [0, 1]]]);

/** @param {(cell: Cell, typed?: string) => void} paint */
export function onPaint(paint) {
  /** @param {PointerEvent} event */
  const drag = (event) => {
    const cell = frame.hasPointerCapture(event.pointerId) && cellUnder(event);
    if (cell) paint(Object.assign(cursor, cell));
  };
  frame.addEventListener("pointermove", drag);
  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    frame.setPointerCapture(event.pointerId); // the picture under the pointer is about to be replaced
    drag(event);
  });
  frame.addEventListener("keydown", (event) => {
    const arrow = arrows.get(event.key);
    if (event.metaKey || (event.ctrlKey && !event.altKey)) return;
    if (arrow) moveCursor(...arrow);
    else if (event.key === " " || event.key === "Enter") paint(cursor);
    else if (event.key.length === 1) paint(cursor, event.key);
    else return;
    event.preventDefault();
  });
}

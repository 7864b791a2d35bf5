// Shows the server's answer. Its picture is taken apart: the board goes into the
// viewport, and the words around it into the page, where they keep their size.

import { element, make, shape, squares } from "./dom.js";
import { gridOf, rowOf } from "./grid.js";
import * as player from "./player.js";
import { sketch } from "./sketch.js";
import { cellPixels, clamp, onMove, setSize, view } from "./viewport.js";

/** @typedef {import("./level.js").Level} Level */

const stage = element("stage", HTMLElement);
const board = element("board", SVGGElement);
const headline = element("headline", HTMLHeadingElement);
const note = element("note", HTMLParagraphElement);
const legend = element("legend", HTMLUListElement);
const changes = element("changes", HTMLOListElement);
const culprit = element("culprit", SVGPathElement);
const wet = element("wet", SVGPathElement);

const mostChanges = 200;

let text = "";
let drawnCell = 1; // the pixels for a cell that the server had in mind

/** @returns {string} the picture of the present level as a file, or "" */
export const pictureFile = () => (stage.ariaBusy === "true" ? "" : text);

/** @returns {number | undefined} the index of the illegal move or change that is shown */
export function faultIndex() {
  const index = board.querySelector(".fault")?.getAttribute("data-index");
  return index ? Number(index) : undefined;
}

/** @param {boolean} isBusy whether what is shown is out of date */
export function setBusy(isBusy) {
  stage.ariaBusy = String(isBusy);
  if (!isBusy) wet.setAttribute("d", "");
}

/**
 * Shows cells as painted until the server has caught up.
 * @param {import("./grid.js").Cell[]} cells
 */
export function showWetPaint(cells) {
  wet.setAttribute("d", wet.getAttribute("d") + squares(cells));
}

/**
 * @param {Level} level
 * @param {import("./server.js").Solution | import("./server.js").Problem} answer
 */
export function showAnswer(level, answer) {
  const isSolved = "picture" in answer;
  stage.classList.toggle("refused", !isSolved);
  text = isSolved ? answer.picture : "";
  element("save", HTMLButtonElement).disabled = !isSolved;
  listChanges(isSolved ? answer.changes : []);
  if (isSolved) showPicture(new DOMParser().parseFromString(text, "image/svg+xml"));
  else showProblem(level, answer);
  player.load(level);
}

/** @param {Document} picture */
function showPicture(picture) {
  const { rows, cols, cell } = picture.documentElement.dataset;
  drawnCell = Number(cell);
  headline.textContent = picture.title;
  note.textContent = picture.getElementById("head")?.dataset.note ?? "";
  const drawing = picture.getElementById("board");
  if (!drawing) throw new Error("the picture is broken");
  for (const name of ["id", "transform"]) drawing.removeAttribute(name);
  board.replaceChildren(drawing);
  legend.replaceChildren(...[...(picture.getElementById("legend")?.children ?? [])].map(({ children: [icon, words] }) =>
    make("li", shape("svg", { viewBox: "-10 -10 20 20" }, icon ?? ""), words?.textContent ?? "")));
  culprit.setAttribute("d", "");
  setSize(Number(rows), Number(cols));
}

/**
 * @param {Level} level
 * @param {import("./server.js").Problem} problem
 */
function showProblem(level, { detail, row, col }) {
  const grid = gridOf(level.grid);
  drawnCell = Infinity;
  headline.textContent = "Not solved";
  note.textContent = detail;
  board.replaceChildren(...sketch(level));
  legend.replaceChildren();
  const columns = col === undefined ? rowOf(grid, row ?? -1).keys() : [col];
  culprit.setAttribute("d", row === undefined ? "" : squares([...columns].map((col) => ({ row, col }))));
  setSize(Math.max(1, grid.lines.length), Math.max(1, grid.width));
}

/** @param {import("./level.js").Change[]} list */
function listChanges(list) {
  element("changes-box", HTMLElement).hidden = list.length === 0;
  const lines = list.slice(0, mostChanges).map(({ row, col, from, to }) => `row ${row}, col ${col}: ${from ?? ""} → ${to}`);
  if (list.length > mostChanges) lines.push(`and ${list.length - mostChanges} more`);
  changes.replaceChildren(...lines.map((line) => make("li", line)));
}

// On a small screen, labels grow to stay readable.
onMove(() => {
  const labelSize = clamp((10.5 * drawnCell) / cellPixels(), 11, Math.max(11, 0.42 * drawnCell));
  view.classList.toggle("small", cellPixels() < 0.72 * drawnCell && drawnCell < Infinity);
  view.style.setProperty("--label", `${labelSize}px`);
});

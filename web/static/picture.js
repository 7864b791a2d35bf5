// Shows the server's answer. Its picture is taken apart: the board goes into the
// viewport, and the words around it into the page, where they keep their size.

import { element, make, shape, squares } from "./dom.js";
import { parseGrid } from "./grid.js";
import * as player from "./player.js";
import { sketch } from "./sketch.js";
import { clamp, onScale, setSize, view } from "./viewport.js";

/** @typedef {import("./level.js").Level} Level */

const stage = element("stage", HTMLElement);
const board = element("board", SVGGElement);
const headline = element("headline", HTMLHeadingElement);
const note = element("note", HTMLParagraphElement);
const legend = element("legend", HTMLUListElement);
const changes = element("changes", HTMLOListElement);
const culprit = element("culprit", SVGPathElement);
const wet = element("wet", SVGPathElement);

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
 * @param {import("./solver.js").Solution | import("./solver.js").Problem} answer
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
  board.replaceChildren(...(picture.getElementById("board")?.children ?? []));
  legend.replaceChildren(...[...(picture.getElementById("legend")?.children ?? [])].map(({ children: [icon, words] }) =>
    make("li", shape("svg", { viewBox: "-10 -10 20 20" }, icon ?? ""), words?.textContent ?? "")));
  culprit.setAttribute("d", "");
  setSize(Number(rows), Number(cols));
}

/**
 * @param {Level} level
 * @param {import("./solver.js").Problem} problem
 */
function showProblem(level, { detail, row, col }) {
  const { rows, width } = parseGrid(level.grid);
  drawnCell = Infinity;
  headline.textContent = "Not solved";
  note.textContent = detail;
  board.replaceChildren(...sketch(level));
  legend.replaceChildren();
  const columns = col === undefined ? (rows[row ?? -1] ?? []).keys() : [col];
  culprit.setAttribute("d", row === undefined ? "" : squares([...columns].map((col) => ({ row, col }))));
  setSize(Math.max(1, rows.length), Math.max(1, width));
}

/** @param {import("./level.js").Change[]} list */
function listChanges(list) {
  element("changes-box", HTMLElement).hidden = list.length === 0;
  changes.replaceChildren(...list.map(({ row, col, from, to }) => make("li", `row ${row}, col ${col}: ${from ?? ""} → ${to}`)));
}

// On a small screen, labels grow to stay readable.
// On a large grid, marks that were drawn larger than a cell shrink as it is zoomed.
onScale((zoom, cellPixels) => {
  const labelSize = clamp((10.5 * drawnCell) / cellPixels, 11, Math.max(11, 0.42 * drawnCell));
  view.classList.toggle("small", cellPixels < 0.72 * drawnCell && drawnCell < Infinity);
  view.style.setProperty("--label", `${labelSize}px`);
  if (drawnCell >= 20) return;
  const shrink = clamp(drawnCell / 14, 1 / zoom, 1);
  for (const mark of board.querySelectorAll("g[stroke-width], path[stroke-width], #walker")) {
    if (!(mark instanceof SVGElement) || mark.closest("pattern, .start, .goal, .fault")) continue;
    mark.style.strokeWidth = String(Number(mark.getAttribute("stroke-width")) * shrink);
    mark.style.setProperty("r", `${Number(mark.getAttribute("r")) * shrink}px`);
  }
  for (const end of board.querySelectorAll(".start, .goal")) {
    const [row, col] = ["data-row", "data-col"].map((name) => Number(end.getAttribute(name)));
    end.setAttribute("transform", `translate(${col} ${row}) scale(${shrink}) translate(${-(col ?? 0)} ${-(row ?? 0)})`);
  }
  board.querySelector(".arrows")?.setAttribute("visibility", zoom > 2 ? "hidden" : "visible");
});

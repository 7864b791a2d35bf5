// What a press on the board does to the level.

import { cycle, isTrying } from "./attempt.js";
import { brush } from "./brushes.js";
import { patrolling, toggleDoor } from "./clock.js";
import { firstHandle, handlesOf, withAnotherEnd, withEndAt, withEndTurned } from "./ends.js";
import { gridOf, isSameCell, lineOfCells, painted, symbolAt } from "./grid.js";
import { change, current } from "./history.js";
import { ruleSetOf, wallTest } from "./level.js";
import { showWetPaint } from "./picture.js";
import { nearestCell } from "./viewport.js";

/**
 * @typedef {import("./grid.js").Cell} Cell
 * @typedef {import("./ends.js").Handle} Handle
 * @typedef {{moveTo: (cell: Cell) => void, release: () => void}} Stroke
 */

/**
 * Paints around the ends, which only a drag moves.
 * @param {Cell[]} cells
 * @param {string} symbol
 * @param {unknown} [gesture]
 */
export function paint(cells, symbol, gesture) {
  const level = current();
  if (level.isRaw) return;
  const grid = gridOf(level.grid);
  const endsResist = ruleSetOf(level).puzzle === "ladder" || (level.rules === "terrain" && wallTest(level)(symbol));
  const ends = endsResist ? handlesOf(level) : [];
  const changing = cells.filter((cell) => (symbolAt(grid, cell) ?? symbol) !== symbol && !ends.some((end) => isSameCell(end.cell, cell)));
  showWetPaint(changing);
  change({ ...level, grid: painted(level.grid, changing, symbol) }, gesture);
}

/**
 * Puts an end on a cell, or turns it if it is there.
 * @param {Handle["role"]} role
 * @param {Cell} cell
 */
export function place(role, cell) {
  if (current().isRaw) return;
  const stroke = dragging(firstHandle(current(), role));
  stroke.moveTo(cell);
  stroke.release();
}

/**
 * @param {Cell} cell
 * @param {Element | null} target what is under the pointer
 * @returns {Handle | undefined}
 */
export function handleUnder(cell, target) {
  if (isTrying() || current().isRaw) return undefined;
  const badge = target?.closest(".start, .goal");
  const handles = handlesOf(current());
  if (badge) {
    const at = { row: Number(badge.getAttribute("data-row")), col: Number(badge.getAttribute("data-col")) };
    return handles.find((handle) => badge.classList.contains(handle.role) && isSameCell(handle.cell, at));
  }
  // The end cells of a turns grid have symbols of their own to paint.
  return ruleSetOf(current()).puzzle === "turns" ? undefined : handles.find((handle) => isSameCell(handle.cell, cell));
}

/**
 * Every step of a drag starts again from the level as it was, so nothing on its way changes.
 * @param {Omit<Handle, "cell"> & {cell?: Cell}} handle
 * @param {Cell} [grip] the cell that was pressed, which under a badge may be some way from the end
 * @param {unknown} [gesture]
 * @returns {Stroke}
 */
function dragging(handle, grip = handle.cell, gesture = current()) {
  const before = current();
  const offset = handle.cell && grip ? { row: handle.cell.row - grip.row, col: handle.cell.col - grip.col } : { row: 0, col: 0 };
  let hasMoved = false;
  return {
    moveTo({ row, col }) {
      const cell = nearestCell({ row: row + offset.row, col: col + offset.col });
      hasMoved ||= !isSameCell(handle.cell, cell);
      const moved = hasMoved && withEndAt(before, handle, cell);
      if (moved) change(moved, gesture);
    },
    release() {
      if (!hasMoved && handle.cell) change(withEndTurned(before, { ...handle, cell: handle.cell }));
    },
  };
}

/**
 * @param {Cell} first
 * @param {Element | null} target
 * @returns {Stroke | undefined} none if the press is to pan
 */
export function press(first, target) {
  const tool = brush();
  const handle = handleUnder(first, target);
  if (handle) return dragging(handle, first);
  if (isTrying()) return void cycle(first);
  if (tool === "pan" || current().isRaw || symbolAt(gridOf(current().grid), first) === undefined) return undefined;
  if (tool === "start" || tool === "goal") {
    const stroke = dragging(firstHandle(current(), tool));
    stroke.moveTo(first);
    return stroke;
  }
  if (tool === "more") {
    const added = withAnotherEnd(current(), first);
    if (added) change(added.level, first);
    return added && { ...dragging(added.handle, first, first), release() {} };
  }
  if (tool === "door") return { moveTo() {}, release: () => toggleDoor(first) };
  if (tool === "patrol") return patrolling(first);
  let last = first;
  paint([first], tool, first);
  return {
    moveTo(cell) {
      paint(lineOfCells(last, cell), tool, first);
      last = cell;
    },
    release() {},
  };
}

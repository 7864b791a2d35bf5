// Time: the start time, doors and patrols, in their form and on the board.

import { element } from "./dom.js";
import { bind, listField, placeName, section } from "./forms.js";
import { gridOf, isSameCell, lineOfCells, symbolAt } from "./grid.js";
import { change, current, onChange } from "./history.js";
import { fieldsOf, jobOf, listOf, ruleSetOf, wallTest, withFields } from "./level.js";

/** @typedef {import("./grid.js").Cell} Cell */

/** @param {Cell} cell */
export function toggleDoor(cell) {
  const doors = listOf(fieldsOf(current()).closed);
  const rest = doors.filter(({ row, col }) => row !== cell.row || col !== cell.col);
  const closed = rest.length < doors.length ? rest : [...doors, { ...cell, until: 4, every: 8 }];
  change(withFields(current(), { closest: undefined, closed: closed.length > 0 ? closed : undefined }));
}

/** @type {(from: Cell, to: Cell) => string} */
const moveBetween = (from, to) => (from.row === to.row ? (to.col > from.col ? "R" : "L") : to.row > from.row ? "D" : "U");

/**
 * @param {Cell} first
 * @returns {import("./editing.js").Stroke | undefined} that draws a patrol's way out, by which it also comes back
 */
export function patrolling(first) {
  const before = current();
  const isWall = wallTest(before);
  const isOpen = (/** @type {Cell} */ cell) => !isWall(symbolAt(gridOf(before.grid), cell) ?? "#");
  if (!isOpen(first)) return undefined;
  const way = [first];
  const stroke = {
    moveTo(/** @type {Cell} */ to) {
      for (const cell of lineOfCells(way.at(-1) ?? first, to)) {
        if (!isOpen(cell)) break;
        if (isSameCell(way.at(-2), cell)) way.pop();
        else way.push(cell);
      }
      const round = [...way, ...way.toReversed().slice(1)];
      const moves = round.slice(1).map((cell, i) => moveBetween(round[i] ?? first, cell)).join("");
      change(withFields(before, { closest: undefined, others: [...listOf(fieldsOf(before).others), { start: first, moves, repeat: true }] }), before);
    },
    release() {},
  };
  stroke.moveTo(first);
  return stroke;
}

section("time", (level) => ruleSetOf(level).puzzle !== "turns" && jobOf(level) !== "reach", (level) => {
  const { start_time, closed, others, stay } = fieldsOf(level);
  return start_time || closed || others || stay;
});
bind("start_time");
bind("stay");
listField("closed", placeName, { from: { placeholder: "0" }, until: { placeholder: "ever" }, every: { placeholder: "once" } });
listField("others", ({ start }) => placeName(start), { moves: { type: "text" }, start_time: { placeholder: "0" }, repeat: { type: "checkbox" } });
onChange((level) => {
  element("stay", HTMLInputElement).parentElement?.toggleAttribute("hidden", level.rules !== "terrain" || jobOf(level) !== "route");
  element("time-help", HTMLParagraphElement).hidden = level.rules !== "terrain";
});

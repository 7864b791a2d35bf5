// The fields beside the board. Each shows the level, and changes it.

import { isTrying, withEmptyAttempt } from "./attempt.js";
import { element } from "./dom.js";
import { examples } from "./examples.js";
import { withNewGrid } from "./fresh.js";
import { canRedo, canUndo, change, current, isSameLevel, onChange, redo, undo } from "./history.js";
import { normalized, ruleSetOf } from "./level.js";
import { linkTo } from "./link.js";
import { curlFor } from "./request.js";
import { rulesOf } from "./rules.js";
import { clamp } from "./viewport.js";

/** @typedef {import("./level.js").Level} Level */

const puzzle = element("puzzle", HTMLSelectElement);
const rules = element("rules", HTMLSelectElement);
const example = element("example", HTMLSelectElement);
const texts = { grid: element("grid", HTMLTextAreaElement), options: element("options", HTMLTextAreaElement) };
const undoButton = element("undo", HTMLButtonElement);
const redoButton = element("redo", HTMLButtonElement);
const copied = element("copied", HTMLSpanElement);

/** @type {Map<string, Level>} the last level of each puzzle, for coming back to it */
const lastOf = new Map(examples.toReversed().map(({ level }) => [ruleSetOf(level).puzzle, level]));

/** @param {Level} level */
function show(level) {
  const ruleSet = ruleSetOf(level);
  lastOf.set(ruleSet.puzzle, level);
  puzzle.value = ruleSet.puzzle;
  rules.replaceChildren(...rulesOf(ruleSet.puzzle).map((name) => new Option(name, name, false, name === level.rules)));
  rules.disabled = rules.length < 2;
  element("aim", HTMLParagraphElement).textContent = ruleSet.aim;
  example.value = String(examples.findIndex((other) => isSameLevel(other.level, level)));
  if (texts.grid.value !== level.grid) texts.grid.value = level.grid;
  // Typing "rules" among the options moves it out of them, but not from under the caret.
  const isTyping = document.activeElement === texts.options && isSameLevel(normalized({ ...level, options: texts.options.value }), level);
  if (!isTyping) texts.options.value = level.options;
  element("curl", HTMLTextAreaElement).value = curlFor(level);
  undoButton.disabled = !canUndo();
  redoButton.disabled = !canRedo();
  copied.textContent = "";
}

onChange(show);
example.append(Object.assign(new Option("Your own level", "-1"), { hidden: true }), ...examples.map(({ name }, i) => new Option(name, String(i))));
example.addEventListener("change", () => change(examples[Number(example.value)]?.level ?? current()));
puzzle.addEventListener("change", () => change(lastOf.get(puzzle.value) ?? current()));
rules.addEventListener("change", () => {
  const level = { ...current(), rules: rules.value };
  change(isTrying() ? withEmptyAttempt(level) : level);
});
undoButton.addEventListener("click", undo);
redoButton.addEventListener("click", redo);

for (const [name, field] of Object.entries(texts)) {
  let typing = {}; // a run of keystrokes is one step, and a paste is its own
  field.addEventListener("input", (event) => {
    const isKeystroke = event instanceof InputEvent && /^(insertText|insertLineBreak|deleteContent)/.test(event.inputType);
    change({ ...current(), [name]: field.value }, isKeystroke ? typing : undefined);
  });
  field.addEventListener("blur", () => {
    typing = {};
    show(current());
  });
}

/**
 * @param {string} id
 * @returns {number}
 */
function sizeIn(id) {
  const field = element(id, HTMLInputElement);
  field.valueAsNumber = clamp(Math.round(field.valueAsNumber) || 0, Number(field.min), Number(field.max));
  return field.valueAsNumber;
}

for (const id of ["empty", "random"]) {
  element(id, HTMLButtonElement).addEventListener("click", () => change(withNewGrid(current(), sizeIn("rows"), sizeIn("cols"), id === "random")));
}

for (const [what, textFor] of Object.entries({ curl: curlFor, link: linkTo })) {
  element(`copy-${what}`, HTMLButtonElement).addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(textFor(current()));
      copied.textContent = "Copied.";
    } catch { // only secure pages have a clipboard
      copied.textContent = `Copy the ${what} by hand.`;
    }
  });
}

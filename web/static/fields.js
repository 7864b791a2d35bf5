// The fields that every puzzle has. Each shows the level, and changes it.

import { isTrying, withEmptyAttempt } from "./attempt.js";
import { element } from "./dom.js";
import { examples } from "./examples.js";
import { openPasted } from "./files.js";
import { withNewGrid } from "./fresh.js";
import { gridOf } from "./grid.js";
import { amend, canRedo, canUndo, change, current, isSameLevel, onChange, redo, undo } from "./history.js";
import { jobOf, normalized, parseFields, ruleSetOf } from "./level.js";
import { linkTo, longestLink } from "./link.js";
import { curlFor } from "./request.js";
import { aims, rulesOf } from "./rules.js";
import { clamp } from "./viewport.js";

/** @typedef {import("./level.js").Level} Level */

const puzzle = element("puzzle", HTMLSelectElement);
const rules = element("rules", HTMLSelectElement);
const example = element("example", HTMLSelectElement);
const texts = { grid: element("grid", HTMLTextAreaElement), options: element("options", HTMLTextAreaElement) };
const sizes = { rows: element("rows", HTMLInputElement), cols: element("cols", HTMLInputElement) };
const request = element("request", HTMLDetailsElement);
const undoButton = element("undo", HTMLButtonElement);
const redoButton = element("redo", HTMLButtonElement);
const copied = element("copied", HTMLSpanElement);

// A browser takes seconds to lay out much more text than this.
const mostText = 100_000;

/** @type {{raw: Level, clean: Level} | undefined} what to make of typed text, once the typing stops */
let waiting;

/**
 * @param {Level} raw the present level
 * @param {Level} clean the same, as the server has read it
 */
export function offerClean(raw, clean) {
  waiting = { raw, clean };
  if (document.activeElement !== texts.grid || clean.grid === raw.grid) amend(clean);
}

/** @type {Map<string, Level>} the last level of each puzzle, for coming back to it */
const lastOf = new Map(examples.toReversed().map(({ level }) => [ruleSetOf(level).puzzle, level]));

/** @param {Level} level */
function show(level) {
  const ruleSet = ruleSetOf(level);
  lastOf.set(ruleSet.puzzle, level);
  puzzle.value = ruleSet.puzzle;
  rules.replaceChildren(...rulesOf(ruleSet.puzzle).map((name) => new Option(name, name, false, name === level.rules)));
  rules.parentElement?.toggleAttribute("hidden", rules.length < 2);
  element("aim", HTMLParagraphElement).textContent = aims[jobOf(level)] ?? ruleSet.aim;
  example.value = String(examples.findIndex((other) => isSameLevel(other.level, level)));
  showGrid(level);
  // Typing "rules" among the options moves it out of them, but not from under the caret.
  const isTyping = document.activeElement === texts.options && isSameLevel(normalized({ ...level, options: texts.options.value }), level);
  if (!isTyping) texts.options.value = level.options;
  if (!parseFields(level)) request.open = true; // no form can show what is not JSON
  showCurl();
  undoButton.disabled = !canUndo();
  redoButton.disabled = !canRedo();
  copied.textContent = "";
}

/** @param {Level} level */
function showGrid(level) {
  const isLong = level.grid.length > mostText;
  const shown = isLong ? "" : level.grid;
  if (texts.grid.value !== shown) texts.grid.value = shown;
  texts.grid.placeholder = isLong ? "Too large to show as text. Paste here to replace it." : "";
  const { lines, width } = gridOf(level.grid);
  const size = `${lines.length} ${width}`;
  if (!level.isRaw && sizes.rows.dataset.of !== (sizes.rows.dataset.of = size)) [sizes.rows.valueAsNumber, sizes.cols.valueAsNumber] = [lines.length, width];
}

function showCurl() {
  const curl = element("curl", HTMLTextAreaElement);
  curl.value = request.open && current().grid.length <= mostText ? curlFor(current()) : "";
}

onChange(show);
request.addEventListener("toggle", showCurl);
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
    const text = field.value;
    if (name === "grid" && isKeystroke && current().grid.length > mostText) return showGrid(current());
    change({ ...current(), [name]: text, ...(name === "grid" && { isRaw: true }) }, isKeystroke ? typing : undefined);
    if (name === "grid" && !isKeystroke) openPasted(text);
  });
  field.addEventListener("blur", () => {
    typing = {};
    if (waiting?.raw === current()) amend(waiting.clean);
    else show(current());
  });
}

/**
 * @param {HTMLInputElement} field
 * @returns {number}
 */
function sizeIn(field) {
  field.valueAsNumber = clamp(Math.round(field.valueAsNumber) || 0, Number(field.min), Number(field.max));
  return field.valueAsNumber;
}

for (const id of ["empty", "random"]) {
  element(id, HTMLButtonElement).addEventListener("click", () => change(withNewGrid(current(), sizeIn(sizes.rows), sizeIn(sizes.cols), id === "random")));
}

for (const [what, textFor] of Object.entries({ curl: curlFor, link: linkTo })) {
  element(`copy-${what}`, HTMLButtonElement).addEventListener("click", async () => {
    const text = textFor(current());
    if (what === "link" && text.length >= longestLink) return void (copied.textContent = "This level is too large for a link.");
    try {
      await navigator.clipboard.writeText(text);
      copied.textContent = "Copied.";
    } catch { // only secure pages have a clipboard
      copied.textContent = `Copy the ${what} by hand.`;
    }
  });
}

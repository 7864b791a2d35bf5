// The page's state is its fields. The server solves and draws; no rule is known here.

import { onPaint, showFault, showPicture } from "./board.js";
import { locate, paint } from "./cells.js";
import { element, make } from "./dom.js";
import * as player from "./player.js";
import { examples, randomGrid, ruleSets } from "./puzzles.js";

/** @typedef {{detail: string, row?: number, col?: number}} Problem */

const puzzle = element("puzzle", HTMLSelectElement);
const rules = element("rules", HTMLSelectElement);
const example = element("example", HTMLSelectElement);
const grid = element("grid", HTMLTextAreaElement);
const options = element("options", HTMLTextAreaElement);
const curl = element("curl", HTMLTextAreaElement);
const brushes = element("brushes", HTMLFieldSetElement);
const error = element("error", HTMLDivElement);

/** @returns {import("./puzzles.js").RuleSet} */
const ruleSet = () => /** @type {import("./puzzles.js").RuleSet} */ (ruleSets.get(rules.value));

/**
 * @param {string} rulesName
 * @param {string} gridText
 * @param {string} optionsText
 */
function setState(rulesName, gridText, optionsText) {
  puzzle.value = ruleSets.get(rulesName)?.puzzle ?? "ladder";
  const names = [...ruleSets].filter(([, set]) => set.puzzle === puzzle.value).map(([name]) => name);
  rules.replaceChildren(...names.map((name) => new Option(name, name, false, name === rulesName)));
  grid.value = gridText;
  options.value = optionsText;
  example.value = "";
  showBrushes();
  void solve();
}

/** @param {number} index */
function loadExample(index) {
  const chosen = examples[index];
  if (!chosen) return;
  setState(chosen.rules, chosen.rows.join("\n"), chosen.options ? JSON.stringify(chosen.options) : "");
  example.value = String(index);
}

function loadLink() {
  const state = new URLSearchParams(location.hash.slice(1));
  if (state.has("grid")) setState(state.get("rules") ?? "", state.get("grid") ?? "", state.get("options") ?? "");
  else loadExample(0);
}

function saveLink() {
  const state = new URLSearchParams({ rules: rules.value, grid: grid.value });
  if (options.value) state.set("options", options.value);
  history.replaceState(null, "", `#${state}`);
}

/** @returns {{costs?: object} | undefined} the other fields, if they are a JSON object */
function otherFields() {
  try {
    const fields = JSON.parse(options.value.trim() || "{}");
    return fields?.constructor === Object ? fields : undefined;
  } catch {
    return undefined;
  }
}

function showBrushes() {
  const costs = otherFields()?.costs;
  const symbols = costs ? [...new Set(["#", ...Object.keys(costs)])].map((symbol) => [symbol, ""]) : ruleSet().brushes;
  brushes.replaceChildren(make("legend", "Paint with"), ...symbols.map(([symbol = "", name = ""], i) => {
    const radio = Object.assign(make("input"), { type: "radio", name: "brush", value: symbol, checked: i === 0 });
    return make("label", radio, make("kbd", symbol), name);
  }));
  element("about", HTMLParagraphElement).textContent = ruleSet().about;
}

/** @param {string} word */
const shellQuote = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/** @returns {Promise<string | Problem>} the picture, or why there is none */
async function fetchPicture() {
  const fields = otherFields();
  if (!fields) return { detail: "The other fields must be one JSON object." };
  const url = new URL(`solve/${puzzle.value}`, location.href).href;
  const body = JSON.stringify({ grid: grid.value.trimEnd().split("\n"), rules: rules.value, ...fields });
  curl.value = `curl -d ${shellQuote(body)} ${shellQuote(url)}`;
  try {
    const response = await fetch(`${url}?format=svg`, { method: "POST", body });
    return await (response.ok ? response.text() : response.json());
  } catch {
    return { detail: "The server did not answer." };
  }
}

let solving = false;
let edited = false;
let linkTimer = 0;

/** Keeps one request in flight, and follows it with another if edits came meanwhile. */
async function solve() {
  clearTimeout(linkTimer);
  linkTimer = setTimeout(saveLink, 300); // browsers limit how often the address may change
  edited = true;
  if (solving) return;
  for (solving = true; edited; ) {
    edited = false;
    show(await fetchPicture());
  }
  solving = false;
}

/** @param {string | Problem} answer */
function show(answer) {
  const solved = typeof answer === "string";
  error.hidden = solved;
  grid.ariaInvalid = String(!solved && answer.row !== undefined);
  if (solved) {
    const picture = showPicture(answer);
    player.load(picture);
    element("status", HTMLParagraphElement).textContent = picture.querySelector("title")?.textContent ?? "";
    return;
  }
  const { detail, row, col } = answer;
  element("error-detail", HTMLParagraphElement).textContent = detail;
  element("error-place", HTMLPreElement).replaceChildren(...(row === undefined ? [] : quoteRow(row, col)));
  showFault(row === undefined || col === undefined ? undefined : { row, col });
}

/**
 * @param {number} row
 * @param {number | undefined} col
 * @returns {(Node | string)[]} the text around a cell, with the cell marked
 */
function quoteRow(row, col) {
  const text = grid.value;
  const place = locate(text, { row, col: col ?? 0 });
  if (!place) return [];
  const context = 20;
  const after = text.slice(place.at + 1, Math.min(place.to, place.at + context));
  const before = text.slice(Math.max(place.from, place.at - context), place.at);
  return col === undefined ? [text.charAt(place.at), after] : [before, make("mark", text.charAt(place.at)), after];
}

/**
 * @param {string} text
 * @param {string} what
 */
async function copy(text, what) {
  const note = element("copied", HTMLSpanElement);
  try {
    await navigator.clipboard.writeText(text);
    note.textContent = `Copied the ${what}.`;
  } catch { // only secure pages have a clipboard
    note.textContent = `Copy the ${what} by hand.`;
  }
}

/** @param {string} id */
function sizeIn(id) {
  const field = element(id, HTMLInputElement);
  return Math.max(Number(field.min), Math.min(Number(field.max), Math.round(field.valueAsNumber) || 0));
}

onPaint((cell, typed) => {
  const symbol = typed ?? brushes.querySelector("input:checked")?.getAttribute("value") ?? "";
  const painted = paint(grid.value, cell, symbol, puzzle.value === "ladder" && /[ST]/i.test(symbol));
  if (painted === grid.value) return;
  grid.value = painted;
  void solve();
});
puzzle.addEventListener("change", () => loadExample(examples.findIndex((e) => ruleSets.get(e.rules)?.puzzle === puzzle.value)));
rules.addEventListener("change", () => setState(rules.value, grid.value, options.value));
example.addEventListener("change", () => loadExample(parseInt(example.value)));
grid.addEventListener("input", solve);
options.addEventListener("input", () => {
  showBrushes();
  void solve();
});
element("random", HTMLButtonElement).addEventListener("click", () => {
  setState(rules.value, randomGrid(ruleSet(), sizeIn("rows"), sizeIn("cols")), "");
});
element("copy-curl", HTMLButtonElement).addEventListener("click", () => copy(curl.value, "command"));
element("copy-link", HTMLButtonElement).addEventListener("click", () => {
  saveLink();
  void copy(location.href, "link");
});
addEventListener("hashchange", loadLink);

example.append(new Option("Your own grid", ""), ...examples.map(({ name }, i) => new Option(name, String(i))));
loadLink();

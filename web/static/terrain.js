// The forms for a map's prices: its terrain, its turns and its diagonal steps.

import { element, make } from "./dom.js";
import { fill, keepRows, newInput, removeButton, section } from "./forms.js";
import { gridOf, mostSymbols, symbolsOf } from "./grid.js";
import { change, current, onChange } from "./history.js";
import { fieldsOf, jobOf, tableOf, withFields } from "./level.js";
import { onNewSymbol, removeSymbol } from "./symbols.js";

/** @typedef {import("./level.js").Level} Level */

const separate = element("separate", HTMLInputElement);
const quarter = element("turn", HTMLInputElement);
const turns = ["left", "right", "back"].map((name) => element(`turn-${name}`, HTMLInputElement));
const diagonal = element("diagonal", HTMLSelectElement);
const corners = element("corners", HTMLSelectElement);

const kinds = { open: "open", wall: "wall", right: "one-way →", left: "one-way ←", up: "one-way ↑", down: "one-way ↓" };
/** @type {Record<string, string>} */
const opposites = { right: "left", left: "right", up: "down", down: "up" };

/**
 * @param {Level} level
 * @returns {Map<string, unknown>} its table or, with none, one that means the same
 */
function tableFor(level) {
  const table = tableOf(level);
  if (table) return new Map(Object.entries(table));
  const symbols = symbolsOf(gridOf(level.grid));
  if (symbols.length > mostSymbols) return new Map(Object.entries({ ".": 1, other: "value" }));
  return new Map(symbols.flatMap((symbol) => (symbol === "." || Number(symbol) > 0 ? [[symbol, Number(symbol) || 1]] : [])));
}

/**
 * @param {string} kind
 * @param {number} price
 * @returns {unknown} for a one-way cell, prices that forbid entering against its arrow and leaving but along it
 */
function groundOf(kind, price) {
  const enter = Object.fromEntries(Object.keys(opposites).filter((heading) => heading !== opposites[kind]).map((heading) => [heading, price]));
  return { open: price, wall: "wall" }[kind] ?? { enter, leave: { [kind]: 0 } };
}

/**
 * @param {string} symbol
 * @param {unknown} ground
 * @param {unknown} [gesture]
 */
function setGround(symbol, ground, gesture) {
  change(withFields(current(), { terrain: Object.fromEntries(tableFor(current()).set(symbol, ground)) }), gesture);
}

/**
 * @param {string} symbol
 * @returns {HTMLDivElement}
 */
function newRow(symbol) {
  const kind = make("select", ...Object.entries(kinds).map(([value, name]) => new Option(name, value)), new Option("as in the JSON", "other"));
  const price = newInput(`Price of ${symbol}`, { placeholder: "price" });
  kind.ariaLabel = `Kind of ${symbol}`;
  kind.lastElementChild?.setAttribute("hidden", "");
  kind.addEventListener("change", () => setGround(symbol, groundOf(kind.value, price.value ? price.valueAsNumber : 1)));
  price.addEventListener("input", () => price.value && setGround(symbol, groundOf(kind.value, price.valueAsNumber), price));
  const row = make("div", make("kbd", symbol), kind, price, removeButton(symbol, () => removeSymbol("terrain", tableFor(current()), symbol)));
  row.dataset.symbol = symbol;
  return row;
}

/** @param {Level} level */
function showTerrain(level) {
  const table = tableFor(level);
  const unlisted = table.has("other") ? [] : symbolsOf(gridOf(level.grid)).filter((symbol) => symbol !== "#" && symbol !== "inf");
  const symbols = [...new Set([...table.keys(), ...unlisted])].slice(0, mostSymbols).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  keepRows(element("terrain", HTMLDivElement), symbols, newRow).forEach(({ children: [, kind, input] }, i) => {
    if (!(kind instanceof HTMLSelectElement && input instanceof HTMLInputElement)) return;
    const ground = table.get(symbols[i] ?? "");
    const price = Object.values(Object(Object(ground).enter))[0] ?? Object(ground).enter ?? ground;
    const fits = (/** @type {string} */ name) => JSON.stringify(groundOf(name, price)) === JSON.stringify(ground);
    kind.value = ground === undefined ? "open" : ["wall", ...Object.keys(kinds)].find((name) => (name === "wall" || typeof price === "number") && fits(name)) ?? "other";
    input.disabled = kind.value === "wall" || kind.value === "other";
    input.ariaInvalid = String(ground === undefined);
    fill(input, price);
  });
}

/** @param {Level} level */
function showSteps(level) {
  const fields = fieldsOf(level);
  separate.checked = typeof (fields.turn ?? 0) === "object";
  separate.disabled = Boolean(fields.diagonal) && !separate.checked;
  element("steps", HTMLDetailsElement).classList.toggle("separate", separate.checked);
  fill(quarter, fields.turn ?? 0);
  for (const input of turns) fill(input, Object(fields.turn)[input.name]);
  const factor = JSON.stringify(fields.diagonal ?? false);
  if (![...diagonal.options].some(({ value }) => value === factor)) diagonal.append(new Option(`cost ×${factor}`, factor));
  diagonal.value = factor;
  corners.value = String(fields.corners ?? "avoid").toLowerCase();
  corners.disabled = !fields.diagonal;
}

const isMap = (/** @type {Level} */ level) => level.rules === "terrain";
section("ground", isMap, (level) => isMap(level) && (tableOf(level) || jobOf(level) === "route"));
section("steps", isMap, (level) => fieldsOf(level).turn || fieldsOf(level).diagonal);
onChange((level) => {
  if (!isMap(level)) return;
  showTerrain(level);
  showSteps(level);
});

quarter.addEventListener("input", () => change(withFields(current(), { turn: quarter.valueAsNumber || undefined }), quarter));
for (const input of turns) {
  input.addEventListener("input", () => {
    const turn = Object.fromEntries(turns.filter(({ value }) => value).map(({ name, valueAsNumber }) => [name, valueAsNumber]));
    change(withFields(current(), { turn }), input);
  });
}
separate.addEventListener("change", () => {
  const price = (separate.checked ? quarter : turns[0])?.valueAsNumber || 0;
  change(withFields(current(), { turn: separate.checked ? { left: price, right: price, back: 2 * price } : price }));
});
diagonal.addEventListener("change", () => {
  const level = withFields(current(), { diagonal: JSON.parse(diagonal.value) || undefined, ...(separate.checked && { turn: turns[0]?.valueAsNumber || 0 }) });
  // Corners and diagonal headings go with the steps.
  change(fieldsOf(level).diagonal ? level : withFields({ ...level, options: level.options.replaceAll(/"heading":"(up|down)-\w+"/g, '"heading":"$1"') }, { corners: undefined }));
});
corners.addEventListener("change", () => change(withFields(current(), { corners: corners.value === "avoid" ? undefined : corners.value })));
onNewSymbol("terrain", (symbol) => tableFor(current()).has(symbol) || setGround(symbol, 1));

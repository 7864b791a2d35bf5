// The form for a map's terrain and turn prices.

import { element, make } from "./dom.js";
import { canonical, parseGrid } from "./grid.js";
import { change, current, onChange } from "./history.js";
import { fieldsOf, tableOf, wallTest, withFields } from "./level.js";

/** @typedef {import("./level.js").Level} Level */

const form = element("prices", HTMLFieldSetElement);
const list = element("terrain", HTMLDivElement);
const separate = element("separate", HTMLInputElement);
const quarter = element("turn", HTMLInputElement);
const turns = ["left", "right", "back"].map((name) => element(`turn-${name}`, HTMLInputElement));

const kinds = { open: "open", wall: "wall", right: "one-way →", left: "one-way ←", up: "one-way ↑", down: "one-way ↓" };
const mostSymbols = 256;

/**
 * @param {Level} level
 * @returns {Map<string, unknown>} the ground of each symbol, with what holds by default spelt out
 */
function terrainOf(level) {
  const table = tableOf(level);
  const grid = parseGrid(level.grid);
  const isWall = wallTest(level);
  const byDefault = (/** @type {string} */ symbol) => {
    if (isWall(symbol)) return "wall";
    if (table) return undefined;
    return symbol === "." || (grid.hasHeader && "GS".includes(symbol)) ? 1 : Math.max(0, Number(symbol)) || undefined;
  };
  const symbols = new Set();
  for (const row of grid.rows) for (const symbol of row) if (symbols.size < mostSymbols) symbols.add(symbol);
  return new Map([...[...symbols].sort().map((symbol) => /** @type {const} */ ([symbol, byDefault(symbol)])), ...Object.entries(table ?? {})]);
}

/**
 * @param {string} kind
 * @param {number} price
 * @returns {unknown}
 */
const groundOf = (kind, price) => ({ open: price, wall: "wall" })[kind] ?? { enter: price, leave: { [kind]: 0 } };

/**
 * @param {string} symbol
 * @param {unknown} ground
 * @param {unknown} [gesture]
 */
function setGround(symbol, ground, gesture) {
  change(withFields(current(), { terrain: Object.fromEntries(terrainOf(current()).set(symbol, ground)) }), gesture);
}

/**
 * @param {string} symbol
 * @returns {HTMLDivElement}
 */
function newRow(symbol) {
  const kind = make("select", ...Object.entries(kinds).map(([value, name]) => new Option(name, value)), new Option("as in the JSON", "other"));
  const price = Object.assign(make("input"), { type: "number", min: "0", max: "1000000", placeholder: "price" });
  kind.ariaLabel = `Kind of ${symbol}`;
  price.ariaLabel = `Price of ${symbol}`;
  kind.lastElementChild?.setAttribute("hidden", "");
  kind.addEventListener("change", () => setGround(symbol, groundOf(kind.value, price.value ? price.valueAsNumber : 1)));
  price.addEventListener("input", () => price.value && setGround(symbol, groundOf(kind.value, price.valueAsNumber), price));
  const row = make("div", make("kbd", symbol), kind, price);
  row.dataset.symbol = symbol;
  return row;
}

/**
 * @param {HTMLInputElement} input
 * @param {unknown} value
 */
function fill(input, value) {
  const text = typeof value === "number" ? String(value) : "";
  if (input.value !== text && (input.value || input !== document.activeElement)) input.value = text;
}

/** @param {Level} level */
function showTerrain(level) {
  const terrain = [...terrainOf(level)].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  const shown = [...list.children].map((row) => row.getAttribute("data-symbol"));
  if (String(shown) !== String(terrain.map(([symbol]) => symbol))) list.replaceChildren(...terrain.map(([symbol]) => newRow(symbol)));
  terrain.forEach(([, ground], i) => {
    const [, kind, input] = list.children[i]?.children ?? [];
    if (!(kind instanceof HTMLSelectElement && input instanceof HTMLInputElement)) return;
    const price = Object(ground).enter ?? ground;
    const fits = (/** @type {string} */ name) => JSON.stringify(groundOf(name, price)) === JSON.stringify(ground);
    kind.value = ground === undefined ? "open" : ["wall", ...Object.keys(kinds)].find((name) => (name === "wall" || typeof price === "number") && fits(name)) ?? "other";
    input.disabled = kind.value === "wall" || kind.value === "other";
    input.ariaInvalid = String(ground === undefined);
    fill(input, price);
  });
}

onChange((level) => {
  form.hidden = level.rules !== "terrain";
  if (form.hidden) return;
  showTerrain(level);
  const turn = fieldsOf(level).turn ?? 0;
  separate.checked = typeof turn === "object";
  form.classList.toggle("separate", separate.checked);
  fill(quarter, turn);
  for (const input of turns) fill(input, Object(turn)[input.name]);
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
element("add-symbol", HTMLButtonElement).addEventListener("click", () => {
  const input = element("new-symbol", HTMLInputElement);
  const symbol = canonical(input.value.trim());
  if (symbol && terrainOf(current()).get(symbol) === undefined) setGround(symbol, 1);
  input.value = "";
});

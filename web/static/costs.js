// The form for a cost table under the steer rules.

import { element, make } from "./dom.js";
import { fill, keepRows, newInput, removeButton, section, valueIn } from "./forms.js";
import { gridOf, mostSymbols, symbolsOf } from "./grid.js";
import { change, current, onChange } from "./history.js";
import { tableOf, withFields } from "./level.js";
import { onNewSymbol, removeSymbol } from "./symbols.js";

/** The steer rules' own prices, as a table that can be changed. */
const usual = { A: { straight: 0, left: 1, right: 1 }, B: { straight: 1, left: 0, right: 1 }, C: { straight: 1, left: 1, right: 0 } };

/** @returns {Map<string, unknown>} */
const table = () => new Map(Object.entries(tableOf(current()) ?? usual));

/**
 * @param {string} symbol
 * @param {object} prices
 * @param {unknown} [gesture]
 */
function setPrices(symbol, prices, gesture) {
  change(withFields(current(), { costs: Object.fromEntries(table().set(symbol, prices)) }), gesture);
}

/**
 * @param {string} symbol
 * @returns {HTMLDivElement}
 */
function newRow(symbol) {
  const inputs = ["straight", "left", "right", "back"].map((name) => {
    const input = newInput(`Price of going ${name} in ${symbol}`, { name, step: "1", placeholder: "never" });
    input.addEventListener("input", () => setPrices(symbol, { ...Object(table().get(symbol)), [name]: valueIn(input) }, input));
    return input;
  });
  const row = make("div", make("kbd", symbol), ...inputs, removeButton(symbol, () => removeSymbol("costs", table(), symbol)));
  row.dataset.symbol = symbol;
  return row;
}

section("table", (level) => level.rules === "steer", (level) => level.rules === "steer" && tableOf(level));
onChange((level) => {
  if (level.rules !== "steer") return;
  const prices = table();
  const unlisted = level.isRaw ? [] : symbolsOf(gridOf(level.grid)).filter((symbol) => symbol !== "#");
  const symbols = [...new Set([...prices.keys(), ...unlisted])].slice(0, mostSymbols).sort();
  keepRows(element("costs", HTMLDivElement), symbols, newRow).forEach((row, i) => {
    for (const input of row.querySelectorAll("input")) fill(input, Object(prices.get(symbols[i] ?? ""))[input.name]);
  });
});
onNewSymbol("costs", (symbol) => table().has(symbol) || setPrices(symbol, { straight: 1, left: 1, right: 1 }));

// Adding a symbol to a level's table, and removing one.

import { element } from "./dom.js";
import { replaced } from "./grid.js";
import { change, current } from "./history.js";
import { floorOf, withFields } from "./level.js";

/**
 * @param {"terrain" | "costs"} name
 * @param {Map<string, unknown>} table
 * @param {string} symbol whose cells become floor
 */
export function removeSymbol(name, table, symbol) {
  table.delete(symbol);
  const level = withFields(current(), { [name]: Object.fromEntries(table) });
  change(level.isRaw ? level : { ...level, grid: replaced(level.grid, symbol, floorOf(level)) });
}

/**
 * @param {"terrain" | "costs"} name
 * @param {(symbol: string) => void} add
 */
export function onNewSymbol(name, add) {
  const form = element(`new-${name}`, HTMLFormElement);
  const input = element(`new-${name}-symbol`, HTMLInputElement);
  input.addEventListener("input", () => input.setCustomValidity(""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim();
    const isNumber = name === "terrain" && /^-?\d{1,15}(\.\d+)?$/.test(text);
    if (isNumber || /^(?![,;"])[!-~]$/.test(text)) {
      add(isNumber ? String(Number(text)) : text);
      input.value = "";
    } else {
      input.setCustomValidity(`A symbol is one character, such as ~${name === "terrain" ? ", or a number" : ""}. It cannot be a comma, semicolon or quote.`);
      input.reportValidity();
    }
  });
}

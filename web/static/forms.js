// What the side panel's forms are made of.

import { element, make } from "./dom.js";
import { change, current, onChange } from "./history.js";
import { fieldsOf, listOf, withFields } from "./level.js";

/**
 * @typedef {import("./level.js").Level} Level
 * @typedef {import("./level.js").Fields} Fields
 */

/**
 * @param {HTMLInputElement} input
 * @returns {boolean | number | string | undefined} none for an empty number, or no tick
 */
export function valueIn(input) {
  if (input.type === "checkbox") return input.checked || undefined;
  if (input.type === "number") return input.value ? input.valueAsNumber : undefined;
  return input.value;
}

/**
 * Leaves alone what is being typed: 00 is on its way to 200, and nothing on its way to a number.
 * @param {HTMLInputElement} input
 * @param {unknown} value
 */
export function fill(input, value) {
  if (input.type === "checkbox") input.checked = value === true;
  else if (valueIn(input) !== value && (input.value || input !== document.activeElement)) {
    input.value = typeof value === (input.type === "number" ? "number" : "string") ? String(value) : "";
  }
}

/**
 * @param {string} label
 * @param {Partial<HTMLInputElement>} properties
 * @returns {HTMLInputElement} which is for a number from 0, unless they say otherwise
 */
export function newInput(label, properties) {
  const input = Object.assign(make("input"), { ariaLabel: label, title: label });
  if (!properties.type) Object.assign(input, { type: "number", min: "0", step: "any" });
  Object.assign(input, properties);
  return input;
}

/**
 * @param {string} what
 * @param {() => void} remove
 * @returns {HTMLButtonElement}
 */
export const removeButton = (what, remove) =>
  Object.assign(make("button", "×"), { type: "button", className: "remove", ariaLabel: `Remove ${what}`, title: `Remove ${what}`, onclick: remove });

/**
 * Ties the input that has a field's name as its id to that field.
 * @param {keyof Fields} name
 */
export function bind(name) {
  const input = element(name, HTMLInputElement);
  onChange((level) => fill(input, fieldsOf(level)[name]));
  input.addEventListener("input", () => change(withFields(current(), { [name]: valueIn(input) }), input.type === "checkbox" ? undefined : input));
}

/**
 * A section opens when a level begins to use it and folds when one stops, and is otherwise as the user left it.
 * @param {string} id
 * @param {(level: Level) => boolean} applies
 * @param {(level: Level) => unknown} isUsed
 */
export function section(id, applies, isUsed) {
  const details = element(id, HTMLDetailsElement);
  let wasUsed = false;
  onChange((level) => {
    details.hidden = !applies(level);
    if (wasUsed !== (wasUsed = Boolean(isUsed(level))) && !details.contains(document.activeElement)) details.open = wasUsed;
  });
}

/**
 * Makes new rows only when their keys change, so that typing keeps its place.
 * @param {HTMLElement} list
 * @param {string[]} keys
 * @param {(key: string, index: number) => HTMLElement} newRow
 * @returns {Element[]}
 */
export function keepRows(list, keys, newRow) {
  if (list.dataset.keys !== (list.dataset.keys = JSON.stringify(keys))) list.replaceChildren(...keys.map(newRow));
  return [...list.children];
}

const mostItems = 100; // the rest are in the JSON

/**
 * Lists the items of a field, each with some inputs and a way to remove it.
 * @param {"goals" | "starts" | "walkers" | "closed" | "others"} name also the list's id
 * @param {(item: any) => string} titleOf
 * @param {Record<string, Partial<HTMLInputElement>>} inputs by the member that each edits
 */
export function listField(name, titleOf, inputs = {}) {
  const list = element(name, HTMLDivElement);
  const items = () => listOf(/** @type {Record<string, unknown>[] | undefined} */ (fieldsOf(current())[name]));
  const mayBeEmpty = name === "walkers";
  /** @type {(changed: object[], gesture?: unknown) => void} */
  const set = (changed, gesture) => change(withFields(current(), { [name]: changed.length > 0 || mayBeEmpty ? changed : undefined }), gesture);
  /** @type {(title: string, index: number) => HTMLElement} */
  const newRow = (title, index) => make("div", make("span", title), ...Object.entries(inputs).map(([member, properties]) => {
    const input = newInput(`${member} of ${title}`, { name: member, ...properties });
    input.addEventListener("input", () => set(items().with(index, { ...items()[index], [member]: valueIn(input) }), input));
    return input;
  }), removeButton(title, () => set(items().toSpliced(index, 1))));

  onChange(() => {
    const shown = items().slice(0, mostItems);
    list.parentElement?.toggleAttribute("hidden", shown.length === 0);
    keepRows(list, shown.map(titleOf), newRow).forEach((row, i) => {
      for (const input of row.querySelectorAll("input")) fill(input, shown[i]?.[input.name]);
    });
  });
}

/**
 * @param {import("./level.js").End | undefined} end
 * @returns {string}
 */
export const placeName = (end) => (end?.mark === undefined ? `${end?.row}, ${end?.col}` : `each ${end.mark}`);

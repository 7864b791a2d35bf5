// The choice of what a click on the board does. Ends and doors have a row of their own, so
// no number of grounds can crowd them out.

import { element, make } from "./dom.js";
import { onChange } from "./history.js";
import { brushesOf, jobOf } from "./level.js";

/** @typedef {[value: string, key: string, name: string]} Choice */

const places = element("places", HTMLFieldSetElement);
const grounds = element("grounds", HTMLFieldSetElement);
const mostButtons = 7; // any more grounds are in a menu

let chosen = "";
let listed = "";

/** @returns {string} a symbol, or else start, goal, more, door, patrol or pan */
export const brush = () => chosen;

/**
 * @param {import("./level.js").Level} level
 * @returns {Choice[]}
 */
function placesOf(level) {
  /** @type {Record<string, Choice>} */
  const all = {
    start: ["start", "S", "start"], goal: ["goal", "T", "goal"], door: ["door", "▣", "door"], patrol: ["patrol", "↔", "patrol"], pan: ["pan", "✥", "pan"],
    route: ["more", "+T", "add a goal"], reach: ["more", "+S", "add a start"], fleet: ["more", "+●", "drag a new walker"],
  };
  const names = { route: "start goal route door patrol pan", reach: "start reach pan", fleet: "fleet door patrol pan" }[jobOf(level)];
  return (level.rules === "terrain" ? names : "start goal pan").split(" ").flatMap((name) => (all[name] ? [all[name]] : []));
}

/**
 * @param {Choice} choice
 * @returns {HTMLLabelElement}
 */
function button([value, key, name]) {
  const radio = Object.assign(make("input"), { type: "radio", name: "brush", value, checked: value === chosen });
  radio.addEventListener("change", () => choose(value));
  return Object.assign(make("label", radio, make("kbd", key.replace(/^ $/, "␣")), make("span", name)), { title: name });
}

/** @param {string} value */
function choose(value) {
  chosen = value;
  for (const radio of document.getElementsByName("brush")) if (radio instanceof HTMLInputElement) radio.checked = radio.value === value;
  const menu = grounds.querySelector("select");
  if (menu) menu.selectedIndex = Math.max(0, [...menu.options].findIndex((option) => option.value === value));
}

onChange((level) => {
  const ends = placesOf(level);
  const symbols = brushesOf(level).map(([symbol, name]) => /** @type {Choice} */ ([symbol, symbol, name]));
  if (listed === (listed = JSON.stringify([ends, symbols]))) return;
  const rest = symbols.length > mostButtons ? symbols.splice(mostButtons - 2) : [];
  const menu = make("select", new Option(`${rest.length} more…`, "pan"), ...rest.slice(0, 1000).map(([value, key, name]) => new Option(`${key} ${name}`, value)));
  menu.ariaLabel = "More kinds of ground";
  menu.addEventListener("change", () => choose(menu.value));
  places.replaceChildren(make("legend", "Place"), ...ends.map(button));
  grounds.replaceChildren(make("legend", "Paint with"), ...symbols.map(button), ...(rest.length > 0 ? [menu] : []));
  choose([...symbols, ...rest, ...ends].some(([value]) => value === chosen) ? chosen : symbols[0]?.[0] ?? "pan");
});

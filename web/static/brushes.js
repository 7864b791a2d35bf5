// The choice of what a click on the board does.

import { element, make } from "./dom.js";
import { onChange } from "./history.js";
import { brushesOf } from "./level.js";

const brushes = element("brushes", HTMLFieldSetElement);

/** @returns {string} a symbol, or else "start", "goal" or "pan" */
export const brush = () => brushes.querySelector("input:checked")?.getAttribute("value") ?? "";

let listed = "";

onChange((level) => {
  const choices = [
    ...brushesOf(level).map(([symbol, name]) => [symbol, symbol, name]),
    ["start", "S", "start"], ["goal", "T", "goal"], ["pan", "✥", "pan"],
  ];
  if (listed === (listed = JSON.stringify(choices))) return;
  const chosen = choices.find(([value]) => value === brush()) ?? choices[0];
  brushes.replaceChildren(make("legend", "Paint with"), ...choices.map((choice) => {
    const [value = "", key = "", name = ""] = choice;
    const radio = Object.assign(make("input"), { type: "radio", name: "brush", value, checked: choice === chosen });
    return make("label", radio, make("kbd", key), make("span", name));
  }));
});

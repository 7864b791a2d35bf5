// Opening a file, or pasted text, as a level; and saving the picture. The server does the reading.

import { element, make } from "./dom.js";
import { handlesOf } from "./ends.js";
import { withEnds, withoutPlaces } from "./fresh.js";
import { gridOf, symbolAt, symbolsOf } from "./grid.js";
import { amend, change, current, onChange } from "./history.js";
import { jobOf, ruleSetOf, tableOf, wallTest } from "./level.js";
import { pictureFile } from "./picture.js";
import { rulesOf } from "./rules.js";
import { read, readingOf, withReading } from "./server.js";

/**
 * @typedef {import("./level.js").Level} Level
 * @typedef {import("./server.js").Reading} Reading
 */

const chooser = element("file", HTMLInputElement);
const caseChoice = element("case", HTMLInputElement);
const report = element("report", HTMLParagraphElement);

/** @type {{content: BodyInit, puzzle: string} | undefined} a file of several cases, all of one puzzle */
let opened;
let asked = 0; // so that only the last of several readings counts

/**
 * @param {Level} level
 * @param {Reading} reading
 * @returns {boolean} whether the level has a table with every symbol of the grid
 */
function pricesFit(level, { grid = [], terrain = {} }) {
  const table = tableOf(level);
  return Boolean(table && grid.length > 0 &&
    (table.other || symbolsOf(gridOf(grid.join("\n"))).every((symbol) => ["#", "inf"].includes(symbol) || symbol in table || symbol in terrain)));
}

/**
 * @param {BodyInit} content
 * @param {boolean} prefersOwn whether to try the level's puzzle first, though it has no table
 * @returns {Promise<Reading | import("./server.js").Problem>}
 */
async function readAny(content, prefersOwn) {
  const level = current();
  const [own, guessed] = await Promise.all([(prefersOwn || tableOf(level)) && read(content, readingOf(level)), read(content, {})]);
  if (!own || !("grid" in own)) return guessed;
  const isOtherPuzzle = "puzzle" in guessed && ![ruleSetOf(level).puzzle, "map"].includes(guessed.puzzle);
  const fits = tableOf(level) ? pricesFit(level, own) && !(isOtherPuzzle && tableOf(level)?.other) : !isOtherPuzzle;
  return fits ? { ...own, puzzle: ruleSetOf(level).puzzle } : guessed;
}

/**
 * @param {Reading} reading
 * @param {boolean} keepsEnds if they still fit
 * @returns {{level: Level, news: string}} which keeps the rules and prices in force, if they suit the grid
 */
function levelFrom(reading, keepsEnds) {
  const old = current();
  const isSamePuzzle = reading.puzzle === ruleSetOf(old).puzzle;
  const keepsPrices = isSamePuzzle && (keepsEnds || !tableOf(old) || pricesFit(old, reading));
  let level = withReading({ ...old, rules: isSamePuzzle ? old.rules : rulesOf(reading.puzzle)[0] ?? "", options: keepsPrices ? old.options : "" }, reading);
  const isWall = wallTest(level);
  const handles = handlesOf(level);
  const endsFit = handles.length > 0 && handles.every(({ cell }) => !isWall(symbolAt(gridOf(level.grid), cell) ?? "#"));
  if (!keepsEnds || !endsFit) level = reading.puzzle === "map" ? withEnds(withoutPlaces(level), jobOf(level)) : withoutPlaces(level);
  const cases = reading.cases > 1 ? `The file has ${reading.cases} cases.` : "The file has one grid.";
  return { level, news: tableOf(old) ? `${cases} Your prices were ${keepsPrices ? "kept" : "dropped, as they do not fit it"}.` : cases };
}

/**
 * @param {string} news
 * @param {boolean} isFault
 */
function tell(news, isFault) {
  report.textContent = news;
  report.classList.toggle("fault", isFault);
  report.scrollIntoView({ block: "nearest" });
}

/**
 * @param {BodyInit} content
 * @param {Reading} reading
 */
function offerCases(content, { cases, puzzle }) {
  opened = cases > 1 ? { content, puzzle } : undefined;
  Object.assign(caseChoice, { value: "1", max: String(cases) }).parentElement?.toggleAttribute("hidden", !opened);
}

/** @param {Reading | import("./server.js").Problem} reading */
function open(reading) {
  if (!("puzzle" in reading)) return tell(`Not opened: ${reading.detail}.`, true);
  if (reading.error) return tell(`The file has ${reading.cases} cases. This one was not opened: ${reading.error.detail}.`, true);
  const { level, news } = levelFrom(reading, false);
  change(level);
  tell(news, false);
}

/**
 * Pasted text is already the level's grid. If it cannot be read, it stays, and the answer gives the cause.
 * @param {string} text
 */
export async function openPasted(text) {
  const pasted = current();
  const reading = await readAny(text, true);
  if (current().grid !== text || !("puzzle" in reading)) return;
  offerCases(text, reading);
  if (reading.error) return open(reading);
  const { level, news } = levelFrom(reading, reading.puzzle === ruleSetOf(pasted).puzzle);
  amend(level);
  if (reading.cases > 1 || level.rules !== pasted.rules) tell(news, false);
}

element("open", HTMLButtonElement).addEventListener("click", () => chooser.click());
chooser.addEventListener("change", async () => {
  const [file, turn] = [chooser.files?.[0], ++asked];
  if (!file) return;
  const content = await file.arrayBuffer();
  chooser.value = "";
  const reading = await readAny(content, false);
  if (turn !== asked) return;
  if ("puzzle" in reading) offerCases(content, reading);
  open(reading);
});
caseChoice.addEventListener("input", async () => {
  const turn = ++asked;
  if (!opened || !caseChoice.value || !caseChoice.checkValidity()) return;
  const reading = await read(opened.content, { puzzle: opened.puzzle, case: caseChoice.value });
  if (turn === asked) open(reading);
});
onChange(() => (report.textContent = ""));

element("save", HTMLButtonElement).addEventListener("click", () => {
  if (!pictureFile()) return;
  const href = URL.createObjectURL(new Blob([pictureFile()], { type: "image/svg+xml" }));
  Object.assign(make("a"), { href, download: `${ruleSetOf(current()).puzzle}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
});

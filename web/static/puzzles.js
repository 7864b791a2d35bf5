/**
 * @typedef {object} RuleSet
 * @property {string} puzzle
 * @property {string} about
 * @property {[symbol: string, name: string][]} brushes
 * @property {string} odds the symbols of a random grid, each as often as it should come
 */

/** @type {RuleSet["brushes"]} */
const ladderBrushes = [["*", "wall"], [".", "floor"], ["|", "ladder"], ["-", "ladder"], ["S", "start"], ["T", "goal"]];
const ladderOdds = "..............****|-";

/** @type {Map<string, RuleSet>} */
export const ruleSets = new Map([
  ["wait", {
    puzzle: "ladder",
    about: "Ladders flip every minute. Cross one that lies along your way, or wait for it.",
    brushes: ladderBrushes,
    odds: ladderOdds,
  }],
  ["step-on", {
    puzzle: "ladder",
    about: "Ladders flip every minute. One that lies across your way is floor, and nobody waits.",
    brushes: ladderBrushes,
    odds: ladderOdds,
  }],
  ["mirror", {
    puzzle: "turns",
    about: "Change as few cells as you can, so that the beam leaves at the goal.",
    brushes: [["A", "empty"], ["B", "╲"], ["C", "╱"], ["#", "wall"], [".", "fixed"], ["\\", "fixed"], ["/", "fixed"]],
    odds: "AABC",
  }],
  ["steer", {
    puzzle: "turns",
    about: "Each cell has one free move, and the others cost 1. Or bring a table of costs.",
    brushes: [["A", "straight"], ["B", "left"], ["C", "right"], ["#", "wall"]],
    odds: "ABC",
  }],
]);

/** @type {{name: string, rules: string, rows: string[], options?: object}[]} */
export const examples = [
  {
    name: "Ladders: a castle",
    rules: "wait",
    rows: [
      "S..*....*...",
      "**.*.**.|.*.",
      "...-..*.*.*.",
      ".***.**.*.-.",
      ".|...*..*.*.",
      ".*.*|*.**.**",
      "...*...-...T",
    ],
  },
  { name: "Ladders: the HDU 1180 sample", rules: "wait", rows: ["**..T", "**.*.", "..|..", ".*.*.", "S...."] },
  { name: "Ladders: where the rules differ", rules: "step-on", rows: ["S|.|", "-T-.", ".|.."] },
  {
    name: "Mirrors: a hall of mirrors",
    rules: "mirror",
    rows: ["AAAAAACBAA./", "BAAAAACAAAAB", "AAC.CACABBCB", "BAAAACABAAA/", "ABCCAAA.AB#/", "BC#BACAAAAAA", "ABAA#ACABBCA"],
  },
  { name: "Steering: an ABC431 E sample", rules: "steer", rows: ["ABCB", "CACC", "BCBA"] },
  {
    name: "Steering: a robot and a puddle",
    rules: "steer",
    rows: ["....#.......", ".##.#.###.#.", ".#....~~#.#.", ".#.##.~~....", "...#..~~.##.", "##.#.##.....", "......#..#.."],
    options: {
      costs: { ".": { straight: 1, left: 4, right: 4 }, "~": { straight: 6, left: 9, right: 9 } },
      goal: { row: 6, col: 11 },
    },
  },
];

/**
 * @param {RuleSet} ruleSet
 * @param {number} rows
 * @param {number} cols
 * @returns {string}
 */
export function randomGrid({ puzzle, odds }, rows, cols) {
  const cell = () => odds.charAt(Math.random() * odds.length);
  const text = Array.from({ length: rows }, () => Array.from({ length: cols }, cell).join("")).join("\n");
  return puzzle === "ladder" ? `S.${text.slice(2, -2)}.T` : text;
}

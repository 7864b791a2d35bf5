// What the page says about each rule set.

/**
 * @typedef {[symbol: string, name: string]} Brush
 * @typedef {object} RuleSet
 * @property {string} puzzle
 * @property {string} aim
 * @property {Brush[]} brushes unless a table names the symbols
 * @property {string} floor
 * @property {string} odds the symbols of a random grid, each as often as it should come
 */

const ladder = {
  puzzle: "ladder",
  /** @type {Brush[]} */
  brushes: [["*", "wall"], [".", "floor"], ["|", "ladder"], ["-", "ladder"]],
  floor: ".",
  odds: "..............****|-",
};

/** @type {Map<string, RuleSet>} */
export const ruleSets = new Map([
  ["wait", { ...ladder, aim: "Walk from S to T in the fewest minutes. Ladders turn every minute: cross one, or wait for it." }],
  ["step-on", { ...ladder, aim: "Walk from S to T in the fewest minutes. A ladder across your way is floor, and nobody waits." }],
  ["mirror", {
    puzzle: "turns",
    aim: "Send the beam from S to T. The cost is how many cells you change.",
    brushes: [["A", "empty"], ["B", "╲"], ["C", "╱"], ["#", "wall"], [".", "fixed"], ["\\", "fixed"], ["/", "fixed"]],
    floor: "A",
    odds: "AABC",
  }],
  ["steer", {
    puzzle: "turns",
    aim: "Steer from S to T. Each cell has one free move; the cost counts the others, or your table's prices.",
    brushes: [["A", "straight"], ["B", "left"], ["C", "right"], ["#", "wall"]],
    floor: "A",
    odds: "ABC",
  }],
  ["terrain", {
    puzzle: "map",
    aim: "Go from S to T for the least. The cost adds up the prices of ground and of turns.",
    brushes: [["#", "wall"], [".", "floor"], ["3", "slow"], ["9", "slower"]],
    floor: ".",
    odds: "...........##339",
  }],
]);

/** @type {Record<string, string | undefined>} of a map that asks for no single route */
export const aims = {
  reach: "Each cell's least cost from the nearest S. Darker is dearer.",
  fleet: "Each walker goes to the square of its colour, and no two ever meet.",
};

/**
 * @param {string} puzzle
 * @returns {string[]} its rule sets, the default first
 */
export const rulesOf = (puzzle) => [...ruleSets].filter(([, set]) => set.puzzle === puzzle).map(([name]) => name);

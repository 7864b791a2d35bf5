/** @type {{name: string, rules: string, rows: string[], options?: object}[]} */
const written = [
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
  {
    name: "Maps: mud and one-way aisles",
    rules: "terrain",
    rows: ["...#....~~..", ".#.#.##.~~#.", ".#...>>>..#.", ".####.#~~.#.", "..~~..#~~...", ".#~~.<<<.##.", "......#....."],
    options: {
      terrain: { ".": 1, "~": 6, ">": { enter: 1, leave: { right: 0 } }, "<": { enter: 1, leave: { left: 0 } } },
      turn: 2,
      start: { row: 0, col: 0, heading: "right" },
      goal: { row: 6, col: 11 },
    },
  },
  {
    name: "Maps: a grid of weights",
    rules: "terrain",
    rows: ["11639912", "29185114", "21197193", "98127189", "79119111", "34913981"],
    options: { start: { row: 0, col: 0 }, goal: { row: 5, col: 7 } },
  },
];

/** @type {{name: string, level: import("./level.js").Level}[]} */
export const examples = written.map(({ name, rules, rows, options }) => ({
  name,
  level: { rules, grid: rows.join("\n"), options: options ? JSON.stringify(options) : "" },
}));

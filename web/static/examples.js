const cave = ["....#....#..", ".##.#.##.#..", "..#...3..#..", "..#..33.....", "....#33.###.", ".####...#...", "........#..."];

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
      terrain: {
        ".": 1,
        "~": 6,
        ">": { enter: { right: 1, up: 1, down: 1 }, leave: { right: 0 } },
        "<": { enter: { left: 1, up: 1, down: 1 }, leave: { left: 0 } },
      },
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
  {
    name: "Maps: diagonals, to the nearer goal",
    rules: "terrain",
    rows: cave,
    options: { diagonal: true, corners: "cut", start: { row: 0, col: 0 }, goals: [{ row: 6, col: 10 }, { row: 0, col: 11 }] },
  },
  { name: "Maps: a movement range", rules: "terrain", rows: cave, options: { starts: [{ row: 3, col: 5 }], within: 6 } },
  {
    name: "Clocks: doors on timers",
    rules: "terrain",
    rows: ["...#...#....", "...#........", ".......#....", "...#...#....", "...#........"],
    options: {
      closed: [{ row: 2, col: 3, until: 7, every: 10 }, { row: 1, col: 7, from: 9, until: 18, every: 12 }, { row: 4, col: 7, until: 15, every: 20 }],
      start: { row: 0, col: 0 },
      goal: { row: 2, col: 11 },
    },
  },
  {
    name: "Clocks: two patrols",
    rules: "terrain",
    rows: ["###.####.###", "............", "#####.###.##"],
    options: {
      others: [{ start: { row: 1, col: 6 }, moves: "LLLLLRRRRR", repeat: true }, { start: { row: 1, col: 7 }, moves: "RRRLLL", repeat: true }],
      start: { row: 1, col: 0 },
      goal: { row: 1, col: 11 },
    },
  },
  {
    name: "Fleets: four robots in a warehouse",
    rules: "terrain",
    rows: ["..........", ".##.##.##.", "..........", ".##.##.##.", ".........."],
    options: {
      walkers: [[0, 0, 4, 9], [4, 9, 0, 0], [2, 0, 2, 9], [2, 9, 4, 1]].map(([row, col, toRow, toCol]) => ({ start: { row, col }, goal: { row: toRow, col: toCol } })),
    },
  },
];

/** @type {{name: string, level: import("./level.js").Level}[]} */
export const examples = written.map(({ name, rules, rows, options }) => ({
  name,
  level: { rules, grid: rows.join("\n"), options: options ? JSON.stringify(options) : "" },
}));

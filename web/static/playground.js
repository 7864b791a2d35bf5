// The playground. history.js holds one level, and every other module shows it or
// changes it. The server solves, judges and draws.

import "./fields.js";
import "./files.js";
import "./pointer.js";
import "./prices.js";
import { examples } from "./examples.js";
import { begin, change, current, onChange } from "./history.js";
import { keepInAddress, levelInAddress } from "./link.js";
import { setBusy, showAnswer } from "./picture.js";
import { solver } from "./solver.js";

const solve = solver((level, answer) => {
  showAnswer(level, answer);
  setBusy(level !== current());
});

onChange((level) => {
  setBusy(true);
  solve(level);
  keepInAddress(level);
});

addEventListener("hashchange", () => change(levelInAddress() ?? current()));
begin(levelInAddress() ?? examples[0]?.level ?? current());

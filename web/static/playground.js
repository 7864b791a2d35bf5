// The playground. history.js holds one level, and every other module shows it or
// changes it. The server reads, solves, judges and draws.

import "./clock.js";
import "./costs.js";
import "./files.js";
import "./job.js";
import "./pointer.js";
import "./solver.js";
import "./terrain.js";
import { examples } from "./examples.js";
import { amend, change, current, onChange } from "./history.js";
import { keepInAddress, levelBeforeReload, levelInAddress } from "./link.js";

onChange(keepInAddress);
addEventListener("hashchange", () => change(levelInAddress() ?? current()));
amend(levelBeforeReload() ?? levelInAddress() ?? examples[0]?.level ?? current());

// What a map is asked for, which is a route, a range or a fleet, and the form for its ends.

import { element } from "./dom.js";
import { handlesOf } from "./ends.js";
import { bind, listField, placeName, section } from "./forms.js";
import { withEnds } from "./fresh.js";
import { change, current, onChange } from "./history.js";
import { fieldsOf, hasClock, jobOf } from "./level.js";

const job = element("job", HTMLSelectElement);

job.addEventListener("change", () => {
  const handles = handlesOf(current());
  const [start, goal] = ["start", "goal"].map((role) => handles.find((handle) => handle.role === role)).map((end) => end && { ...end.cell, heading: end.heading });
  change(withEnds(current(), job.value, start, goal));
});

section("ends", (level) => level.rules === "terrain", (level) => jobOf(level) !== "route" || fieldsOf(level).goals || fieldsOf(level).closest);
bind("within");
bind("closest");
listField("goals", (end) => `Goal at ${placeName(end)}`);
listField("starts", (end) => `Start at ${placeName(end)}`);
listField("walkers", ({ start, goal }) => `From ${placeName(start)} to ${placeName(goal)}`);

onChange((level) => {
  job.value = jobOf(level);
  job.parentElement?.toggleAttribute("hidden", level.rules !== "terrain");
  element("within", HTMLInputElement).parentElement?.toggleAttribute("hidden", job.value !== "reach");
  const closest = element("closest", HTMLInputElement);
  closest.parentElement?.toggleAttribute("hidden", job.value !== "route");
  closest.disabled = !closest.checked && (hasClock(level) || Boolean(fieldsOf(level).goals));
});

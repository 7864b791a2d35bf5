// Uses the playground a little, and reports each headline and any error.

const find = (selector) => document.querySelector(selector);
const seen = [];
addEventListener("error", ({ message }) => seen.push(message));

async function until(condition) {
  for (let tries = 0; tries < 400 && !condition(); tries++) await new Promise((go) => setTimeout(go, 50));
  return condition();
}

async function noteHeadline() {
  await until(() => find("[aria-busy=false] #headline")?.textContent.match(/\d/));
  seen.push(find("#headline").textContent);
}

await noteHeadline();
find("#grid").value = "2 3\nS*T\n...";
find("#grid").dispatchEvent(new InputEvent("input", { inputType: "insertFromPaste" }));
await noteHeadline();
find("#example").selectedIndex = find("#example").length - 1;
find("#example").dispatchEvent(new Event("change"));
await noteHeadline();
const left = () => find("#board .walker").getBoundingClientRect().left;
const first = left();
seen.push((await until(() => left() !== first)) ? "plays" : "stands still");
await fetch("report", { method: "POST", body: String(seen) });

// The player drives the clock of the picture's own animation.

import { element } from "./dom.js";
import { isSameLevel } from "./history.js";
import { fieldsOf } from "./level.js";
import { clamp, view } from "./viewport.js";

const play = element("play", HTMLButtonElement);
const back = element("back", HTMLButtonElement);
const forward = element("forward", HTMLButtonElement);
const slider = element("step", HTMLInputElement);
const clock = element("clock", HTMLSpanElement);

// The picture is a still image for its first 0.01 s, and its clock has single precision.
const lateness = 0.011;

/** @type {{steps: number, stepSeconds: number, loopSeconds: number, firstTick?: string} | undefined} */
let route;
/** @type {import("./level.js").Level | undefined} */
let shown;
let wantsToPlay = !matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Takes over the route that is now on the board. An attempt is shown at its end.
 * @param {import("./level.js").Level} level
 */
export function load(level) {
  const timing = view.querySelector("[data-steps]");
  const step = view.animationsPaused() ? slider.valueAsNumber : 0;
  const goesOn = route && shown && isSameLevel(shown, level); // only another part of it is in view
  shown = level;
  route = undefined;
  if (timing instanceof SVGElement) {
    const [steps = 0, stepSeconds = 1, rest = 0] = [timing.dataset.steps, timing.dataset.stepSeconds, timing.dataset.rest].map(Number);
    route = { steps, stepSeconds, loopSeconds: (steps + rest) * stepSeconds, firstTick: timing.dataset.firstTick };
  }
  if (goesOn && route) return;
  for (const control of [play, back, forward, slider]) control.disabled = !route;
  slider.max = String(route?.steps ?? 0);
  const isAttempt = Boolean(fieldsOf(level).attempt);
  pauseAt(isAttempt ? Infinity : step);
  if (route && wantsToPlay && !isAttempt) view.unpauseAnimations();
  showStep();
}

/** @returns {number} */
function currentStep() {
  if (!route) return 0;
  return clamp(Math.floor(((view.getCurrentTime() % route.loopSeconds) - lateness) / route.stepSeconds + 0.02), 0, route.steps);
}

function showStep() {
  play.textContent = view.animationsPaused() ? "Play" : "Pause";
  slider.valueAsNumber = currentStep();
  const [unit, first] = route?.firstTick ? ["tick", Number(route.firstTick)] : ["step", 0];
  clock.textContent = route ? `${unit} ${first + currentStep()} of ${first + route.steps}` : "";
}

/** @param {number} step */
function pauseAt(step) {
  view.pauseAnimations();
  view.setCurrentTime(route ? clamp(step, 0, route.steps) * route.stepSeconds + lateness : 0);
}

/** @param {number} step */
function seek(step) {
  wantsToPlay = false;
  pauseAt(step);
  showStep();
}

play.addEventListener("click", () => {
  if (!view.animationsPaused()) return seek(currentStep());
  wantsToPlay = true;
  view.unpauseAnimations();
  showStep();
});
back.addEventListener("click", () => seek(currentStep() - 1));
forward.addEventListener("click", () => seek(currentStep() + 1));
slider.addEventListener("input", () => seek(slider.valueAsNumber));
setInterval(() => view.animationsPaused() || showStep(), 50);

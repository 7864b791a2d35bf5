// The player drives the clock of the picture's own animation.

import { element } from "./dom.js";

const play = element("play", HTMLButtonElement);
const back = element("back", HTMLButtonElement);
const forward = element("forward", HTMLButtonElement);
const slider = element("step", HTMLInputElement);
const clock = element("clock", HTMLSpanElement);

/** @type {{picture: SVGSVGElement, steps: number, stepSeconds: number, loopSeconds: number} | undefined} */
let route;
let playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {SVGSVGElement} picture */
export function load(picture) {
  const walker = picture.getElementById("walker");
  route = walker instanceof SVGElement ? {
    picture,
    steps: Number(walker.dataset.steps),
    stepSeconds: Number(walker.dataset.stepSeconds),
    loopSeconds: parseFloat(walker.querySelector("animateMotion")?.getAttribute("dur") ?? ""),
  } : undefined;
  for (const control of [play, back, forward, slider]) control.disabled = !route;
  slider.max = String(route?.steps ?? 0);
  if (!route) picture.pauseAnimations();
  setPlaying(playing);
}

/** @param {boolean} on */
function setPlaying(on) {
  playing = on;
  play.textContent = on ? "Pause" : "Play";
  if (on) route?.picture.unpauseAnimations();
  else route?.picture.pauseAnimations();
  showStep();
}

/** @returns {number} */
function currentStep() {
  if (!route) return 0;
  const slack = 0.02; // the picture's clock has single precision
  return Math.min(route.steps, Math.floor((route.picture.getCurrentTime() % route.loopSeconds) / route.stepSeconds + slack));
}

function showStep() {
  slider.valueAsNumber = currentStep();
  clock.textContent = route ? `step ${currentStep()} of ${route.steps}` : "";
}

/** @param {number} step */
function seek(step) {
  route?.picture.setCurrentTime(Math.max(0, Math.min(route.steps, step)) * route.stepSeconds);
  setPlaying(false);
}

play.addEventListener("click", () => setPlaying(!playing));
back.addEventListener("click", () => seek(currentStep() - 1));
forward.addEventListener("click", () => seek(currentStep() + 1));
slider.addEventListener("input", () => seek(slider.valueAsNumber));
setInterval(() => playing && showStep(), 50);

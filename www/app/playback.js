// Pause, step and reset.

import { byId } from "./dom.js";
import { hasModifier } from "./keys.js";

/** @import { Tank } from "./tank.js" */

/**
 * @param {Tank} tank
 * @param {() => void} reset
 * @returns {() => () => void} Pauses, and returns a function that puts things back as they were.
 */
export function wirePlayback(tank, reset) {
  const [canvas, pause] = [byId("tank", HTMLCanvasElement), byId("pause", HTMLButtonElement)];
  /** @param {boolean} paused */
  const setPaused = (paused) => {
    tank.paused = paused;
    pause.textContent = paused ? "Play" : "Pause";
    document.body.classList.toggle("paused", paused);
    if (!paused) document.body.classList.add("played");
  };
  const toggle = () => setPaused(!tank.paused);
  let stepsUnderWay = 0;
  const step = () => {
    setPaused(true);
    stepsUnderWay++;
    tank.step().then(() => stepsUnderWay--);
  };
  setPaused(matchMedia("(prefers-reduced-motion: reduce)").matches);

  pause.addEventListener("click", toggle);
  byId("step", HTMLButtonElement).addEventListener("click", step);
  byId("reset", HTMLButtonElement).addEventListener("click", reset);
  /** @type {Record<string, (() => void) | undefined>} */
  const shortcuts = { " ": toggle, s: step, r: reset };
  canvas.addEventListener("keydown", (event) => {
    const action = shortcuts[event.key.toLowerCase()];
    if (!action || hasModifier(event)) return;
    event.preventDefault();
    // A held key must not run ahead of slow steps, which would go on after it.
    if (!event.repeat || (action === step && stepsUnderWay === 0)) action();
  });
  return () => {
    const wasPaused = tank.paused;
    setPaused(true);
    return () => setPaused(wasPaused);
  };
}

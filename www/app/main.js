// Wires the page's controls to the player.

import { init } from "../lib/index.js";
import { Player } from "../lib/player/player.js";
import { byId, checkedValue } from "./dom.js";
import { BroadPhaseView } from "./inspect/broad-phase.js";
import { FieldInspector } from "./inspect/field.js";
import { wireGjkInspector } from "./inspect/gjk.js";
import { Paddle } from "./paddle.js";
import { formatCount, Readout } from "./readout.js";
import { fetchScene, withParticleCount } from "./scenes.js";
import { Sketch } from "./sketch.js";
import { Tools } from "./tools.js";

/** @import { Scene } from "../lib/index.js" */
/** @import { Display } from "../lib/render/picture.js" */

const canvas = byId("tank", HTMLCanvasElement);
const picker = byId("scene", HTMLSelectElement);
const count = byId("count", HTMLInputElement);
const pause = byId("pause", HTMLButtonElement);

/** @param {(error: unknown) => void} showFailure */
export async function start(showFailure) {
  const names = [...picker.options].map((option) => option.value);
  const [scenes] = await Promise.all([Promise.all(names.map(fetchScene)), init()]);

  const player = new Player(canvas, readDisplay());
  const readout = new Readout();
  const paddle = new Paddle(canvas, byId("paddle", HTMLElement), player);
  const tools = new Tools(player);
  const field = new FieldInspector(player);
  const inspectors = { field, broad: new BroadPhaseView(player) };
  const overlay = new Sketch(byId("overlay", SVGSVGElement));

  player.onFailure = showFailure;
  player.onPoint = (point) => field.pointAt(point);
  player.onPress = (point) => (checkedValue("inspect") === "field" ? field.press(point) : tools.press(point));
  player.onFrame = (frame) => {
    paddle.advance(frame.now);
    readout.record(frame);
    readout.showParticles(player.particleCount);
    overlay.begin([0, 0], player.size);
    tools.draw(overlay, frame.now);
    Object.entries(inspectors).forEach(
      ([name, inspector]) => name === checkedValue("inspect") && inspector.draw(overlay),
    );
    overlay.end();
  };

  const reset = wireScenes(player, scenes, showFailure, (scene) => {
    tools.reset();
    field.reset(scene);
    byId("no-terrain", HTMLElement).hidden = Boolean(scene.terrain?.length);
  });
  wireGjkInspector(wireTransport(player, reset));
  // The field inspector takes the presses for itself, so choosing a tool ends it.
  for (const input of document.getElementsByName("tool")) {
    input.addEventListener(
      "click",
      () => checkedValue("inspect") === "field" && byId("inspect-none", HTMLElement).click(),
    );
  }
  for (const input of document.querySelectorAll("[data-display] input")) {
    input.addEventListener("change", () => player.setDisplay(readDisplay()));
  }
  for (const type of ["pointermove", "keydown"]) {
    canvas.addEventListener(type, () => player.paused || document.body.classList.add("stirred"));
  }
  document.body.classList.add("ready");
}

/** @returns {Display} */
function readDisplay() {
  /** @param {string} id */
  const isOn = (id) => byId(id, HTMLInputElement).checked;
  return {
    view: isOn("view-particles") ? "particles" : "liquid",
    surface: isOn("show-surface"),
    field: isOn("show-field"),
    filtered: isOn("show-filtered"),
  };
}

/**
 * Loads the picked scene now and whenever the picker or the count changes.
 * @param {Player} player
 * @param {Scene[]} scenes One for each option of the picker.
 * @param {(error: unknown) => void} showFailure
 * @param {(scene: Scene) => void} onLoad
 * @returns {() => void} Starts the present scene again.
 */
function wireScenes(player, scenes, showFailure, onLoad) {
  const picked = () => scenes[picker.selectedIndex];
  let present = picked();

  /** @param {number} particles */
  const showCount = (particles) => {
    byId("count-value", HTMLElement).textContent = formatCount(particles);
    count.setAttribute("aria-valuetext", `${formatCount(particles)} particles`);
  };
  /** @param {() => Scene} make */
  const load = (make) => {
    try {
      const scene = make();
      player.load(scene);
      present = scene;
      onLoad(scene);
    } catch (error) {
      showFailure(error);
    }
  };
  const loadPicked = () => {
    load(picked);
    count.valueAsNumber = player.particleCount;
    showCount(count.valueAsNumber);
  };

  picker.addEventListener("change", loadPicked);
  count.addEventListener("input", () => showCount(count.valueAsNumber));
  count.addEventListener("change", () => load(() => withParticleCount(picked(), count.valueAsNumber)));
  loadPicked();
  return () => load(() => present);
}

/**
 * @param {Player} player
 * @param {() => void} reset
 * @returns {() => () => void} Pauses, and returns a function that puts things back as they were.
 */
function wireTransport(player, reset) {
  /** @param {boolean} paused */
  const setPaused = (paused) => {
    player.paused = paused;
    pause.textContent = paused ? "Play" : "Pause";
    document.body.classList.toggle("paused", paused);
    if (!paused) document.body.classList.add("played");
  };
  const toggle = () => setPaused(!player.paused);
  const step = () => {
    setPaused(true);
    player.stepOnce();
  };
  setPaused(matchMedia("(prefers-reduced-motion: reduce)").matches);

  pause.addEventListener("click", toggle);
  byId("step", HTMLButtonElement).addEventListener("click", step);
  byId("reset", HTMLButtonElement).addEventListener("click", reset);
  /** @type {Record<string, (() => void) | undefined>} */
  const shortcuts = { " ": toggle, s: step, r: reset };
  canvas.addEventListener("keydown", (event) => {
    const action = shortcuts[event.key.toLowerCase()];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!event.repeat || action === step) action();
  });
  return () => {
    const wasPaused = player.paused;
    setPaused(true);
    return () => setPaused(wasPaused);
  };
}

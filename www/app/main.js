// Wires the page's controls to the player.

import { init } from "../lib/index.js";
import { Player } from "../lib/player/player.js";
import { byId, checkedValue } from "./dom.js";
import { BroadPhaseView } from "./inspect/broad-phase.js";
import { FieldInspector } from "./inspect/field.js";
import { wireGjkInspector } from "./inspect/gjk.js";
import { fetchScene, markScene, NAMES, sceneIn, wireGallery } from "./gallery.js";
import { Gravity } from "./gravity.js";
import { showLegend } from "./legend.js";
import { Palette } from "./palette.js";
import { Paddle } from "./paddle.js";
import { formatCount, Readout } from "./readout.js";
import { withParticleCount } from "./scenes.js";
import { Sketch } from "./sketch.js";
import { warn } from "./status.js";
import { blastTool } from "./tools/blast.js";
import { dropTool } from "./tools/drop.js";
import { stirTool } from "./tools/grab.js";
import { pourTool, spongeTool } from "./tools/pour.js";
import { Toolbox } from "./tools/toolbox.js";

/** @import { Scene } from "../lib/index.js" */
/** @import { Display } from "../lib/render/picture.js" */

const canvas = byId("tank", HTMLCanvasElement);
const count = byId("count", HTMLInputElement);
const pause = byId("pause", HTMLButtonElement);

/** @param {(error: unknown) => void} showFailure */
export async function start(showFailure) {
  await init();
  const player = new Player(canvas, readDisplay());
  const readout = new Readout();
  const paddle = new Paddle(canvas, byId("paddle", HTMLElement), player);
  const palette = new Palette(player, (material) => player.run({ type: "material", material }));
  const gravity = new Gravity(player, (gravity) => player.run({ type: "gravity", gravity }));
  const tools = new Toolbox({
    stir: stirTool(player),
    pour: pourTool(player, palette),
    sponge: spongeTool(player),
    drop: dropTool(player),
    blast: blastTool(player),
  });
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
    showLegend(player.chart.view, player.chart.range);
    overlay.begin([0, 0], player.size);
    tools.draw(overlay, frame.now);
    Object.entries(inspectors).forEach(
      ([name, inspector]) => name === checkedValue("inspect") && inspector.draw(overlay),
    );
    overlay.end();
  };

  const reset = await wireScenes(player, (scene) => {
    palette.refresh();
    gravity.refresh();
    tools.reset();
    field.reset(scene);
    byId("no-terrain", HTMLElement).hidden = Boolean(scene.terrain?.length);
  });
  wireGjkInspector(wireTransport(player, reset));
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
    view: /** @type {Display["view"]} */ (checkedValue("view")),
    surface: isOn("show-surface"),
    field: isOn("show-field"),
    filtered: isOn("show-filtered"),
  };
}

/**
 * @param {Player} player
 * @param {(scene: Scene) => void} onLoad
 */
async function wireScenes(player, onLoad) {
  let picked = await fetchScene(sceneIn(location) ?? NAMES[0]);
  let present = picked;
  const load = (scene = present) => {
    player.load(scene);
    onLoad((present = scene));
    count.valueAsNumber = player.particleCount;
    byId("count-value", HTMLElement).textContent = formatCount(count.valueAsNumber);
    markScene(sceneIn(location) ?? NAMES[0]);
  };
  const follow = () =>
    fetchScene(sceneIn(location) ?? NAMES[0]).then(
      (scene) => load((picked = scene)),
      (error) => warn("", error),
    );
  wireGallery(follow);
  addEventListener("popstate", follow);
  count.addEventListener("change", () => load(withParticleCount(picked, count.valueAsNumber)));
  load();
  return () => load();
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

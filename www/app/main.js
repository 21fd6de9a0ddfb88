// Wires the page's controls to the player.

import { init } from "../lib/index.js";
import { Capacity } from "./capacity.js";
import { wireCount } from "./count.js";
import { byId, checkedValue } from "./dom.js";
import { Gravity } from "./gravity.js";
import { Importer } from "./import/importer.js";
import { BroadPhaseView } from "./inspect/broad-phase.js";
import { FieldInspector } from "./inspect/field.js";
import { wireGjkInspector } from "./inspect/gjk.js";
import { showLegend } from "./legend.js";
import { Paddle } from "./paddle.js";
import { Palette } from "./palette.js";
import { Readout } from "./readout.js";
import { recoverer } from "./recovery.js";
import { wireShortcuts } from "./shortcuts.js";
import { Sketch } from "./sketch.js";
import { wireSlider } from "./slider.js";
import { attempt } from "./status.js";
import { Address } from "./studio/address.js";
import { wireOpening } from "./studio/opening.js";
import { Recorder } from "./studio/recorder.js";
import { wireSaving } from "./studio/saving.js";
import { Studio } from "./studio/studio.js";
import { Tank } from "./tank.js";
import { blastTool } from "./tools/blast.js";
import { brushTool } from "./tools/brush.js";
import { dropTool } from "./tools/drop.js";
import { stirTool } from "./tools/stir.js";
import { plumbTool } from "./tools/plumb.js";
import { pourTool, spongeTool } from "./tools/pour.js";
import { selectTool } from "./tools/select.js";
import { shapeTool } from "./tools/shape.js";
import { Toolbox } from "./tools/toolbox.js";
import { wireTransport } from "./transport.js";

/** @import { Display, Frame } from "../lib/player/index.js" */

const canvas = byId("tank", HTMLCanvasElement);

/** @param {(error: unknown) => void} showFailure */
export async function start(showFailure) {
  await init();
  const player = new Tank(canvas, undefined, { display: readDisplay(), runsOffScreen: true });
  const studio = new Studio(player);
  const capacity = new Capacity(player, studio);
  const address = new Address(studio, (scene) => capacity.fit(scene));
  const palette = new Palette(player, (material) => studio.apply({ type: "material", material }));
  const gravity = new Gravity(player, (gravity) => studio.apply({ type: "gravity", gravity }));
  const tools = makeTools(player, studio, palette);
  const field = new FieldInspector(player, studio);
  const recorder = new Recorder(canvas);
  const setCount = wireCount(studio);

  player.onPoint = (point) => field.pointAt((tools.pointer = point));
  player.onPress = (point) => (checkedValue("inspect") === "field" ? field.press(point) : tools.press(point));
  followFrames(player, tools, field, [recorder, capacity]);
  studio.onWorld = () => {
    capacity.reset();
    document.body.style.setProperty("--aspect", String(player.size[0] / player.size[1]));
    setCount(player.world.particleCount);
    palette.refresh();
    gravity.refresh();
    tools.reset();
    field.reset();
  };
  studio.onChange = (undone) => {
    address.update(undone);
    field.refresh();
    showStudio(studio);
  };
  const holdStill = wireTransport(player, () => attempt(() => studio.reset()));
  player.onError = recoverer(player, studio, holdStill, showFailure);
  await address.start();

  wireOpening(studio, address, new Importer(player, studio, palette));
  wireSaving(studio, canvas, recorder, () => player.display);
  wireGjkInspector(holdStill);
  wireShortcuts();
  byId("undo", HTMLElement).addEventListener("click", () => tools.takeBack() || studio.undo());
  byId("redo", HTMLElement).addEventListener("click", () => studio.redo());
  // A slider's edit ends when it is let go.
  document.addEventListener(
    "change",
    ({ target }) => target instanceof HTMLInputElement && target.type === "range" && studio.commit(),
  );
  for (const input of document.querySelectorAll("[data-display] input")) {
    input.addEventListener("change", () => player.setDisplay(readDisplay()));
  }
  for (const type of ["pointermove", "pointerdown", "keydown"]) {
    canvas.addEventListener(type, () => player.paused || document.body.classList.add("stirred"));
  }
  document.body.classList.add("ready");
}

/**
 * @param {Tank} player
 * @param {Studio} studio
 * @param {Palette} palette
 */
function makeTools(player, studio, palette) {
  wireSlider(
    "brush-size",
    (percent) => `${percent}% of the tank`,
    () => {},
  )(4);
  return new Toolbox(player, {
    stir: stirTool(player),
    pour: pourTool(player, studio, palette),
    sponge: spongeTool(player, studio),
    drop: dropTool(player, studio),
    blast: blastTool(player),
    brush: brushTool(player, studio, "add"),
    erase: brushTool(player, studio, "cut"),
    shape: shapeTool(player, studio),
    plumb: plumbTool(player, studio, palette),
    select: selectTool(player, studio),
  });
}

/**
 * @param {Tank} player
 * @param {Toolbox} tools
 * @param {FieldInspector} field
 * @param {{ record: (frame: Frame) => void }[]} watchers
 */
function followFrames(player, tools, field, watchers) {
  const readout = new Readout();
  const paddle = new Paddle(canvas, byId("paddle", HTMLElement), player);
  const inspectors = Object.entries({ field, broad: new BroadPhaseView(player) });
  const overlay = new Sketch(byId("overlay", SVGSVGElement));
  player.onFrame = (frame) => {
    paddle.advance(frame.now);
    readout.record(frame);
    readout.showParticles(player.world.particleCount);
    showLegend(player.display.view, frame.range);
    overlay.begin([0, 0], player.size);
    tools.draw(overlay, frame.now);
    inspectors.find(([name]) => name === checkedValue("inspect"))?.[1].draw(overlay);
    overlay.end();
    for (const watcher of watchers) watcher.record(frame);
  };
}

/** @param {Studio} studio */
function showStudio({ scene: { title, terrain }, canUndo, canRedo }) {
  document.title = title ? `${title} · Meniscus` : "Meniscus: water you can stir";
  byId("scene-title", HTMLElement).textContent = title ?? "";
  byId("no-terrain", HTMLElement).hidden = Boolean(terrain?.length);
  byId("undo", HTMLElement).setAttribute("aria-disabled", String(!canUndo));
  byId("redo", HTMLElement).setAttribute("aria-disabled", String(!canRedo));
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

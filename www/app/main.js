// Wires the page's controls to the tank, and the tank to the worker that holds its world.

import { init } from "../lib/index.js";
import { compiledModule } from "../lib/internal.js";
import { AirSwitch } from "./air.js";
import { Camera } from "./camera/camera.js";
import { wireCameraControls } from "./camera/controls.js";
import { CameraGestures } from "./camera/gestures.js";
import { Connection } from "./connection.js";
import { askForIsolation, takeThreads } from "./cores.js";
import { CountSlider } from "./count.js";
import { readDisplay, wireDisplay } from "./display.js";
import { byId, checkedValue } from "./dom.js";
import { guardBehindDialogs } from "./double-click.js";
import { wireDrawers } from "./drawers.js";
import { Address } from "./editor/address.js";
import { Editor } from "./editor/editor.js";
import { wireOpening } from "./editor/opening.js";
import { Recorder } from "./editor/recorder.js";
import { wireSaving } from "./editor/saving.js";
import { EngineNote } from "./engine-note.js";
import { Gravity } from "./gravity.js";
import { Importer } from "./import/importer.js";
import { BroadPhaseView } from "./inspect/broad-phase.js";
import { FieldInspector } from "./inspect/field.js";
import { wireGjkInspector } from "./inspect/gjk.js";
import { JellyMaker } from "./jelly.js";
import { KeyboardPointer } from "./keyboard-pointer.js";
import { showLegend } from "./legend.js";
import { LookControls } from "./look.js";
import { Palette } from "./palette.js";
import { ParticleBudget } from "./particle-budget.js";
import { wirePlayback } from "./playback.js";
import { Readout } from "./readout.js";
import { ReagentButtons } from "./reagent-buttons.js";
import { Recovery } from "./recovery.js";
import { Rewind } from "./rewind.js";
import { wireShortcuts } from "./shortcuts.js";
import { Sketch } from "./sketch.js";
import { wireSlider } from "./slider.js";
import { tell, warn, withdraw } from "./status.js";
import { Tank } from "./tank.js";
import { blastTool } from "./tools/blast.js";
import { brushTool } from "./tools/brush.js";
import { dropTool } from "./tools/drop.js";
import { jointTool } from "./tools/joint.js";
import { MotorControls } from "./tools/motor.js";
import { pourTool, spongeTool } from "./tools/pour.js";
import { selectTool } from "./tools/select.js";
import { shapeTool } from "./tools/shape.js";
import { stirTool } from "./tools/stir.js";
import { tapTool } from "./tools/tap.js";
import { Toolbox } from "./tools/toolbox.js";

/** @import { TankFrame } from "./tank.js" */

const SILENCE =
  "The simulation is not answering. It may be busy with a large scene. If it stays so, save your scene and reload.";

const NO_TERRAIN = "That changes how terrain is drawn, and this scene has none. Draw some with Brush.";

const SIDE_EFFECTS = {
  "buried tap": "A tap is inside something solid now, so nothing comes out of it. Select moves it.",
  "lost joint": "A joint that had broken off it is now gone from the set-up too. Undo brings it back.",
  "lost start": "That took the place where some liquid began, so the scene now starts as it stands.",
};

const canvas = byId("tank", HTMLCanvasElement);

/** @param {(error: unknown) => void} showFailure */
export async function start(showFailure) {
  // First, so that its scripts load while the engine does.
  const worker = new Connection();
  worker.onFailure = showFailure;
  worker.onSilence = (isSilent) => (isSilent ? warn(SILENCE) : withdraw(SILENCE));
  takeThreads(worker);
  wireDrawers();
  await init();
  await worker.init(compiledModule());

  const tank = new Tank(canvas, readDisplay(), worker);
  const editor = new Editor(tank);
  const camera = new Camera(tank);
  const look = new LookControls(tank, editor);
  const budget = new ParticleBudget(tank);
  const address = new Address(editor, (scene) => budget.fit(scene), wireDisplay(tank));
  const palette = new Palette(tank, (material) => editor.apply({ type: "material", material }));
  const reagents = new ReagentButtons(tank, palette);
  const gravity = new Gravity(tank, (gravity) => editor.apply({ type: "gravity", gravity }));
  const air = new AirSwitch(tank, editor);
  const tools = makeTools(tank, editor, palette);
  const field = new FieldInspector(tank, editor);
  const gestures = new CameraGestures(tank, camera, () => tools.reset());
  const keys = new KeyboardPointer(canvas, byId("keyboard-pointer", HTMLElement), tank, camera);
  const count = new CountSlider(tank, editor);
  const holdStill = wirePlayback(tank, () => editor.reset());
  const recorder = new Recorder(canvas, tank, holdStill);
  const rewind = new Rewind(tank, editor, holdStill);
  const recovery = new Recovery(tank, holdStill, showFailure);
  const engineNote = new EngineNote();

  worker.onNews = (news) => {
    tank.hear(news);
    if (news.choice) engineNote.show(news.choice, tank.particleCount);
    for (const change of news.changes) editor.hear(change);
  };
  tank.onPoint = (point) => field.pointAt((tools.pointer = point));
  tank.onPress = (point) => {
    const isProbing = checkedValue("inspect") === "field" && checkedValue("tool") === "stir";
    return isProbing ? field.press(point) : gestures.unlessPinched(() => tools.press(point));
  };
  tank.beforeFrame = (now) => {
    camera.advance(now);
    keys.advance(now);
  };
  tank.onError = (error) => recovery.handle(error);
  followFrames(tank, tools, field, [keys, recorder, budget, count, recovery, rewind]);
  tank.onWorld = () => {
    budget.reset();
    camera.reset();
    count.reset();
    palette.refresh();
    reagents.refresh();
    gravity.refresh();
    air.refresh();
    tools.reset();
    field.reset();
    rewind.reset();
  };
  editor.onChange = (change) => {
    address.update(change);
    field.refresh();
    look.refresh();
    showEditor(editor);
    if (change.isLoaded) gravity.forgetDirection();
    if (change.isLoaded) camera.fitAtOnce();
    if (change.sideEffect) tell(SIDE_EFFECTS[change.sideEffect]);
  };
  await address.start();
  askForIsolation();

  const importer = new Importer(tank, editor, palette);
  wireOpening(editor, worker, address, (picture) => importer.offer(picture));
  wireSaving(editor, tank, recorder);
  wireGjkInspector(holdStill);
  wireCameraControls(camera, () => keys.shownAt);
  wireShortcuts();
  guardBehindDialogs(canvas);
  byId("undo", HTMLElement).addEventListener("click", () => tools.takeBack() || editor.undo());
  byId("redo", HTMLElement).addEventListener("click", () => editor.redo());
  // A slider's edit ends when it is let go, which is no change if that is where it began.
  for (const type of ["change", "pointerup"]) {
    document.addEventListener(
      type,
      ({ target }) => target instanceof HTMLInputElement && target.type === "range" && editor.commit(),
    );
  }
  for (const id of ["show-surface", "show-filtered"]) {
    byId(id, HTMLElement).addEventListener("change", () => editor.scene.terrain?.length || tell(NO_TERRAIN));
  }
  for (const type of ["pointermove", "pointerdown", "keydown"]) {
    canvas.addEventListener(type, () => tank.paused || document.body.classList.add("stirred"));
  }
  document.body.classList.add("ready");
}

/**
 * @param {Tank} tank
 * @param {Editor} editor
 * @param {Palette} palette
 */
function makeTools(tank, editor, palette) {
  wireSlider(
    "brush-size",
    (percent) => `${percent}% of the tank`,
    () => {},
  )(4);
  const [motor, jelly] = [new MotorControls(tank), new JellyMaker("stiffness")];
  return new Toolbox(tank, {
    stir: stirTool(tank),
    pour: pourTool(tank, editor, palette),
    sponge: spongeTool(tank, editor),
    drop: dropTool(tank, jelly),
    blast: blastTool(tank),
    brush: brushTool(tank, editor, "add"),
    erase: brushTool(tank, editor, "cut"),
    shape: shapeTool(tank, editor, jelly),
    tap: tapTool(tank, editor, palette),
    joint: jointTool(tank, motor),
    select: selectTool(tank, motor),
  });
}

/**
 * @param {Tank} tank
 * @param {Toolbox} tools
 * @param {FieldInspector} field
 * @param {{ record: (frame: TankFrame) => void }[]} watchers
 */
function followFrames(tank, tools, field, watchers) {
  const readout = new Readout();
  const inspectors = Object.entries({ field, broad: new BroadPhaseView(tank) });
  const overlay = new Sketch(byId("overlay", SVGSVGElement));
  overlay.hasHalo = true;
  const inspector = () => inspectors.find(([name]) => name === checkedValue("inspect"))?.[1];
  tank.probes = () => inspector()?.probes() ?? {};
  tank.onFrame = (frame) => {
    const { left, bottom, right, top } = tank.region;
    const region = `${left} ${bottom} ${right} ${top}`;
    if (canvas.dataset.region !== region) canvas.dataset.region = region;
    readout.record(frame, tank.report);
    readout.showParticles(tank.particleCount);
    showLegend(tank.display.view, frame.range);
    overlay.begin([left, bottom], [right, top]);
    tools.draw(overlay, frame.now);
    inspector()?.draw(overlay);
    overlay.end();
    for (const watcher of watchers) watcher.record(frame);
  };
}

/** @param {Editor} editor */
function showEditor({ scene: { title, terrain }, canUndo, canRedo }) {
  document.title = title ? `${title} · Meniscus` : "Meniscus: water you can stir";
  byId("scene-title", HTMLElement).textContent = title ?? "";
  byId("no-terrain", HTMLElement).hidden = Boolean(terrain?.length);
  byId("undo", HTMLElement).setAttribute("aria-disabled", String(!canUndo));
  byId("redo", HTMLElement).setAttribute("aria-disabled", String(!canRedo));
}

// A scene's look and a body's colour: in the engine, and as the sandbox's worker edits them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { sceneOf } from "../../www/app/draft.js";
import { Service } from "../../www/app/worker/service.js";
import { init, World } from "../../www/lib/index.js";
import { FrameSource, lookOf, setBodyColor, setLook } from "../../www/lib/internal.js";

await init();

const box = (x, y, width, height) => ({ type: "box", center: [x, y], size: [width, height] });
const LOOK = { theme: "paper", shading: "flat", backdrop: "#fff8ee", terrain: "#334455" };
const PLAIN = {
  size: [4, 4],
  spacing: 0.1,
  liquids: [{ shape: box(1, 1, 2, 2) }],
  bodies: [{ kind: "static", shape: box(3, 3, 1, 0.5) }, { shape: box(1, 3, 0.5, 0.5) }],
};
const PAINTED = { ...PLAIN, look: LOOK, bodies: PLAIN.bodies.map((body) => ({ ...body, color: "#ff5a1f" })) };

const colorsOf = ({ bodies }) => bodies.map(({ color }) => color);

test("they come back from toScene and from a snapshot, and move nothing", () => {
  const [painted, plain, restored] = [PAINTED, PLAIN, { size: [1, 1] }].map((scene) => new World(scene));
  for (const world of [painted, plain]) world.step(0.5);
  assert.deepEqual(painted.positions(), plain.positions());
  restored.restore(painted.snapshot());
  for (const scene of [painted.toScene(), restored.toScene()]) {
    assert.deepEqual([scene.look, colorsOf(scene)], [LOOK, ["#ff5a1f", "#ff5a1f"]]);
  }
  assert.deepEqual([lookOf(restored), lookOf(plain), "look" in plain.toScene()], [LOOK, {}, false]);
});

test("every theme of the schema opens, and another is refused with their names", () => {
  const themes = JSON.parse(readFileSync("docs/scene.schema.json", "utf8")).$defs.look.properties.theme.enum;
  for (const theme of themes) assert.equal(lookOf(new World({ ...PLAIN, look: { theme } })).theme ?? "tiles", theme);
  const world = new World(PAINTED);
  const before = world.stateHash();
  assert.throws(() => setLook(world, { theme: "lava" }), {
    message: `theme: must be "${themes.join('" or "')}", got "lava"`,
  });
  assert.throws(() => setBodyColor(world, 1, "red"), { path: "color" });
  assert.throws(() => setBodyColor(world, 9, "#f00"), { kind: "stale-id" });
  assert.equal(world.stateHash(), before);
});

test("the scenery is sent again when either changes, by a call or by a restore", () => {
  const world = new World(PLAIN);
  const [source, plain] = [new FrameSource(world), world.snapshot()];
  const isSent = () => Boolean(source.capture("liquid").scenery);
  isSent();
  for (const change of [() => setLook(world, { theme: "neon" }), () => setBodyColor(world, 1, "#f00")]) {
    change();
    assert.ok(isSent());
    world.restore(world.snapshot());
    assert.ok(!isSent());
    world.restore(plain);
    assert.ok(isSent());
  }
});

function open(scene) {
  const service = new Service();
  let draft;
  service.edits.load({ scene }, { gallery: "test" });
  const setUp = () => (service.news().changes.forEach((change) => (draft = change.draft ?? draft)), sceneOf(draft));
  setUp();
  return { ...service, setUp };
}

test("the page's look is kept in the set-up and across a rewind, and can be undone", () => {
  const { simulation, playback, edits, setUp } = open(PLAIN);
  for (let step = 0; step < 20; step++) playback.step();
  edits.apply({ type: "look", look: LOOK });
  edits.commit();
  playback.seek(10);
  assert.deepEqual([simulation.steps, simulation.settings().look, setUp().look], [0, LOOK, LOOK]);
  edits.undo();
  assert.deepEqual([simulation.settings().look, setUp()], [{}, { version: 1, ...PLAIN }]);
});

test("the selected body takes a colour and loses it, and starts where it did", () => {
  const { simulation, playback, edits, selection, setUp } = open(PLAIN);
  for (let step = 0; step < 20; step++) playback.step();
  selection.press(1, simulation.world.body(2).position);
  selection.release(1);
  assert.equal(selection.outline().color, null);
  selection.setColor("#ff5a1f");
  assert.equal(selection.outline().color, "#ff5a1f");
  assert.deepEqual(setUp().bodies, [PLAIN.bodies[0], PAINTED.bodies[1]]);
  selection.setColor(null);
  assert.deepEqual(JSON.parse(JSON.stringify(setUp().bodies)), PLAIN.bodies);
  edits.undo();
  assert.deepEqual(colorsOf(simulation.world.toScene()), [undefined, "#ff5a1f"]);
});

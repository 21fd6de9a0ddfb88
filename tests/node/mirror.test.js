// The recipe of docs/games.md, run as it stands there, with the real Planck and Rapier as hosts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { init, World } from "../../pkg/index.js";
import { HOSTS } from "./hosts.js";

await init();

/** Seconds. */
const STEP = 1 / 60;
/** Metres. */
const [WIDTH, DEPTH, SPACING] = [2.4, 0.9, 0.02];
/** Newtons for each square metre of water. */
const WATER_WEIGHT = 9810;
/** Metres a second. A body or a pool that is slower looks still. */
const CALM = 0.1;

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const codeUnder = (heading) => read("docs/games.md").match(new RegExp(`# ${heading}[^]*?\`\`\`js\n([^]*?)\`\`\``))[1];
const mirror = new Function(`${codeUnder("Liquid")} return mirror;`)();

const box = (x, y, width, height) => ({ type: "box", center: [x, y], size: [width, height] });
const near = (found, wanted, tolerance) =>
  assert.ok(Math.abs(found - wanted) <= tolerance, `${found} is not within ${tolerance} of ${wanted}`);

/** A tank in both engines. It has boxes as `{ at, size, density }`, and then the water. */
function tank(t, name, boxes, water = box(WIDTH / 2, DEPTH / 2, WIDTH, DEPTH), wall) {
  const step = new Function(`${codeUnder(name)} return step;`)();
  const [host, liquid] = [new HOSTS[name](WIDTH), new World({ size: [WIDTH, 2.4], spacing: SPACING })];
  t.after(() => liquid.free());
  if (wall) liquid.addBody({ kind: "static", shape: wall });
  const bodies = boxes.map((each) => host.addBox(each));
  const mirrors = boxes.map(({ at, size, density }, index) =>
    mirror(liquid, bodies[index], box(...at, ...size), density),
  );
  liquid.addLiquid({ shape: water });
  const run = (seconds, look = () => {}) =>
    Array.from({ length: Math.round(seconds / STEP) }, () => (step(host.world, liquid, mirrors, STEP), look()));

  /** Lets it settle, sees that all is calm, and gives the first box's mean height, angle and lift over two seconds. */
  function settle(seconds) {
    run(seconds);
    const samples = run(2, () => {
      for (const body of bodies) near(Math.hypot(...host.stateOf(body).velocity), 0, CALM);
      const { position, angle } = host.stateOf(bodies[0]);
      return [position[1], angle, liquid.liquidLoad(mirrors[0].id).force[1]];
    });
    near(Math.sqrt(liquid.velocities().reduce((sum, v) => sum + v * v, 0) / liquid.particleCount), 0, CALM / 2);
    assert.equal(liquid.crushedCount, 0);
    const [height, angle, lift] = [0, 1, 2].map(
      (at) => samples.reduce((sum, all) => sum + all[at], 0) / samples.length,
    );
    return { height, angle, lift };
  }
  /** The height of the surface, with so many square metres displaced. */
  const levelWith = (displaced) => (liquid.particleCount * SPACING ** 2 + displaced) / WIDTH;
  return { host, bodies, run, settle, levelWith };
}

for (const name of Object.keys(HOSTS)) {
  describe(name, () => {
    for (const density of [100, 400, 800]) {
      test(`a box of density ${density} floats calmly at Archimedes' height`, (t) => {
        const draught = (0.24 * density) / 1000;
        // It starts 6 cm above where it would float at the present level.
        const at = [1.2, DEPTH - draught + 0.12 + 0.06];
        const { settle, levelWith } = tank(t, name, [{ at, size: [0.7, 0.24], density }]);
        near(settle(8).height, levelWith(0.7 * draught) - draught + 0.12, 0.01);
      });
    }

    test("a light raft sinks by the weight of its cargo", (t) => {
      const { settle, levelWith } = tank(t, name, [
        { at: [1.2, 0.93], size: [1.2, 0.3], density: 100 },
        { at: [1.2, 1.21], size: [0.4, 0.24], density: 1000 },
      ]);
      const displaced = 1.2 * 0.3 * 0.1 + 0.4 * 0.24;
      near(settle(8).height, levelWith(displaced) - displaced / 1.2 + 0.15, 0.01);
    });

    test("a stone lies still on the host's floor, and is buoyed there", (t) => {
      const { height, lift } = tank(t, name, [{ at: [1.2, 0.3], size: [0.6, 0.3], density: 2500 }]).settle(4);
      near(height, 0.15, 0.02);
      near(lift / (0.18 * WATER_WEIGHT), 1, 0.05);
    });

    test("a light box that lies in a corner of the host's floor comes up", (t) => {
      const { host, bodies, run } = tank(t, name, [{ at: [0.1, 0.1], size: [0.2, 0.2], density: 250 }]);
      run(4);
      near(host.stateOf(bodies[0]).position[1], DEPTH, 0.15);
    });

    test("a light buoy on a rope pulls with all its lift, and stirs nothing", (t) => {
      const { host, bodies, settle } = tank(t, name, [{ at: [1.2, 0.45], size: [0.6, 0.3], density: 100 }]);
      host.moor(bodies[0], [1.2, 0], [0, -0.15], 0.3);
      const { height, lift } = settle(3);
      near(height, 0.45, 0.01);
      near(lift / (0.18 * WATER_WEIGHT), 1, 0.05);
    });

    test("a light plank on a hinge under water swings upright", (t) => {
      const { host, bodies, settle } = tank(t, name, [{ at: [1.4, 0.2], size: [0.5, 0.15], density: 100 }]);
      host.hinge(bodies[0], [1.15, 0.2], [-0.25, 0]);
      const { angle, lift } = settle(14);
      near(angle, Math.PI / 2, 0.1);
      near(lift / (0.075 * WATER_WEIGHT), 1, 0.1);
    });

    test("dry bodies land, pass through each other and sleep to the same bits as without liquid", (t) => {
      const boxes = [
        { at: [0.3, 0.5], size: [0.2, 0.2], density: 100 },
        { at: [0.36, 1.2], size: [0.3, 0.1], density: 3000, spin: 3 },
        { at: [0.9, 0.4], size: [0.2, 0.2], density: 500, isGhost: true },
        { at: [0.9, 1.4], size: [0.2, 0.2], density: 500, isGhost: true },
      ];
      // The water sloshes behind a wall.
      const both = tank(t, name, boxes, box(1.8, 0.4, 0.4, 0.8), box(1.5, 1.2, 0.2, 2.4));
      const alone = new HOSTS[name](WIDTH);
      const twins = boxes.map((each) => alone.addBox(each));
      const record = (host, bodies) => bodies.map((body) => host.stateOf(body));
      const found = both.run(5, () => record(both.host, both.bodies));
      assert.deepEqual(
        found,
        found.map(() => (alone.step(STEP), record(alone, twins))),
      );

      const last = found.at(-1);
      assert.ok(Math.max(...found.map((states) => states[3].impulse)) > 50, "the landing is recorded");
      assert.ok(last.every(({ isAsleep }) => isAsleep));
      near(last[3].position[1], last[2].position[1], 0.01);
    });
  });
}

test("the PixiJS example steps as the page says", () => {
  assert.ok(read("examples/pixi/mirror.js").includes(codeUnder("Planck")));
});

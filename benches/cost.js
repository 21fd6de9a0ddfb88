// Cost follows the work: scenes whose size is out of proportion to what moves in them. A frame is one step of the dam
// break of 10,000.

import { FRAME } from "../www/bench/dam-break.js";
import { damBreakScene, warmUp } from "../www/bench/meniscus.js";
import { World } from "../www/lib/index.js";
import { memory } from "../www/lib/internal.js";

/** @import { Body, Scene, Shape } from "../www/lib/index.js" */
/** @typedef {[name: string, figure: string]} Row */

/** @type {(left: number, bottom: number, right: number, top: number) => Shape} */
const rect = (left, bottom, right, top) => ({
  type: "box",
  center: [(left + right) / 2, (bottom + top) / 2],
  size: [right - left, top - bottom],
});

/** @type {(x: number, y: number, radius: number) => Shape} */
const circle = (x, y, radius) => ({ type: "circle", center: [x, y], radius });

/**
 * A regular polygon, or a star whose every other point is at an `inner` radius.
 * @type {(x: number, y: number, radius: number, count: number, inner?: number) => Shape}
 */
const polygon = (x, y, radius, count, inner = radius) => ({
  type: "polygon",
  points: Array.from({ length: count }, (_, index) => {
    const [angle, reach] = [(2 * Math.PI * index) / count, index % 2 ? inner : radius];
    return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
  }),
});

/** @type {(x: number) => Body} */
const wall = (x) => ({ kind: "static", shape: rect(x - 0.1, -1, x, 20) });

/** @type {<T>(count: number, make: (index: number) => T) => T[]} */
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @param {() => unknown} work */
function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** @type {(world: World, frames: number) => number[]} The milliseconds of each. */
const stepped = (world, frames) => many(frames, () => timed(() => world.step(FRAME)));

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((all, each) => all + each, 0);

/** @param {number[]} numbers */
const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];

/**
 * The time of the second over that of the first. They take turns, so that a drift in the machine's speed falls on both.
 * @type {(worlds: World[], frames: number) => string}
 */
function ratio(worlds, frames) {
  const turns = many(frames / 10, () => worlds.map((world) => sum(stepped(world, 10))));
  return `${(sum(turns.map((turn) => turn[1])) / sum(turns.map((turn) => turn[0]))).toFixed(2)}×`;
}

/** It counts from a fresh engine, which never gives memory back. */
const megabytes = () => `${(memory().byteLength / 1e6).toFixed(1)} MB`;

/** @type {(size: [number, number]) => Row[]} */
function corner(size) {
  const scene = { spacing: 0.02, bodies: [wall(4.1)], liquids: damBreakScene(0.02).liquids };
  stepped(new World({ ...scene, size }), 480);
  const used = megabytes();
  const worlds = [new World({ ...scene, size: [4.2, 8] }), new World({ ...scene, size })];
  return [[`The dam break in a corner of ${size.join(" × ")} m`, `${ratio(worlds, 480)} the time, ${used}`]];
}

/**
 * Each is run in an engine of its own. `frames` gives some milliseconds in frames.
 * @type {Record<string, (frames: (milliseconds: number) => string) => Row[]>}
 */
export const CASES = {
  largeWorld: () => corner([100, 30]),
  vastWorld: () => corner([400, 80]),
  honey(frames) {
    const world = new World({
      size: [60, 60],
      spacing: 0.02,
      liquids: [{ material: "honey", shape: circle(30, 1, 0.1) }],
    });
    const [first] = stepped(world, 120);
    return [
      [`${world.particleCount} particles of honey in a 60 m world`, `${megabytes()}, a first step of ${frames(first)}`],
    ];
  },
  rain(frames) {
    const liquids = many(4000, (index) => ({
      shape: circle(2 + 3.9 * (index % 100), 1 + 1.9 * Math.floor(index / 100), 0.03),
    }));
    const times = stepped(new World({ size: [400, 80], spacing: 0.02, liquids }), 60);
    return [["4,000 drops all over 400 × 80 m", `${frames(median(times))} a step, ${megabytes()}`]];
  },
  restingPools() {
    const worlds = [0, 10].map((count) => {
      const liquids = many(count, (index) => ({ shape: rect(4.1 * (index + 1), 0, 4.1 * (index + 1) + 4, 1) }));
      const bodies = many(count + 1, (index) => wall(4.1 * (index + 1)));
      const world = new World({ size: [4.1 * (count + 1), 4], spacing: 0.02, bodies, liquids });
      world.step(5);
      world.addLiquid({ shape: rect(0, 0, 2, 2) });
      return world;
    });
    return [["Ten resting pools beside the dam break", `${ratio(worlds, 480)} the time`]];
  },
  edits(frames) {
    const ground = [{ op: /** @type {const} */ ("add"), shape: rect(-1, -1, 41, 1) }];
    const liquids = [{ shape: rect(0, 1, 2, 3) }];
    const world = new World({
      size: [40, 40],
      spacing: 0.02,
      field: 1024,
      terrain: ground,
      bodies: [wall(4.1)],
      liquids,
    });
    const rock = world.addBody({ kind: "static", shape: circle(3, 1.5, 0.2) });
    world.step(1);
    /** @type {(name: string, edit: (turn: number) => void) => Row} */
    const row = (name, edit) => {
      const times = many(15, (turn) => [timed(() => edit(turn)), ...stepped(world, 2)]);
      const [call, step, next] = [0, 1, 2].map((which) => frames(median(times.map((each) => each[which]))));
      return [`${name}, in a 40 m world`, `${call}, then a step of ${step}, then of ${next}`];
    };
    return [
      row("A dig of 20 cm", (turn) => world.editTerrain({ op: "cut", shape: circle(0.3 + 0.23 * turn, 1, 0.1) })),
      row("A moved static body", (turn) => world.setBodyPose(rock, [3 - 0.03 * turn, 1.5], 0)),
    ];
  },
  polygon(frames) {
    const bodies = [{ kind: /** @type {const} */ ("static"), shape: polygon(2, 2, 1, 1000) }];
    const world = new World({
      size: [4, 4],
      spacing: 0.005,
      bodies,
      liquids: [{ shape: rect(0.5, 0, 3.5, 0.1) }, { shape: rect(1.7, 2.9, 2.3, 3.2) }],
    });
    return [["The first step with a static 1,000-gon, at spacing 0.005", frames(stepped(world, 1)[0])]];
  },
  piston() {
    /** @type {Body} */
    const piston = { kind: "kinematic", shape: rect(-1, 1.1, 3, 3), velocity: [0, -0.5] };
    const world = new World({ size: [2, 2], spacing: 0.005, bodies: [piston], liquids: [{ shape: rect(0, 0, 2, 1) }] });
    const times = stepped(world, 150);
    const [usual, worst] = [median(times.slice(0, 60)), Math.max(...times)];
    return [["A piston that crushes a pool of 80,000", `${(worst / usual).toFixed(1)}× its usual step, at worst`]];
  },
  million(frames) {
    const world = new World(damBreakScene(0.002));
    stepped(world, 2);
    const pebble = many(9, (turn) => timed(() => world.addBody({ shape: circle(2.5 + 0.1 * turn, 3, 0.01) })));
    const drop = many(9, (turn) => timed(() => world.addLiquid({ shape: circle(2.5 + 0.1 * turn, 3.5, 0.01) })));
    return [
      ["Adding a dry pebble among 1,000,000 particles", frames(median(pebble))],
      ["Adding a drop among them", frames(median(drop))],
    ];
  },
  byId(frames) {
    const world = new World(damBreakScene(0.0028));
    const ids = world.particleIds();
    /** @param {number} turn */
    const ten = (turn) => many(10, (index) => ids[(7919 * (10 * turn + index)) % ids.length]);
    const turns = many(20, (turn) => [timed(() => world.removeParticles(ten(turn))), stepped(world, 1)[0]]);
    const [call, step] = [0, 1].map((which) => sum(turns.map((turn) => turn[which])));
    const repeated = timed(() => many(1000, (turn) => world.setParticles(ten(20 + turn), { material: "oil" })));
    return [
      ["Removing 10 of 510,000 particles by id, before each step", `${((100 * call) / step).toFixed(1)}% of that step`],
      ["1,000 calls that change 10 of them each", frames(repeated)],
    ];
  },
  calls(frames) {
    const [plain, stirred, drained] = many(3, () => new World(damBreakScene(0.02)));
    for (let index = 0; index < 64; index++) {
      drained.addDrain({ shape: polygon(0.25 + 0.5 * (index % 8), 0.25 + 0.5 * (index >> 3), 0.2, 1024), rate: 1e-4 });
    }
    /** @param {number} index */
    const stir = (index) =>
      stirred.stir({
        position: [0.05 + 0.1 * (index % 20), 0.05 + 0.1 * Math.floor(index / 20)],
        velocity: [0, 0],
        radius: 0.04,
      });
    const turns = many(30, () => (many(400, stir), [plain, stirred, drained].map((world) => stepped(world, 1)[0])));
    const [usual, withStirs, withDrains] = [0, 1, 2].map((which) => median(turns.map((turn) => turn[which])));
    return [
      ["400 small stirs, added to a step", frames(withStirs - usual)],
      ["64 drains of 1,024 points, added to a step", frames(withDrains - usual)],
    ];
  },
  stars(frames) {
    const bodies = many(60, (index) => ({ shape: polygon(2 + 0.005 * index, 2, 0.5, 100, 0.25) }));
    const world = new World({ size: [4, 4], bodies });
    return [["The slowest step of 60 overlapping stars of 100 points", frames(Math.max(...stepped(world, 30)))]];
  },
  terrain() {
    /** @type {(shapes: Shape[], field?: number) => string} */
    const load = (shapes, field) => {
      /** @type {Scene} */
      const scene = { size: [4, 4], field, terrain: shapes.map((shape) => ({ op: "add", shape })) };
      return `${timed(() => new World(scene).free()).toFixed(0)} ms`;
    };
    const heap = (/** @type {number} */ count) =>
      load(
        many(count, (index) =>
          circle(
            2 + Math.cos(2.4 * index) * Math.sqrt(index / count),
            2 + Math.sin(2.4 * index) * Math.sqrt(index / count),
            0.5,
          ),
        ),
      );
    return [
      ["Loading 1,000, 2,000 and 4,000 overlapping circles", [1000, 2000, 4000].map(heap).join(", ")],
      ["Loading a star of 1,000 points at a field of 1024", load([polygon(2, 2, 1.9, 1000, 0.5)], 1024)],
    ];
  },
  fish() {
    const scene = damBreakScene(0.02);
    /**
     * The dam break takes turns with the fish, which are all that moves once their pool is asleep.
     * @type {(where: string, tank: Scene, shape: Shape) => Row}
     */
    const row = (where, tank, shape) => {
      const world = new World(tank);
      world.step(4);
      world.addFish({ shape, count: 1000 });
      return [`1,000 fish ${where}`, `${ratio([new World(scene), world], 480)} the dam break`];
    };
    const water = rect(0, 0, 4, 2);
    const pool = { size: [4, 2.25], spacing: 0.02, liquids: [{ shape: water }] };
    const stocked = new World({ ...scene, fish: [{ shape: rect(0, 0, 2, 2), count: 1000 }] });
    return [
      ["The dam break with 1,000 fish in it", `${ratio([new World(scene), stocked], 480)} the time`],
      row("in a sleeping pool of 20,000", pool, water),
      row("that start in one spot of it", pool, circle(2, 1, 1e-6)),
      row("in one of 320,000", { ...pool, spacing: 0.005 }, water),
      row("in a corner of 400 × 80 m", { ...pool, size: [400, 80], bodies: [wall(4.1)] }, water),
    ];
  },
  flotsam() {
    const bodies = many(200, (index) => ({
      shape: circle(0.1 + 0.19 * (index % 20), 2.2 + 0.12 * Math.floor(index / 20), 0.04),
    }));
    const worlds = [new World(damBreakScene(0.01)), new World({ ...damBreakScene(0.01), bodies })];
    return [["200 bodies afloat on the dam break of 40,000", `${ratio(worlds, 240)} the time`]];
  },
};

/** @param {string} name One of the cases. */
export async function measureCase(name) {
  await warmUp();
  const world = new World(damBreakScene(0.02));
  const frame = sum(stepped(world, 480)) / 480;
  world.free();
  return CASES[name]((milliseconds) => `${(milliseconds / frame).toFixed(milliseconds < 10 * frame ? 1 : 0)} frames`);
}

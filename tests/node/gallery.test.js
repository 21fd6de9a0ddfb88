// The gallery's scenes, wide and upright, held to what they show.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { init, World } from "../../pkg/index.js";

await init();

const FOLDER = new URL("../../www/scenes/", import.meta.url);
const read = (name) => JSON.parse(readFileSync(new URL(`${name}.json`, FOLDER), "utf8"));
const both = (name) => [name, `upright/${name}`];

function play(world, seconds) {
  for (let step = 0; step < 60 * seconds; step++) world.step(1 / 60);
  return world;
}

function points(world) {
  const positions = world.positions();
  return Array.from({ length: world.particleCount }, (_, at) => [positions[2 * at], positions[2 * at + 1]]);
}

test("each scene has a title, and all but the two round ones are composed for both ways of holding a screen", () => {
  for (const file of readdirSync(FOLDER).filter((name) => name.endsWith(".json"))) {
    const name = file.replace(".json", "");
    assert.ok(read(name).title, name);
    if (["ring", "classic"].includes(name)) continue;
    const [wide, upright] = both(name).map(read);
    assert.ok(wide.look.theme, name);
    assert.deepEqual([upright.title, upright.look], [wide.title, wide.look]);
    assert.deepEqual([wide.size[0] / wide.size[1], upright.size[0] / upright.size[1]], [16 / 9, 9 / 17], name);
  }
});

test("every tap pours, and its drains keep up with it", () => {
  for (const name of [
    "aquarium",
    "boats",
    "fountain",
    "oil-and-water",
    "paddle-boat",
    "rope-bridge",
    "water-wheel",
  ].flatMap(both)) {
    const scene = read(name);
    const world = new World({ ...scene, spacing: 2 * scene.spacing });
    const count = world.particleCount;
    assert.ok(
      Math.abs(play(world, 20).particleCount / count - 1) < 0.05,
      `${name}: ${world.particleCount} of ${count}`,
    );
    world.free();
  }
});

for (const name of both("cove")) {
  test(`${name} keeps its particles on a field of 32, and its boat upright`, () => {
    const scene = read(name);
    assert.equal(scene.field, 32);
    const world = new World(scene);
    for (let second = 0; second < 15; second++) {
      const count = play(world, 1).particleCount;
      assert.ok(count >= 21_000 && count <= 26_000, `${count} after ${second + 1} s`);
    }
    const boat = world.bodies()[scene.bodies.findIndex((body) => body.name === "boat")];
    assert.ok(Math.cos(world.body(boat).angle) > 0.8);
  });
}

test("the hourglasses turn over, and spill no sand", () => {
  const scene = read("hourglass");
  const world = play(new World({ ...scene, spacing: 1.5 * scene.spacing }), 35);
  const glasses = world.bodies().map((id) => world.body(id));
  assert.ok(glasses.every(({ angle }) => Math.abs(angle) > Math.PI));
  // A glass is 1.45 m from its neck to each end, inside, and under 0.7 m to each side.
  const holds = ({ position, angle }, [x, y]) => {
    const [dx, dy, cos, sin] = [x - position[0], y - position[1], Math.cos(angle), Math.sin(angle)];
    return Math.abs(dx * cos + dy * sin) < 0.7 && Math.abs(dy * cos - dx * sin) < 1.46;
  };
  assert.equal(points(world).filter((point) => !glasses.some((glass) => holds(glass, point))).length, 0);
});

for (const name of both("galton")) {
  test(`${name} fills its bins to a bell`, () => {
    const scene = read(name);
    const world = play(new World(scene), 30);
    const walls = scene.bodies.map(({ shape }) => shape).filter(({ type }) => type === "capsule");
    const landed = points(world).filter(([, y]) => y < walls[0].to[1]);
    const shares = walls
      .slice(1)
      .map(({ to }, bin) => landed.filter(([x]) => x >= walls[bin].to[0] && x < to[0]).length / world.particleCount);
    const said = shares.map((share) => share.toFixed(3)).join(" ");
    const sum = (term) => shares.reduce((total, share, bin) => total + term(share, bin), 0);
    assert.ok(sum((share) => share) > 0.95, said);

    // It rises to one peak and falls again, but for stray grains.
    const peak = shares.indexOf(Math.max(...shares));
    const towardsPeak = (bin) => shares[bin + Math.sign(peak - bin)];
    assert.ok(
      shares.every((share, bin) => share <= towardsPeak(bin) + 0.002),
      said,
    );

    // A grain that went left or right by chance at each row would have a deviation of √rows / 2 bins.
    const pegs = scene.bodies.filter(({ name, shape }) => name === "spinner" || shape.type === "circle");
    const rows = new Set(pegs.map(({ shape }) => shape.center[1])).size;
    const offset = (bin) => bin - (shares.length - 1) / 2;
    const deviation = Math.sqrt(sum((share, bin) => share * offset(bin) ** 2));
    assert.ok(Math.abs(sum((share, bin) => share * offset(bin))) < 0.25, said);
    assert.ok(Math.abs(deviation / (Math.sqrt(rows) / 2) - 1) < 0.25, `${deviation}: ${said}`);

    // Under a tenth of the sand would have to move to make the normal curve.
    const normal = (bin) => Math.exp(-((offset(bin) / deviation) ** 2) / 2) / (deviation * Math.sqrt(2 * Math.PI));
    assert.ok(sum((share, bin) => Math.abs(share - normal(bin))) / 2 < 0.1, said);
  });
}

/** A scene with the quarter of its particles that a slow device plays, and the states of its bodies of some name. */
function coarse(name) {
  const scene = read(name);
  const world = new World({ ...scene, spacing: 2 * scene.spacing });
  const states = () => world.bodies().map((id) => world.body(id));
  return { scene, world, named: (wanted) => states().filter((body) => body.name === wanted) };
}

for (const name of both("rope-bridge")) {
  test(`${name} gives under its flood, and holds`, () => {
    const { scene, world, named } = coarse(name);
    const lowest = () => Math.min(...named("plank").map(({ position }) => position[1]));
    const start = lowest();
    const dips = Array.from({ length: 24 }, () => (play(world, 0.25), start - lowest()));
    assert.ok(Math.max(...dips) > 0.2 && Math.max(...dips) < 1.2, String(dips));
    assert.equal(world.joints().length, scene.joints.length);
  });
}

for (const name of both("paddle-boat")) {
  test(`${name} drives its boat forward, upright`, () => {
    const { world, named } = coarse(name);
    const [start] = named("hull");
    play(world, 6);
    const [{ position, angle }] = named("hull");
    assert.ok(position[0] > start.position[0] + 0.5 && Math.abs(angle) < 0.5, `${position} at ${angle}`);
  });
}

for (const name of both("jelly")) {
  test(`${name} bends each letter within ten seconds, and each keeps its area`, () => {
    const { world } = coarse(name);
    const letters = world.bodies().filter((id) => /^[A-Z]$/.test(world.body(id).name ?? ""));
    /** Its corners in its own frame. */
    const shapeOf = (id) => {
      const [{ position, angle }, [loop]] = [world.body(id), world.bodyOutlines(id)];
      return Array.from({ length: loop.length / 2 }, (_, at) => {
        const [x, y] = [loop[2 * at] - position[0], loop[2 * at + 1] - position[1]];
        return [x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle)];
      });
    };
    const areaOf = (points) =>
      points.reduce((sum, [x, y], at) => sum + points.at(at - 1)[0] * y - points.at(at - 1)[1] * x, 0) / 2;
    const [rest, bends] = [letters.map(shapeOf), letters.map(() => 0)];
    for (let frame = 0; frame < 600; frame++) {
      world.step(1 / 60);
      letters.map(shapeOf).forEach((points, letter) => {
        const offsets = points.map(([x, y], at) => Math.hypot(x - rest[letter][at][0], y - rest[letter][at][1]));
        bends[letter] = Math.max(bends[letter], ...offsets);
        assert.ok(Math.abs(areaOf(points) / areaOf(rest[letter]) - 1) < 0.05);
      });
    }
    assert.ok(bends.length === 5 && bends.every((metres) => metres > 0.04), String(bends));
  });
}

for (const name of both("lock")) {
  test(`${name} takes its boat down through both gates, and opens one at a time`, () => {
    const { world, named } = coarse(name);
    const [[start], shut] = [named("hull"), named("gate")];
    for (let second = 0; second < 18; second++) {
      play(world, 1);
      const lifts = named("gate").map(({ position }, gate) => position[1] - shut[gate].position[1]);
      assert.ok(Math.min(...lifts) < 0.05, `${lifts} after ${second + 1} s`);
    }
    const [{ position, angle }] = named("hull");
    assert.ok(position[0] > shut[1].position[0] + 0.5 && position[1] < start.position[1] - 0.4, String(position));
    assert.ok(Math.abs(angle) < 0.5);
  });
}

for (const name of both("volcano")) {
  test(`${name} makes rock in the sea within five seconds, and does not bury itself`, () => {
    const { scene, world } = coarse(name);
    const [width, height] = scene.size;
    const rockUnder = (top) => world.measure({ type: "box", center: [width / 2, 0], size: [width, 2 * top] }).rock ?? 0;
    const seaLevel = scene.liquids[0].shape.size[1];
    play(world, 5);
    assert.ok(rockUnder(seaLevel) > 0.3, String(rockUnder(seaLevel)));
    play(world, 55);
    const crater = scene.taps[0].position[1];
    assert.ok(rockUnder(crater) > 0.99 * rockUnder(height), "it has risen over the crater");
    const heap = rockUnder(height);
    play(world, 20);
    // With no drain it would grow by twenty times the tap's rate.
    assert.ok(rockUnder(height) - heap < 2 * scene.taps[0].rate, `from ${heap} to ${rockUnder(height)}`);
  });
}

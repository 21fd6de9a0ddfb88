// Memory: none is allocated in a steady step, it all comes back, and running out of it is an error. Each case runs in
// a process of its own, so that its memory is its own. `SOAK=3600` runs the tap and the drain for a simulated hour.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

const lib = (file) => JSON.stringify(new URL(`../../pkg/${file}`, import.meta.url));

/** Runs `work` with the engine, in at most so many `megabytes`, and returns its result. */
function run(work, { megabytes = 4096, given } = {}) {
  const program = `
    import { init, World } from ${lib("index.js")};
    import { memory } from ${lib("instance.js")};
    import { engineOf, read } from ${lib("engines.js")};
    import { heap_calls } from ${lib("wasm/meniscus.js")};
    await init();
    const box = (x, y, width, height) => ({ type: "box", center: [x, y], size: [width, height] });
    const dam = (spacing, more) => ({ size: [4, 4], spacing, liquids: [{ shape: box(1, 1, 2, 2) }], ...more });
    const attempt = (call) => { try { call(); return "done"; } catch (error) { return error.kind + ": " + error.message; } };
    const tools = { World, box, dam, attempt, read, engineOf, bytes: () => memory().byteLength, allocations: heap_calls };
    console.log(JSON.stringify(await (${work})(tools, ${JSON.stringify(given)})));`;
  const flags = ["--expose-gc", `--wasm-max-mem-pages=${16 * megabytes}`, "--input-type=module", "--eval", program];
  return JSON.parse(execFileSync(process.execPath, flags, { encoding: "utf8" }));
}

const EVERYTHING = {
  liquids: ["water", "oil", "honey", "sand", "beads"].map((material, index) => ({
    material,
    color: "#f00",
    shape: { type: "box", center: [0.4 + 0.8 * index, 0.5], size: [0.8, 1] },
  })),
  bodies: [{ shape: { type: "box", center: [1, 1.5], size: [0.4, 0.3] } }],
  terrain: [{ op: "add", shape: { type: "circle", center: [2, 0], radius: 0.5 } }],
};

test("a steady step allocates nothing, with boxes that are stacked and so overlap", () => {
  const counted = ({ World, box, allocations }) => {
    const bodies = Array.from({ length: 6 }, (_, index) => ({ shape: box(2, 0.2 + 0.399 * index, 0.5, 0.4) }));
    const world = new World({ size: [4, 4], bodies });
    world.step(3);
    const [{ position }, before] = [world.body(world.bodies()[5]), allocations()];
    for (let frame = 0; frame < 120; frame++) world.step(1 / 60);
    return [before > 100, position[1] > 2.1 && position[1] < 2.2, allocations() - before];
  };
  assert.deepEqual(run(counted), [true, true, 0]);
});

test("nor does one with fish, once they have been all over their tank", () => {
  const counted = ({ World, box, allocations }) => {
    const shape = box(2, 0.5, 4, 1);
    const world = new World({ size: [4, 4], liquids: [{ shape }], fish: [{ shape, count: 200 }] });
    world.step(10);
    const before = allocations();
    for (let frame = 0; frame < 120; frame++) world.step(1 / 60);
    return allocations() - before;
  };
  assert.equal(run(counted), 0);
});

test("nor does one with a pocket of air", () => {
  const counted = ({ World, box, allocations }) => {
    const bodies = [box(1.5, 0.9, 0.1, 0.8), box(2.5, 0.9, 0.1, 0.8), box(2, 1.3, 1.1, 0.1)];
    const world = new World({
      ...{ size: [4, 4], atmosphere: 101325, liquids: [{ shape: box(2, 1, 4, 2) }] },
      bodies: bodies.map((shape) => ({ kind: "static", shape })),
    });
    world.removeLiquid({ shape: box(2, 1, 1, 0.6) });
    world.step(3);
    const before = allocations();
    for (let frame = 0; frame < 60; frame++) world.step(1 / 60);
    return [allocations() - before, world.pressure([2, 1.1]) > 1e4];
  };
  assert.deepEqual(run(counted), [0, true]);
});

test("near the end of the memory, a snapshot or a restore either works or is cleanly refused", () => {
  const outcomes = ({ World, dam, attempt }, more) =>
    Array.from({ length: 30 }, (_, index) => {
      const world = new World(dam(0.03, more));
      const [large, before] = [new World(dam(0.012 * 0.95 ** index)), world.stateHash()];
      attempt(() => large.step(0.002));
      const outcome = attempt(() => world.restore(large.snapshot()));
      const becomes = { [before]: "kept", [large.stateHash()]: "restored" }[world.stateHash()];
      [world, large].forEach((each) => each.free());
      return `${outcome.replace(/\d+ MB.*/, "")}, ${becomes}`;
    });
  const found = new Set(run(outcomes, { megabytes: 16, given: EVERYTHING }));
  assert.deepEqual([...found].sort(), ["done, restored", "out-of-memory: snapshot: out of memory: , kept"]);
});

for (const [name, given] of Object.entries({ water: {}, "every material, a body and terrain": EVERYTHING })) {
  test(`a steady step allocates nothing, with ${name}`, () => {
    const counted = ({ World, dam, allocations }, more) => {
      const world = new World(dam(0.03, more));
      [10, 10].forEach((seconds) => world.step(seconds));
      const before = allocations();
      for (let frame = 0; frame < 120; frame++) world.step(1 / 60);
      return [before > 100, allocations() - before];
    };
    assert.deepEqual(run(counted, { given }), [true, 0]);
  });

  test(`near the end of the memory, a step with ${name} either works or is cleanly refused`, () => {
    const outcomes = ({ World, dam, attempt }, more) =>
      Array.from({ length: 40 }, (_, index) => {
        const world = new World(dam(0.03 * 0.962 ** index, more));
        const [before, outcome] = [world.stateHash(), attempt(() => world.step(0.002))];
        const isKept = world.stateHash() === before;
        world.free();
        return `${outcome.replace(/\d+ MB.*/, "")}, ${isKept ? "kept" : "changed"}`;
      });
    const found = new Set(run(outcomes, { megabytes: 16, given }));
    assert.deepEqual([...found], ["done, changed", "out-of-memory: step: out of memory: , kept"]);
  });
}

test("near the end of the memory, a dyed tap, new walls and outlines never cost the world", () => {
  const outcomes = ({ World, dam, box, attempt }) =>
    Array.from({ length: 66 }, (_, index) => {
      const world = new World(dam(0.012 * 0.99 ** index, { taps: [{ position: [3, 3], rate: 0.1, color: "#f00" }] }));
      const step = () => world.step(0.002);
      const calls = [
        step,
        step,
        () => world.addBody({ kind: "static", shape: box(3, 1, 1, 0.1) }),
        step,
        () => world.outlines(),
      ];
      const found = calls.map((call) => attempt(call).replace(/: \w+: out of memory.*/, ""));
      world.free();
      return found;
    }).flat();
  assert.deepEqual([...new Set(run(outcomes, { megabytes: 16 }))], ["done", "out-of-memory"]);
});

test("1,000 worlds made and freed take no more memory than 10", () => {
  const [early, late] = run(
    ({ World, dam, bytes }, more) =>
      [10, 990].map((count) => {
        for (let index = 0; index < count; index++) {
          const world = new World(dam(0.05 + 0.01 * (index % 5), more));
          world.step(1 / 60);
          [world.toScene(), world.outlines(), world.contactEvents(), world.positions()].forEach(Object.keys);
          world.free();
        }
        return bytes();
      }),
    { given: EVERYTHING },
  );
  assert.equal(late, early);
});

test("a world that is dropped without being freed gives its memory back when it is collected", () => {
  const [early, late] = run(async ({ World, dam, bytes }) => {
    const sizes = [];
    for (let round = 0; round < 30; round++) {
      new World(dam(0.02)).step(1 / 60);
      for (let wait = 0; wait < 2; wait++) await new Promise((resolve) => setTimeout(resolve, 1, globalThis.gc()));
      sizes.push(bytes());
    }
    return [sizes[4], sizes[29]];
  });
  assert.equal(late, early);
});

test("a tap and a drain run on in flat memory", () => {
  const soak = ({ World, box, bytes }, seconds) => {
    const world = new World({
      size: [2, 2],
      spacing: 0.025,
      // It starts fuller than it will ever be again, so that no chance wave asks for more room.
      liquids: [{ shape: box(1, 0.4, 2, 0.8) }],
      taps: [{ position: [0.4, 1.8], rate: 0.2, color: "#0f0" }],
      drains: [{ shape: box(1.9, 0.9, 0.2, 0.8) }],
      bodies: [{ shape: box(1, 1, 0.3, 0.2) }],
    });
    return [60, seconds].map((duration) => {
      for (let frame = 0; frame < 60 * duration; frame++) world.step(1 / 60);
      return [bytes(), world.particleCount];
    });
  };
  const [early, late] = run(soak, { given: Number(process.env.SOAK ?? 120) });
  assert.equal(late[0], early[0]);
  assert.ok(Math.abs(late[1] / early[1] - 1) < 0.1, `${early[1]} particles became ${late[1]}`);
});

test("a scene, a fill or a copy that does not fit is refused, and other worlds go on", () => {
  const outcomes = ({ World, dam, box, attempt }) => {
    const [small, fine] = [new World(dam(0.05)), new World(dam(0.004))];
    return [
      attempt(() => new World(dam(0.0017))),
      attempt(() => fine.addLiquid({ shape: box(2, 2, 4, 4) })),
      attempt(() => fine.toScene()),
      fine.particleCount,
      attempt(() => small.step(1)),
    ];
  };
  const [scene, fill, copy, count, step] = run(outcomes, { megabytes: 16 });
  for (const outcome of [scene, fill, copy]) assert.match(outcome, /^out-of-memory: \w+: out of memory: \d+ MB more/);
  assert.deepEqual([count, step], [250_000, "done"]);
});

test("a world that runs out where nothing asked beforehand is lost alone, and its memory comes back", () => {
  const outcomes = ({ World, dam, attempt, read }) => {
    const other = new World(dam(0.05));
    // These leave about 4 MB, which is too little for the finest field.
    const ballast = [];
    while (attempt(() => ballast.push(new World(dam(0.01)))) === "done");
    ballast.splice(-4).forEach((world) => world.free());
    const rounds = Array.from({ length: 400 }, () => {
      const world = new World(dam(0.02));
      world.step(0.001);
      const outcomes = [attempt(() => read(world, (engine) => engine.set_field_resolution(1024)))];
      return [...outcomes, attempt(() => world.step(0.1)), attempt(() => world.free())].join(" | ");
    });
    ballast.forEach((world) => world.free());
    return [...new Set(rounds), attempt(() => other.step(1))];
  };
  assert.deepEqual(run(outcomes, { megabytes: 16 }), [
    "out-of-memory: the engine ran out of memory, and this world is lost | " +
      "out-of-memory: this world was lost when the engine ran out of memory | done",
    "done",
  ]);
});

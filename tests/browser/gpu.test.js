// `meniscus/gpu` on Chromium's software WebGPU: its calls, its refusals, its player, and a device that fails.

/* global box, create, failureOf, load, newCanvas, PUDDLE, until */

import assert from "node:assert/strict";
import { test } from "node:test";
import { useGpuPage } from "./gpu-page.js";

const session = useGpuPage();
const inPage = (...program) => session.page.evaluate(...program);

function assertNear(found, expected, tolerance) {
  assert.ok(Math.abs(found - expected) <= tolerance, `${found} is not within ${tolerance} of ${expected}`);
}

test("the other entries download nothing of it, and a player needs no other module for it", async () => {
  const taken = () => session.site.requested.splice(0);
  await inPage(() =>
    Promise.all(["index.js", "player/index.js", "element.js", "threads/index.js"].map(load)).then(() => {}),
  );
  const adapter = await inPage(async () => (await load("adapter.js")).findAdapter());
  assert.equal(adapter?.isSoftware, true, "Chromium has no software WebGPU");
  assert.deepEqual(
    taken().filter((path) => path.includes("/gpu/")),
    [],
  );

  await inPage(async () => {
    const [world, { Player }] = [await create(), await load("player/index.js")];
    const player = Object.assign(new Player(newCanvas(), world), { paused: true });
    await new Promise((resolve, reject) => Object.assign(player, { onFrame: resolve, onError: reject }));
    player.destroy();
    world.free();
  });
  const modules = taken().filter((path) => path.endsWith(".wasm"));
  assert.deepEqual(modules, ["/some/where/www/lib/gpu/wasm/meniscus_bg.wasm"]);
});

test("a drop falls freely, and read() gives every particle", async () => {
  const found = await inPage(async () => {
    const liquids = [
      { shape: box(1, 1.5, 0.4, 0.4), color: "#f00" },
      { shape: box(3, 1.5, 0.4, 0.2), material: "oil" },
    ];
    const world = await create(JSON.stringify({ ...PUDDLE, liquids }));
    const before = world.particleCount;
    await world.step(0.05);
    const read = await world.read();
    const alone = [
      await world.positions(new Float32Array(99)),
      await world.velocities(),
      await world.materialIndices(),
      await world.colors(),
    ];
    const lists = Object.entries(read).map(([key, list]) => [key, [list.constructor.name, ...list]]);
    const ids = new Set(await world.particleIds()).size;
    return { before, ids, ...Object.fromEntries(lists), alone: alone.map((list) => [list.constructor.name, ...list]) };
  });
  const { positions, velocities, materialIndices, colors } = found;
  assert.deepEqual([found.before, found.ids], [24, 24]);
  assert.deepEqual(found.alone, [positions, velocities, materialIndices, colors]);
  assert.deepEqual(
    found.alone.map((list) => [list.shift(), list.length]),
    [
      ["Float32Array", 48],
      ["Float32Array", 48],
      ["Uint8Array", 24],
      ["Uint8Array", 96],
    ],
  );
  for (let index = 0; index < 24; index++) {
    const isOil = positions[1 + 2 * index] > 2;
    assertNear(velocities[2 + 2 * index], -9.81 * 0.05, 0.02);
    assert.equal(materialIndices[1 + index], isOil ? 2 : 0);
    if (!isOil) assert.deepEqual(colors.slice(1 + 4 * index, 5 + 4 * index), [255, 0, 0, 255]);
  }
});

test("steps that nobody waits for stay two ahead of the device, and a read waits behind them", async () => {
  const found = await inPage(async () => {
    const bodies = [{ kind: "kinematic", shape: box(0, 1.5, 0.2, 0.2), velocity: [60, 0], collides: [] }];
    const world = await create({ ...PUDDLE, bodies, liquids: [{ shape: box(1, 1.5, 0.4, 0.4) }] });
    /** The body moves on the host, by a metre for each slice that is queued. */
    const queued = () => Math.round(world.body(world.bodies()[0]).position[0]);
    world.step(3 / 60);
    world.step(1 / 60);
    const atOnce = queued();
    const { velocities } = await world.read();
    return { atOnce, atLast: queued(), speed: -velocities[1] };
  });
  assert.deepEqual([found.atOnce, found.atLast], [2, 4]);
  assertNear(found.speed, (9.81 * 4) / 60, 0.02);
});

test("the calls that read the liquid give Promises of what a World gives", async () => {
  const [onGpu, onCpu] = await inPage(async () => {
    const [{ init, World }, { toThinnedScene }] = [await load("index.js"), await load("gpu/internal.js")];
    await init();
    const scene = { ...PUDDLE, bodies: [{ kind: "static", shape: box(3, 0.1, 0.4, 0.2) }] };
    const ask = async (world) => {
      const waited = [];
      const answer = (result) => (waited.push(result instanceof Promise), result);
      await world.step(2 / 60);
      const rounded = {
        pressure: (await answer(world.pressure([1, 0.1]))) / 1000,
        load: (await answer(world.liquidLoad(world.bodies()[0]))).force[1] / 1000,
        ray: (await answer(world.raycast([1, 1.5], [1, 0], { liquid: true }))).distance,
      };
      const exact = {
        made: await answer(world.addLiquid({ shape: box(1, 1.5, 0.4, 0.4), material: "oil" })),
        afterFill: world.particleCount,
        removed: await answer(world.removeLiquid({ shape: box(0.9, 1.5, 0.2, 1) })),
        afterRemoval: world.particleCount,
        measured: await answer(world.measure(box(1, 1.5, 1, 1))),
        inside: (await answer(world.inside(box(1, 1.5, 1, 1)))).particles.length,
        loops: (await answer(world.outlines("oil"))).length,
        saved: new World(await answer(world.toScene())).particleCount,
        dryRay: world.raycast([3, 1], [3, 0]).body,
      };
      const drain = world.addDrain({ shape: box(1, 1.5, 1, 1) });
      await world.step(1 / 60);
      Object.assign(exact, { drained: await answer(world.drained(drain)), afterDrain: world.particleCount });
      return { rounded, exact, waited };
    };
    const world = await create(scene);
    const answers = { ...(await ask(world)), thinned: new World(await toThinnedScene(world, 5)).particleCount };
    return [answers, await ask(new World(scene))];
  });
  assert.deepEqual(onGpu.exact, onCpu.exact);
  assert.deepEqual([onCpu.exact.made, onCpu.exact.removed], [16, 8]);
  for (const [key, value] of Object.entries(onCpu.rounded))
    assertNear(onGpu.rounded[key], value, 0.1 * Math.abs(value));
  assert.deepEqual(new Set(onGpu.waited), new Set([true]));
  assert.equal(onGpu.thinned, Math.ceil(onGpu.exact.afterDrain / 5));
});

test("what it lacks is refused by name, and changes nothing", async () => {
  const { failures, isUnchanged } = await inPage(async () => {
    const { pour } = await load("private-calls.js");
    const [shape, tap] = [box(2, 1.5, 0.4, 0.4), { position: [2, 1.8], rate: 0.1 }];
    const world = await create({ ...PUDDLE, taps: [tap] });
    const reactions = [{ between: ["water", "oil"], become: ["oil", "oil"], rate: 1 }];
    const calls = [
      () => create({ ...PUDDLE, fish: [{ shape, count: 1 }] }),
      () => create({ ...PUDDLE, atmosphere: 1e5 }),
      () => create({ ...PUDDLE, reactions }),
      () => create({ ...PUDDLE, bodies: [{ kind: "soft", shape }] }),
      () => create({ ...PUDDLE, liquids: [{ shape, material: "honey" }] }),
      () => world.addLiquid({ shape, material: "beads" }),
      () => world.addTap({ ...tap, material: "sand" }),
      () => world.setTap(world.taps()[0], { ...tap, material: "honey" }),
      () => pour(world, 1, { ...tap, material: "sand" }),
      () => world.setMaterial({ name: "water", friction: 1 }),
      () => world.addBody({ kind: "soft", shape }),
      () => world.setReactions(reactions),
      () => world.addFish({ shape, count: 1 }),
      () => world.addParticles({ positions: [2, 1.5] }),
      () => world.setParticles([0], { velocity: [1, 0] }),
      () => world.removeParticles([0]),
      () => world.snapshot(),
      () => world.restore(new Uint8Array()),
      () => world.stateHash(),
    ];
    const [before, failures] = [JSON.stringify(await world.toScene()), []];
    for (const call of calls) failures.push(await failureOf(call));
    return { failures, isUnchanged: before === JSON.stringify(await world.toScene()) };
  });
  const expected = [
    ["rejects", "fish", /no fish/],
    ["rejects", "atmosphere", /air/],
    ["rejects", "reactions", /no reactions/],
    ["rejects", "bodies[0].kind", /no soft bodies/],
    ["rejects", "liquids[0].material", /"honey"/],
    ["rejects", "material", /no beads/],
    ["throws", "material", /"sand"/],
    ["throws", "material", /"honey"/],
    ["throws", "material", /"sand"/],
    ["throws", "material", /"water" has friction/],
    ["throws", "kind", /no soft bodies/],
    ["throws", "setReactions", /no reactions/],
    ["throws", "addFish", /no fish/],
    ...["addParticles", "setParticles", "removeParticles"].map((call) => ["throws", call, /single particles/]),
    ...["snapshot", "restore"].map((call) => ["throws", call, /no snapshots/]),
    ["throws", "stateHash", /no state hash/],
  ];
  expected.forEach(([how, path, words], index) => {
    const { message, ...failure } = failures[index];
    assert.deepEqual(failure, { how, kind: "unsupported", path });
    assert.match(message, words);
  });
  assert.ok(isUnchanged);
});

test("a bad argument rejects, and so does every call on a world that is freed", async () => {
  const failures = await inPage(async () => {
    const world = await create();
    const calls = [() => create({ size: [1, -1] }), () => world.step(-1), () => world.positions(new Float32Array(1))];
    const failures = [];
    for (const call of calls) failures.push(await failureOf(call));
    const count = (await world.read()).materialIndices.length;
    world.step(0.1);
    const underWay = failureOf(() => world.read());
    world.free();
    world.free();
    return [
      count,
      ...failures,
      await underWay,
      await failureOf(() => world.step(0)),
      await failureOf(() => world.size),
    ];
  });
  assert.equal(failures.shift(), 200);
  assert.deepEqual(
    failures.map(({ how, kind, path }) => `${how} ${kind} ${path}`),
    [
      ...["size[1]", "seconds", "out", "world", "world"].map((path) => `rejects invalid ${path}`),
      "throws invalid world",
    ],
  );
});

test("a player steps it no faster than the device, lets a pointer hold a body, and swaps it for a World and back", async () => {
  const found = await inPage(async () => {
    const [{ Player }, { World }, { isBehind }] = await Promise.all(
      ["player/index.js", "index.js", "gpu/internal.js"].map(load),
    );
    const world = await create({ ...PUDDLE, gravity: [0, 0], bodies: [{ shape: box(2, 1.2, 0.4, 0.4) }] });
    const canvas = newCanvas();
    const player = new Player(canvas);
    const failure = new Promise((_, reject) => (player.onError = reject));
    const play = (next, steps) => {
      player.world = next;
      return Promise.race([failure, until(() => player.time > (steps - 0.5) / 60)]);
    };
    // The body's velocity is the host's, so it changes only in a step that has been queued.
    let [last, wasHeldBack, stepsHeldBack] = [0, false, 0];
    player.onStep = () => {
      const [speed] = world.body(world.bodies()[0]).velocity;
      [last, stepsHeldBack, wasHeldBack] = [speed, stepsHeldBack + (speed === last), wasHeldBack || isBehind(world)];
    };
    const playing = play(world, 5);
    player.press(0, [2, 1.2]);
    player.move(0, [3, 1.2]);
    await playing;
    const [x] = world.body(world.bodies()[0]).position;
    player.onStep = () => {};
    const counts = [canvas.dataset.particles];
    for (const next of [new World({ ...PUDDLE, spacing: 0.25 }), world]) {
      await play(next, 1);
      counts.push(canvas.dataset.particles);
    }
    player.destroy();
    return { x, counts, wasHeldBack, stepsHeldBack };
  });
  assert.ok(found.x > 2.1, `the body is at ${found.x}`);
  assert.deepEqual([found.counts, found.wasHeldBack, found.stepsHeldBack], [["200", "32", "200"], true, 0]);
});

test("a lost device fails all that is under way and all that follows, but the host's side stays", async () => {
  const { failures, ...host } = await inPage(async () => {
    const [{ Player }, { toEmptyScene }, { loseDevice }] = await Promise.all(
      ["player/index.js", "private-calls.js", "gpu/internal.js"].map(load),
    );
    const [world, shown] = [await create({ ...PUDDLE, title: "Kept" }), await create()];
    const player = Object.assign(new Player(newCanvas(), shown), { paused: true });
    const heard = failureOf(() => new Promise((_, reject) => (player.onError = reject)));
    world.step(0.1);
    const underWay = [() => world.step(1), () => world.read()].map(failureOf);
    loseDevice(world);
    const failures = await Promise.all([...underWay, heard]);
    failures.push(
      ...(await Promise.all([() => world.step(1 / 60), () => world.measure(box(1, 1, 1, 1))].map(failureOf))),
    );
    player.destroy();
    const host = { title: toEmptyScene(world).title, count: world.particleCount };
    world.free();
    return { failures, ...host };
  });
  assert.deepEqual(
    failures.map(({ how, kind }) => `${how} ${kind}`),
    Array(5).fill("rejects device-lost"),
  );
  assert.deepEqual(host, { title: "Kept", count: 200 });
});

test("the next world gets a new device, whose want of memory is told as that, as is the want of an adapter", async () => {
  const [count, shortage, absence] = await inPage(async () => {
    const { GPUAdapter, GPUOutOfMemoryError, GPUUncapturedErrorEvent } = window;
    const { requestDevice } = GPUAdapter.prototype;
    let device;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      return (device = await requestDevice.call(this, descriptor));
    };
    const world = await create();
    const count = (await world.read()).materialIndices.length;
    device.dispatchEvent(new GPUUncapturedErrorEvent("uncapturederror", { error: new GPUOutOfMemoryError("") }));
    const shortage = await failureOf(() => world.step(1 / 60));
    navigator.gpu.requestAdapter = async () => null;
    return [count, shortage, await failureOf(create)];
  });
  assert.deepEqual([count, shortage.kind, absence.kind], [200, "out-of-memory", "unsupported"]);
  assert.match(absence.message, /no WebGPU/);
});

// Snapshots through the package. tests/physics/snapshots.rs has the property that a restored world keeps its bits.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init, World } from "../../pkg/index.js";

await init();

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
const busy = () => new World(fixture("snapshot-1.json").toString());
const seen = (world) => [world.stateHash(), world.positions(), world.bodies(), world.taps(), world.contactEvents()];

test("a restored world has the same ids and events, and goes on with the same bits", () => {
  const [world, other] = [busy(), new World({ size: [9, 9] })];
  world.removeBody(world.bodies()[0]);
  world.step(0.4);
  assert.notDeepEqual(world.contactEvents(), []);
  other.restore(world.snapshot());
  assert.deepEqual([other.size, other.spacing, seen(other)], [[2, 1.5], 0.06, seen(world)]);
  for (const each of [world, other]) each.step(1);
  assert.deepEqual(seen(other), seen(world));
});

test("a snapshot goes into an array that has room, and else into a new one", () => {
  const world = busy();
  const bytes = world.snapshot();
  const roomy = new Uint8Array(bytes.length + 10).subarray(3);
  const filled = world.snapshot(roomy);
  assert.deepEqual([filled, filled.buffer === roomy.buffer, filled.byteOffset], [bytes, true, 3]);
  const short = new Uint8Array(bytes.length - 1);
  assert.deepEqual([world.snapshot(short), short.some(Boolean)], [bytes, false]);
  assert.throws(() => world.snapshot([]), { message: "out: must be a Uint8Array, got Array", kind: "invalid" });
});

test("the bytes may come as a Buffer, an ArrayBuffer or a view at any offset, and a native build's open too", () => {
  const stored = fixture("snapshot-1.bin");
  const shifted = new Uint8Array([0, ...stored]).subarray(1);
  const worlds = [stored, shifted, shifted.slice().buffer].map((bytes) => {
    const world = new World({ size: [1, 1] });
    world.restore(bytes);
    return world;
  });
  assert.deepEqual([worlds[0].bodies(), worlds[0].particleCount], [[2, 3, 4, 5], 164]);
  assert.equal(new Set(worlds.map((world) => world.stateHash())).size, 1);
});

test("what is no whole snapshot is refused by its cause, and changes nothing", () => {
  const world = busy();
  const [bytes, before] = [world.snapshot(), seen(world)];
  const transferred = bytes.slice();
  structuredClone(transferred, { transfer: [transferred.buffer] });
  const none = "must be the bytes that snapshot() gave, got none; were they transferred?";
  const refusals = [
    [transferred, none],
    [transferred.buffer, none],
    [bytes.subarray(0, 100), `is cut short: it has 100 of ${bytes.length} bytes`],
    [bytes.map((byte, index) => (index === 500 ? ~byte : byte)), "is damaged: its checksum does not match"],
    [
      fixture("snapshot-1.json"),
      "must be the bytes that snapshot() gave, got JSON text; make a new world from a scene",
    ],
    [world.toScene(), "must be a Uint8Array, got Object"],
    [undefined, "must be a Uint8Array, got Undefined"],
  ];
  for (const [bad, problem] of refusals) {
    assert.throws(() => world.restore(bad), { message: `snapshot: ${problem}`, kind: "invalid", path: "snapshot" });
  }
  assert.deepEqual(seen(world), before);
});

test("a call hashes alike after a trip through JSON, which drops the sign of zero", () => {
  const [sender, receiver, gravity] = [busy(), busy(), [-0, -9]];
  sender.setGravity(gravity);
  receiver.setGravity(JSON.parse(JSON.stringify(gravity)));
  assert.equal(sender.stateHash(), receiver.stateHash());
});

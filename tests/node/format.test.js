// The stored format: the schema against the parser, and the files and links of earlier releases.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { Ajv2020 } from "ajv/dist/2020.js";
import { init, World } from "../../pkg/index.js";
import { decodeText, sceneText } from "../../www/app/editor/files.js";
import { fromFragment, toFragment } from "../../www/app/editor/link.js";

await init();

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const schema = JSON.parse(read("docs/scene.schema.json"));
const validate = new Ajv2020().compile(schema);
const FIXTURE = read("tests/fixtures/version-1.json");

/** That scene, with each key that has come since. */
const EVERY_KEY = JSON.stringify({
  ...JSON.parse(FIXTURE),
  look: { theme: "paper", shading: "flat", backdrop: "#fff8ee", terrain: "#345" },
  fish: [{ shape: { type: "circle", center: [1, 1.2], radius: 0.2 }, count: 5 }],
  bodies: [
    ...JSON.parse(FIXTURE).bodies.map((body) => ({ ...body, color: "#ff5a1f" })),
    {
      shapes: [0.5, 0.7].map((x) => ({ type: "circle", center: [x, 1.5], radius: 0.15 })),
      fixedRotation: true,
      gravityScale: 0.5,
      linearDamping: 0.1,
      angularDamping: 0.2,
      collides: ["liquid", "terrain"],
      group: "cart",
    },
    { kind: "soft", stiffness: 5e4, shape: { type: "circle", center: [1.5, 1.5], radius: 0.15 } },
  ],
  atmosphere: 101325,
  air: [{ point: [1, 1], pressure: 2e5 }],
  reactions: [{ between: ["slime", "sand"], become: ["oil", "honey"], rate: 2 }],
  joints: [
    { type: "revolute", b: 0, anchor: [1, 1], angle: 0.1, limits: [-1, 1], motor: { speed: 1, torque: 5 } },
    {
      type: "prismatic",
      anchor: [1, 1],
      axis: [1, 2],
      translation: 0.1,
      limits: [0, 1],
      motor: { speed: 1, force: 5 },
    },
    { type: "distance", anchorA: [1, 1], anchorB: [2, 1], length: 2, rope: true, spring: { frequency: 2, damping: 1 } },
    { type: "weld", anchor: [1, 1], breakForce: 100 },
  ].map((joint) => ({ a: JSON.parse(FIXTURE).bodies.length, ...joint })),
});

function refusal(scene) {
  try {
    new World(scene).free();
    return undefined;
  } catch (error) {
    return error.message;
  }
}

/** The path to every value, and the value. */
function* walk(value, path = []) {
  yield [path, value];
  if (typeof value === "object") for (const key of Object.keys(value ?? {})) yield* walk(value[key], [...path, key]);
}

function changed(path, value) {
  const scene = JSON.parse(EVERY_KEY);
  path.slice(0, -1).reduce((parent, key) => parent[key], scene)[path.at(-1)] = value;
  return JSON.parse(JSON.stringify(scene));
}

test("a version 1 file and a version 1 link open, whole", async () => {
  for (const text of [FIXTURE, await fromFragment(read("tests/fixtures/version-1.link").trim())]) {
    const [world, written] = [new World(text), JSON.parse(FIXTURE)];
    const scene = world.toScene();
    for (const key of ["title", "size", "gravity", "spacing", "field", "maxParticles", "terrain", "taps", "drains"]) {
      assert.deepEqual(scene[key], written[key], key);
    }
    assert.deepEqual(world.material("slime"), { ...written.materials[0], damping: world.material("water").damping });
    assert.equal(world.material("oil").color, "#ff8800");
    assert.deepEqual({ ...scene.bodies[0], velocity: [0, 0] }, written.bodies[0]);
    assert.deepEqual(scene.bodies.slice(1), written.bodies.slice(1));
    assert.deepEqual(
      scene.particles.find(({ material }) => material === "sand").positions,
      written.particles[0].positions,
    );
    const [ids, colors, materials] = [[...world.particleIds()], world.colors(), [...world.materialIndices()]];
    assert.deepEqual([...colors.subarray(4 * ids.indexOf(7)).slice(0, 4)], [10, 20, 200, 255]);
    assert.deepEqual(
      [0, 4, 5].map((index) => materials.filter((each) => each === index).length),
      [24, 2, 32],
    );
    assert.ok(world.distance([3.3, 1]) < -0.15 && world.distance([1, 0.4]) > 0.15);
  }
});

test("the gallery's scenes, and what they become, meet the schema", () => {
  for (const text of [
    EVERY_KEY,
    ...readdirSync("www/scenes", { recursive: true })
      .filter((file) => file.endsWith(".json"))
      .map((file) => read(`www/scenes/${file}`)),
  ]) {
    const world = new World(text);
    world.step(0.1);
    for (const scene of [JSON.parse(text), JSON.parse(sceneText(world.toScene()))]) {
      assert.ok(validate(scene), JSON.stringify(validate.errors?.[0]));
      assert.equal(refusal(scene), undefined);
    }
    world.free();
  }
});

test("the schema and the parser know the same keys", () => {
  const inSchema = [schema, ...Object.values(schema.$defs)].filter((each) => each.properties);
  const objects = [...walk(JSON.parse(EVERY_KEY))].filter(
    ([, value]) => typeof value === "object" && !Array.isArray(value),
  );
  const inParser = objects.map(([path]) =>
    refusal(changed([...path, "typo"], 1))
      .split("the keys are ")[1]
      .split(", "),
  );
  const sets = (lists) => [...new Set(lists.map((keys) => keys.sort().join()))].sort();
  assert.deepEqual(sets(inParser), sets(inSchema.map(({ properties }) => Object.keys(properties))));
});

test("the schema and the parser agree on every value, but for the rules that a schema cannot state", () => {
  const unstated =
    /^air: needs an atmosphere|^reactions\[0\]\.be\w+\[\d\]: must be "water"|^(liquids|taps|drains|particles)\[\d\]\.material: must be "water"|^spacing: must be at (least|most)|^field: .* of this shape|m\/s²?, got|must not cross itself|on one line|like the first row|like positions|for each particle, got|Base64, but it is cut short|^particles(\[0\]\.positions\[|: must have at most)|raise maxParticles|too small for a soft body|must not be a soft body|^joints\[\d\]\.[ab]: must be (the index|another body|a dynamic)|must have the low one first|\.length: must be greater than 0/;
  const ends = [...walk(schema)].filter(([path]) => /imum$/i.test(path.at(-1))).map(([, end]) => end);
  const numbers = [...new Set(ends.flatMap((end) => [end, end + 1, end - 1, 2 * end]))];
  const others = [undefined, null, true, "", "x", "f", "#abc", "static", "cut", "mask", [], [0, 0], [1, 2, 3], {}, 0.5];
  let refused = 0;
  for (const [path, own] of [...walk(JSON.parse(EVERY_KEY))].slice(1)) {
    // Vast fields and worlds are slow to build, and tell no more.
    const isSlow = (value) => path[0] === "field" && value > 50 && value < 4096;
    for (const value of [...others, ...(typeof own === "number" ? numbers : [1])].filter((value) => !isSlow(value))) {
      const scene = changed(path, value);
      const message = refusal(scene);
      refused += Number(Boolean(message));
      const agree = validate(scene) ? !message || unstated.test(message) : message;
      assert.ok(agree, `${path.join(".")} = ${JSON.stringify(value)}: ${message ?? "accepted"}`);
    }
  }
  assert.ok(refused > 2000);
});

test("a mask or a list of particles that is wrong says where", () => {
  const cases = [
    [
      ["terrain", 2, "shape", "cover", 1],
      "4fg0",
      "terrain[2].shape.cover[1]: must have one hexadecimal digit for each pixel, but pixel 2 has not",
    ],
    [
      ["terrain", 2, "shape", "cover", 2],
      "fff",
      "terrain[2].shape.cover[2]: must have 4 pixels like the first row, got 3",
    ],
    [
      ["bodies", 1, "shape"],
      JSON.parse(FIXTURE).terrain[2].shape,
      'bodies[1].shape.type: must not be "mask" here; a mask is for terrain, fills and drains, or the one shape of a soft body',
    ],
    [["particles", 0, "positions"], "AAA*", "particles[0].positions: must be Base64, but character 4 is not"],
    [
      ["particles", 0, "positions"],
      "AAAA",
      "particles[0].positions: must have 8 bytes for each particle, got 3 in all",
    ],
    [["particles", 0, "ids"], "AQAAAAEAAAA=", "particles: must have each id once, got 1 twice"],
    [
      ["terrain", 2, "shape", "cover"],
      Array(1024).fill("0f".repeat(512)),
      "terrain: must have at most 65536 points in all, got 279308",
    ],
  ];
  for (const [path, value, message] of cases) assert.equal(refusal(changed(path, value)), message);
});

test("a byte order mark, CRLF and UTF-16 make no difference", () => {
  const windows = FIXTURE.replaceAll("\n", "\r\n");
  for (const text of [windows, `\ufeff${windows}`]) {
    for (const bytes of [Buffer.from(text), Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()]) {
      assert.equal(decodeText(bytes), windows);
    }
  }
});

test("a link that is cut or changed anywhere is refused by name, and one in a sentence opens", async () => {
  const fragment = await toFragment(FIXTURE);
  assert.equal(await fromFragment(`${fragment}).`), FIXTURE);
  for (let at = 3; at < fragment.length; at += at < 12 ? 1 : 17) {
    await assert.rejects(fromFragment(fragment.slice(0, at)), /cut short/);
    const other = fragment[at] === "7" ? "1" : "7";
    await assert.rejects(fromFragment(fragment.slice(0, at) + other + fragment.slice(at + 1)), /damaged|cut short/);
  }
});

test("what is too large for a link makes none, and a link that unpacks to too much is refused", async () => {
  assert.equal(await toFragment(JSON.stringify(new World(read("www/scenes/ring.json")).toScene())), undefined);
  const letters = deflateSync(Buffer.alloc(100 << 20, " ")).toString("base64url");
  await assert.rejects(fromFragment(`#s=${letters.length}.${letters}`), /more than the limit of 8 MB/);
});

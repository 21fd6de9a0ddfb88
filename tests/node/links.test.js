// The share-link decoder on generated input: it gives text or a plain error, and never anything else.
// `LINKS=100000` tries more.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { init, World } from "../../pkg/index.js";
import { fromFragment, toFragment } from "../../www/app/editor/link.js";

await init();
const COUNT = Number(process.env.LINKS ?? 1200);
const scene = readFileSync(new URL("../fixtures/version-1.json", import.meta.url));

let seed = 1952;
const below = (count) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * count);
const noise = (length) => Buffer.from(Array.from({ length }, () => below(256)));
const wrap = (bytes) => `#s=${bytes.toString("base64url").length}.${bytes.toString("base64url")}`;

/** Replaces a few short stretches, with noise or with bytes from elsewhere in it. */
function damage(bytes) {
  for (let cuts = 1 + below(3); cuts > 0; cuts--) {
    const [at, from] = [below(bytes.length), below(bytes.length)];
    const patch = below(2) ? noise(below(3)) : bytes.subarray(from, from + below(9));
    bytes = Buffer.concat([bytes.subarray(0, at), patch, bytes.subarray(at + below(4))]);
  }
  return bytes;
}

const MAKERS = [
  () => `#s=${noise(below(40)).toString("latin1")}`,
  () => `#s=${below(10 ** below(11))}.${noise(below(60)).toString("base64url")}`,
  () => wrap(Buffer.concat([Buffer.from([0x78, 0x9c]), noise(below(200))])),
  () => wrap(damage(deflateSync(scene))),
  () => wrap(deflateSync(damage(scene))),
  () => damage(Buffer.from(wrap(deflateSync(scene)))).toString("latin1"),
];

test("any link opens, or says what is wrong with it", async () => {
  const outcomes = new Set();
  for (let index = 0; index < COUNT; index++) {
    const link = MAKERS[index % MAKERS.length]();
    try {
      new World(await fromFragment(link)).free();
      outcomes.add("opens");
    } catch (error) {
      const isPlain =
        error.constructor === Error && (error.kind ? error.kind !== "internal" : /^It /.test(error.message));
      assert.ok(isPlain, `${error.stack}\nfor ${JSON.stringify(link)}`);
      outcomes.add(error.kind ?? "link");
    }
  }
  for (const outcome of ["opens", "link", "syntax", "invalid"]) assert.ok(outcomes.has(outcome), outcome);
});

test("any text comes back from its link", async () => {
  for (let index = 0; index < COUNT / 10; index++) {
    const text = JSON.stringify(noise(below(600)).toString(below(2) ? "utf8" : "utf16le"));
    assert.equal(await fromFragment(await toFragment(text)), text);
  }
});

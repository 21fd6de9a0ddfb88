// Ties each World to its object in wasm, out of reach of programs that use the package, and keeps a trap in one
// world from harming the others.

import { engineExports } from "./instance.js";
import { Engine, heap_is_spent, salvage } from "./wasm/meniscus.js";

/** @typedef {{ engine: Engine, address: number, changes: number }} Entry */

/**
 * Each world's entry, or why it has none any more.
 * @type {WeakMap<object, Entry | string>}
 */
const entries = new WeakMap();

/**
 * @param {object} world
 * @param {unknown} scene
 */
export function createEngine(world, scene) {
  const engine = guarded(undefined, () => new Engine(scene));
  entries.set(world, { engine, address: engine.address(), changes: 0 });
}

/** @param {object} world */
export function freeEngine(world) {
  const entry = entries.get(world);
  if (typeof entry === "object") entry.engine.free();
  entries.set(world, "this world has been freed");
}

/** @param {object} world */
function entryOf(world) {
  const entry = entries.get(world);
  if (typeof entry === "object") return entry;
  throw new Error(entry ?? "world: must be a World");
}

/** @param {object} world */
export const isAlive = (world) => typeof entries.get(world) === "object";

/**
 * For a call that takes little memory.
 * @param {object} world
 */
export const engineOf = (world) => entryOf(world).engine;

/**
 * How often a world has been changed.
 * @param {object} world
 */
export const changesOf = (world) => entryOf(world).changes;

/**
 * Makes a call that may take much.
 * @template T
 * @param {object} world
 * @param {(engine: Engine) => T} call
 */
export function read(world, call) {
  const { engine } = entryOf(world);
  return guarded(world, () => call(engine));
}

/**
 * The same, for one that changes the world.
 * @template T
 * @param {object} world
 * @param {(engine: Engine) => T} call
 */
export function change(world, call) {
  entryOf(world).changes++;
  return read(world, call);
}

/**
 * The engine asks for large amounts of memory beforehand, and refuses cleanly. If a small allocation fails all the
 * same, the call ends in a trap, half done. That world is then given up, and its memory taken back.
 * @template T
 * @param {object | undefined} world
 * @param {() => T} call
 */
function guarded(world, call) {
  const stack = engineExports().stack_pointer;
  const top = stack.value;
  try {
    return call();
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    stack.value = top;
    const [kind, reason] = heap_is_spent() ? ["out-of-memory", "ran out of memory"] : ["internal", "met a fault"];
    const entry = world && entries.get(world);
    if (world && typeof entry === "object") {
      entries.set(world, `this world was lost when the engine ${reason}`);
      // This keeps the garbage collector from freeing it a second time.
      Reflect.get(entry.engine, "__destroy_into_raw").call(entry.engine);
      salvage(entry.address);
    }
    throw Object.assign(new Error(`the engine ${reason}${world ? ", and this world is lost" : ""}`, { cause }), {
      kind,
    });
  }
}

// Ties each World to its object in wasm, out of reach of programs that use the package, and keeps a trap in one
// world from harming the others.

import { invalid } from "./errors.js";
import { instanceFor } from "./instance.js";

/** @import { Instance } from "./instance.js" */
/** @import { Engine } from "./wasm/meniscus.js" */
/** @import { DeviceImages, Shot, ViewName } from "./render/types.js" */
/** @import { Tap } from "./types.js" */
/** @typedef {{ engine: Engine, instance: Instance, address: number, changes: number, driver?: Driver }} Entry */

/**
 * What drives the liquid of a `GpuWorld`, as far as the rest of the package needs it. It comes with the world, so that
 * nothing else imports that engine. `gpu/driver.js` explains each member.
 * @typedef {object} Driver
 * @property {() => boolean} isBehind
 * @property {(seconds: number) => void} queueStep
 * @property {(holder: number, tap: Tap) => void} pour
 * @property {number} typical
 * @property {(view: ViewName, shot: Shot) => DeviceImages} paint
 * @property {() => void} free
 */

/**
 * Each world's entry, or why it has none any more.
 * @type {WeakMap<object, Entry | { words: string, kind: string }>}
 */
const entries = new WeakMap();

/** @type {Function | undefined} */
let ThreadedWorld;

/** @param {Function} type Worlds of this class live in the module that has threads. */
export const preferThreads = (type) => (ThreadedWorld = type);

/**
 * @param {object} world
 * @param {unknown} scene
 */
export function createEngine(world, scene) {
  const instance = instanceFor(ThreadedWorld && world instanceof ThreadedWorld ? "threaded" : "plain");
  const engine = guarded(undefined, (bindings) => new bindings.Engine(scene), instance);
  adoptEngine(world, engine, instance);
}

/**
 * @param {object} world
 * @param {Engine} engine
 * @param {Instance} instance
 * @param {Driver} [driver]
 */
export function adoptEngine(world, engine, instance, driver) {
  entries.set(world, { engine, instance, address: engine.address(), changes: 0, driver });
}

/** @param {object} world */
export function freeEngine(world) {
  if (isAlive(world)) {
    driverOrNone(world)?.free();
    engineOf(world).free();
  }
  entries.set(world, { words: "this world has been freed", kind: "invalid" });
}

/** @param {object} world */
function entryOf(world) {
  const entry = entries.get(world);
  if (entry && "engine" in entry) return entry;
  throw entry
    ? Object.assign(new Error(entry.words), { kind: entry.kind, path: "world" })
    : invalid("world", "must be a World");
}

/** @param {object} world */
export const isAlive = (world) => "engine" in (entries.get(world) ?? {});

/**
 * For a call that takes little memory.
 * @param {object} world
 */
export const engineOf = (world) => entryOf(world).engine;

/**
 * Only a `GpuWorld` has one.
 * @param {object} world
 */
export const driverOrNone = (world) => entryOf(world).driver;

/** @param {object} world */
export const isOnGpu = (world) => driverOrNone(world) !== undefined;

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
  const { engine, instance } = entryOf(world);
  return guarded(world, () => call(engine), instance);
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
 * A step of a world that is asleep does not count as a change, so its picture is left as it is.
 * @param {object} world
 * @param {number} seconds
 */
export function step(world, seconds) {
  const { engine, instance } = entryOf(world);
  if (instance.team?.takeDeath()) {
    const words = "step: a worker thread has died. The world is as it was, and later steps take one thread";
    throw Object.assign(new Error(words), { kind: "internal", path: "step" });
  }
  (engine.is_asleep() ? read : change)(world, () => engine.step(seconds));
}

/**
 * The engine asks for large amounts of memory beforehand, and refuses cleanly. If a small allocation fails all the
 * same, the call ends in a trap, half done. That world is then given up, and its memory taken back.
 * @template T
 * @param {object | undefined} world
 * @param {(bindings: Instance["bindings"]) => T} call
 * @param {Instance} [instance]
 */
export function guarded(world, call, { bindings, stack_pointer: stack, team } = instanceFor()) {
  const top = stack.value;
  try {
    return call(bindings);
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    stack.value = top;
    const fault = team?.takeDeath() ? "lost a worker thread" : "met a fault";
    const [kind, reason] = bindings.heap_is_spent() ? ["out-of-memory", "ran out of memory"] : ["internal", fault];
    // They may be in the middle of a loop that will never end.
    if (kind === "internal") team?.dismiss();
    if (world && isAlive(world)) {
      const { engine, address, driver } = entryOf(world);
      entries.set(world, { words: `this world was lost when the engine ${reason}`, kind });
      // This keeps the garbage collector from freeing it.
      Reflect.get(engine, "__destroy_into_raw").call(engine);
      // After a fault, nothing in it can be trusted, not even to free it.
      if (kind === "out-of-memory") {
        bindings.salvage(address);
        driver?.free();
      }
    }
    throw Object.assign(new Error(`the engine ${reason}${world ? ", and this world is lost" : ""}`, { cause }), {
      kind,
    });
  }
}

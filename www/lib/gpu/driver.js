// Drives the liquid of one world on its device: it paces the steps, keeps the calls in order, and fetches particles.

import { webGpu } from "../adapter.js";
import { adoptEngine, change, driverOrNone, guarded, isAlive, read } from "../engines.js";
import { invalid, unsupported } from "../errors.js";
import { instanceFor } from "../instance.js";
import { DevicePainter } from "./device-painter.js";
import { init } from "./init.js";
import { Turns } from "./turns.js";
import { Device } from "./wasm/meniscus.js";

/** @import { Shot, ViewName } from "../render/types.js" */
/** @import { Tap } from "../types.js" */
/** @import { Engine, Fetched } from "./wasm/meniscus.js" */

/** The most slices on the device at once: one that it works on, and one for it to go on with. */
const MOST_AHEAD = 2;

/**
 * Gives a new world a scene, and a device for its liquid.
 * @template {object} World
 * @param {World} world
 * @param {unknown} scene
 * @param {boolean} isTimed
 */
export async function open(world, scene, isTimed) {
  if (!webGpu()) {
    const cause = globalThis.isSecureContext === false ? "a page needs HTTPS or localhost for it" : "no navigator.gpu";
    throw unsupported("gpu", `there is no WebGPU here: ${cause}`);
  }
  await init();
  const instance = instanceFor("gpu");
  const [device, engine] = await guarded(undefined, () => Device.open(scene, isTimed), instance);
  adoptEngine(world, engine, instance, new Driver(world, device));
  return world;
}

/** @param {object} world */
export function driverOf(world) {
  const driver = driverOrNone(world);
  if (!(driver instanceof Driver)) throw invalid("world", "must be a GpuWorld");
  return driver;
}

export class Driver {
  #world;
  #device;
  #turns = new Turns();
  #painter = new DevicePainter();
  /** @type {Promise<void>} Settles when all but the last slice that was queued are done. */
  #caughtUp = Promise.resolve();
  /** Simulated seconds that have been queued. */
  #time = 0;

  /**
   * @param {object} world
   * @param {Device} device
   */
  constructor(world, device) {
    this.#world = world;
    this.#device = device;
  }

  /**
   * @template T
   * @param {(device: Device, engine: Engine) => T} call
   */
  read(call) {
    return read(this.#world, (/** @type {any} */ engine) => call(this.#device, engine));
  }

  /**
   * The same, for a call that changes the world.
   * @template T
   * @param {(device: Device, engine: Engine) => T} call
   */
  change(call) {
    return change(this.#world, (/** @type {any} */ engine) => call(this.#device, engine));
  }

  /**
   * Makes a call in its turn, and waits for its answer and for the reports that came before that.
   * @template T
   * @template [U=T]
   * @param {(device: Device, engine: Engine) => Promise<T>} call
   * @param {(answer: T) => U} [then] Makes the result of the answer.
   * @returns {Promise<U>}
   */
  ask(call, then = (/** @type {any} */ answer) => answer) {
    return this.#toCaller(async () => {
      /** @type {Promise<T> | undefined} */
      let pending;
      await this.#turns.take(() => void (pending = this.read(call)));
      const answer = /** @type {T} */ (await pending);
      this.#takeReports();
      return then(answer);
    });
  }

  /**
   * Fetches the particles, and has the host's world hold them for one `question`.
   * @template T
   * @param {() => T} question
   * @param {number} [stride] It gets only one in so many.
   */
  withParticles(question, stride = 1) {
    /** @type {(device: Device, engine: Engine) => Promise<Fetched>} */
    const fetch = (device, engine) => (stride > 1 ? device.fetch_thinned(engine, stride) : device.fetch(engine));
    return this.ask(fetch, (fetched) => {
      const swap = () => this.read((_, engine) => fetched.swap_with(engine));
      swap();
      try {
        return question();
      } finally {
        if (isAlive(this.#world)) swap();
        fetched.free();
      }
    });
  }

  /** @param {number} seconds */
  step(seconds) {
    return this.#toCaller(async () => {
      const slices = this.read(() => Device.slices_of(seconds));
      let caughtUp = this.#caughtUp;
      /** @type {(first: number) => Promise<void> | void} */
      const queueFrom = (first) => {
        for (let slice = first; slice < slices; slice++) {
          if (this.#takeReports() >= MOST_AHEAD) return this.#caughtUp.then(() => queueFrom(slice));
          caughtUp = this.#queueSlice(seconds, slice, slices);
        }
        if (slices === 0) this.queueStep(0);
      };
      await this.#turns.take(() => queueFrom(0));
      await caughtUp;
      this.#takeReports();
    });
  }

  /** Whether a step would have to wait. It throws if the device has failed. */
  isBehind() {
    return this.#takeReports() >= MOST_AHEAD || this.#turns.isBusy;
  }

  /** @param {number} seconds They are queued at once, so they should be few. */
  queueStep(seconds) {
    const slices = this.read(() => Device.slices_of(seconds));
    if (slices === 0) this.read((device, engine) => device.begin_step(engine, 0));
    for (let slice = 0; slice < slices; slice++) this.#queueSlice(seconds, slice, slices);
  }

  /** How many particles there are and how many have been crushed, as last reported. */
  counts() {
    return this.read((device, engine) => {
      try {
        device.take_reports(engine);
      } catch (error) {
        if (!isDeviceFailure(error)) throw error;
      }
      return { particles: device.particle_count(), crushed: device.crushed_count(engine) };
    });
  }

  /** @type {(holder: number, tap: Tap) => void} */
  pour(holder, tap) {
    this.change((device, engine) => device.pour(engine, holder, tap));
  }

  /** What the next images would say of a chart's readings. */
  get typical() {
    return this.#painter.typical;
  }

  /** @type {(view: ViewName, shot: Shot) => import("../render/types.js").DeviceImages} */
  paint(view, shot) {
    return this.read((device, engine) => this.#painter.paint(device, engine, view, shot, this.#time));
  }

  free() {
    this.#painter.free();
    try {
      this.#device.free();
    } catch {
      // A call that ended in a trap still holds it, and has been reported already.
    }
  }

  /** Returns how many slices are still on the device. */
  #takeReports() {
    return this.read((device, engine) => device.take_reports(engine));
  }

  /** @type {(seconds: number, slice: number, slices: number) => Promise<void>} One of a step's. */
  #queueSlice(seconds, slice, slices) {
    this.#caughtUp = this.change((device, engine) => {
      // If the device has failed, the world stays as it is.
      device.take_reports(engine);
      if (slice === 0) device.begin_step(engine, seconds);
      return device.advance(engine, seconds / slices, slice === slices - 1);
    });
    // A failure lasts, so whoever does not wait for this hears of it from the next call.
    this.#caughtUp.catch(() => {});
    this.#time += seconds / slices;
    return this.#caughtUp;
  }

  /**
   * A failed device or a freed world rejects all that is under way, and every later call too. So those rejections do not
   * count as unhandled, though any other does.
   * @template T
   * @param {() => Promise<T>} work
   */
  #toCaller(work) {
    /** @type {Promise<T>} */
    const result = work().catch((error) => {
      if (isDeviceFailure(error) || !isAlive(this.#world)) result.catch(() => {});
      throw error;
    });
    return result;
  }
}

/** @param {any} error */
const isDeviceFailure = (error) => error?.path === "gpu" && ["device-lost", "out-of-memory"].includes(error.kind);

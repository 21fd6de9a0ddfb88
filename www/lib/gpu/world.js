// The public face of a world whose liquid is on a GPU.

import { change, engineOf, isAlive } from "../engines.js";
import { unsupported } from "../errors.js";
import { World } from "../world.js";
import { driverOf, open } from "./driver.js";
import { HostWorld } from "./host-world.js";
import { Device } from "./wasm/meniscus.js";

/** @import { Blast, Body, Contents, Liquid, LiquidLoad, Material, ParticleBatch, ParticleEdit } from "../types.js" */
/** @import { ParticleIds, RayFilter, RayHit, Reaction, Scene, School, Shape, Tap, Vec2 } from "../types.js" */
/** @import { Driver } from "./driver.js" */

/**
 * Every particle of one moment, in one order. Each list is as `World` gives it from the call of that name.
 * @typedef {object} Particles
 * @property {Float32Array} positions
 * @property {Float32Array} velocities
 * @property {Uint8Array} materialIndices
 * @property {Uint8Array} colors
 */

const onHost = World.prototype;

/** Only this file may call the constructor. */
const KEY = Symbol();

/** One that has no scene yet. */
export const newWorld = () => /** @type {GpuWorld} */ (Reflect.construct(GpuWorld, [KEY]));

/**
 * A running simulation whose liquid is on a GPU. It has the physics of a `World`, but not its bits. Its calls are those of
 * a `World`. The ones that read the liquid return a Promise, and wait behind any step that has yet to be queued.
 */
export class GpuWorld extends HostWorld {
  /**
   * @private
   * @param {symbol} key
   */
  constructor(key) {
    super();
    if (key !== KEY) throw new TypeError("a GpuWorld is made by await GpuWorld.create(scene)");
  }

  /**
   * It rejects with the kind `unsupported` if there is no WebGPU, or if the scene has what this engine lacks.
   * @param {Scene | string} scene An object or JSON text.
   * @returns {Promise<GpuWorld>}
   */
  static create(scene) {
    return open(newWorld(), scene, false);
  }

  /**
   * Advances exactly this long. It resolves once that is queued, and the device is at most a frame behind.
   * @param {number} seconds From 0 to 10.
   * @returns {Promise<void>}
   */
  step(seconds) {
    return promised(this, (driver) => driver.step(seconds));
  }

  /** How many particles there were a frame or two ago, or at the last call that waited for the liquid. */
  get particleCount() {
    return driverOf(this).counts().particles;
  }

  /** How many had vanished by then, because no room was left for them anywhere near. */
  get crushedCount() {
    return driverOf(this).counts().crushed;
  }

  /**
   * Fetches every particle.
   * @returns {Promise<Particles>}
   */
  read() {
    return withParticles(this, () => ({
      positions: onHost.positions.call(this),
      velocities: onHost.velocities.call(this),
      materialIndices: onHost.materialIndices.call(this),
      colors: onHost.colors.call(this),
    }));
  }

  /**
   * Like the next four, it fetches every particle. For several lists, `read()` is quicker.
   * @param {Float32Array} [out]
   * @returns {Promise<Float32Array>}
   */
  positions(out) {
    return withParticles(this, () => onHost.positions.call(this, out));
  }

  /**
   * @param {Float32Array} [out]
   * @returns {Promise<Float32Array>}
   */
  velocities(out) {
    return withParticles(this, () => onHost.velocities.call(this, out));
  }

  /**
   * @param {Uint8Array} [out]
   * @returns {Promise<Uint8Array>}
   */
  materialIndices(out) {
    return withParticles(this, () => onHost.materialIndices.call(this, out));
  }

  /**
   * @param {Uint32Array} [out]
   * @returns {Promise<Uint32Array>}
   */
  particleIds(out) {
    return withParticles(this, () => onHost.particleIds.call(this, out));
  }

  /**
   * @param {Uint8Array} [out]
   * @returns {Promise<Uint8Array>}
   */
  colors(out) {
    return withParticles(this, () => onHost.colors.call(this, out));
  }

  /**
   * A material that is in use must stay a runny liquid.
   * @param {Material} material
   * @returns {number} Its index into `materialNames()`.
   */
  setMaterial(material) {
    return driverOf(this).change((device, engine) => device.set_material(engine, material));
  }

  /**
   * @param {Liquid} liquid Not of beads, grains or a thick liquid.
   * @returns {Promise<number>} How many particles it made.
   */
  addLiquid(liquid) {
    return ask(this, (device, engine) => change(this, () => device.add_liquid(engine, liquid)));
  }

  /**
   * @param {{ shape: Shape, material?: string }} liquid
   * @returns {Promise<number>} How many particles it removed.
   */
  removeLiquid(liquid) {
    return ask(this, (device, engine) => change(this, () => device.remove_liquid(engine, liquid)));
  }

  /**
   * @param {Tap} tap Not of beads, grains or a thick liquid.
   * @returns {number} Its id.
   */
  addTap(tap) {
    return driverOf(this).change((device, engine) => device.add_tap(engine, tap));
  }

  /**
   * @param {number} id
   * @param {Tap} tap
   */
  setTap(id, tap) {
    driverOf(this).change((device, engine) => device.set_tap(engine, id, tap));
  }

  /**
   * @param {number} id
   * @returns {Promise<Record<string, number>>} The square metres of each material that a drain has taken.
   */
  drained(id) {
    return ask(
      this,
      (device, engine) => device.finish(engine),
      () => onHost.drained.call(this, id),
    );
  }

  /**
   * It counts on the device, so it is cheap.
   * @param {Shape} shape
   * @returns {Promise<Record<string, number>>} The square metres of each material in it.
   */
  measure(shape) {
    return ask(this, (device, engine) => device.measure(engine, shape));
  }

  /**
   * It fetches every particle.
   * @param {string} [material]
   * @returns {Promise<Float32Array[]>}
   */
  outlines(material) {
    return withParticles(this, () => onHost.outlines.call(this, material));
  }

  /** @param {Blast} blast */
  blast(blast) {
    driverOf(this).change((device, engine) => device.blast(engine, blast));
  }

  /**
   * @param {Vec2} point
   * @returns {Promise<number>} Pascals above the open air's.
   */
  pressure(point) {
    return ask(this, (device, engine) => device.pressure(engine, point));
  }

  /**
   * It fetches every particle.
   * @param {Shape} shape
   * @returns {Promise<Contents>}
   */
  inside(shape) {
    return withParticles(this, () => onHost.inside.call(this, shape));
  }

  /**
   * @overload
   * @param {Vec2} from
   * @param {Vec2} to
   * @param {RayFilter & { liquid?: false }} [options]
   * @returns {RayHit | null}
   */
  /**
   * A ray that stops at liquid fetches every particle.
   * @overload
   * @param {Vec2} from
   * @param {Vec2} to
   * @param {RayFilter & { liquid: true }} options
   * @returns {Promise<RayHit | null>}
   */
  /**
   * @overload
   * @param {Vec2} from
   * @param {Vec2} to
   * @param {RayFilter} [options]
   * @returns {RayHit | null | Promise<RayHit | null>}
   */
  /**
   * @param {Vec2} from
   * @param {Vec2} to
   * @param {RayFilter} [options]
   */
  raycast(from, to, options) {
    const cast = () => onHost.raycast.call(this, from, to, options);
    return options?.liquid === true ? withParticles(this, cast) : cast();
  }

  /**
   * @param {Body} body Not a soft one.
   * @returns {number} Its id.
   */
  addBody(body) {
    return driverOf(this).change((device, engine) => device.add_body(engine, body));
  }

  /**
   * @param {number} id
   * @returns {Promise<LiquidLoad>} On a body that moves, the force is a frame or two old.
   */
  liquidLoad(id) {
    return ask(this, (device, engine) => device.liquid_load(engine, id));
  }

  /** @returns {Promise<Scene>} It rejects if there are more than the 2,000,000 particles that a scene may hold. */
  toScene() {
    return withParticles(this, () => sceneOf(this));
  }

  /** @param {readonly Reaction[]} reactions Refused unless it is empty. */
  setReactions(reactions) {
    if (Array.isArray(reactions) && reactions.length > 0) refuse(this, "setReactions", "reactions");
    onHost.setReactions.call(this, reactions);
  }

  /** @type {(school: School) => never} Refused. */
  addFish() {
    return refuse(this, "addFish", "fish");
  }

  /** @type {(particles: ParticleBatch) => never} Refused. */
  addParticles() {
    return refuse(this, "addParticles", "calls on single particles");
  }

  /** @type {(ids: ParticleIds, edit: ParticleEdit) => never} Refused. */
  setParticles() {
    return refuse(this, "setParticles", "calls on single particles");
  }

  /** @type {(ids: ParticleIds) => never} Refused. */
  removeParticles() {
    return refuse(this, "removeParticles", "calls on single particles");
  }

  /** @type {(out?: Uint8Array) => never} Refused. */
  snapshot() {
    return refuse(this, "snapshot", "snapshots");
  }

  /** @type {(bytes: Uint8Array | ArrayBuffer) => never} Refused. */
  restore() {
    return refuse(this, "restore", "snapshots");
  }

  /** @type {() => never} Refused. */
  stateHash() {
    return refuse(this, "stateHash", "state hash, since no two runs have the same bits");
  }
}

/**
 * That of a world which has been lent its particles.
 * @param {GpuWorld} world
 */
export function sceneOf(world) {
  driverOf(world).read((_, engine) => Device.check_fits_scene(engine));
  return onHost.toScene.call(world);
}

/**
 * A world that is gone rejects, and does not throw.
 * @type {<T>(world: GpuWorld, call: (driver: Driver) => Promise<T>) => Promise<T>}
 */
const promised = (world, call) => (isAlive(world) ? call(driverOf(world)) : (async () => call(driverOf(world)))());

/** @type {(world: GpuWorld, ...rest: Parameters<Driver["ask"]>) => Promise<any>} */
const ask = (world, ...rest) => promised(world, (driver) => driver.ask(...rest));

/** @type {<T>(world: GpuWorld, question: () => T) => Promise<T>} */
const withParticles = (world, question) => promised(world, (driver) => driver.withParticles(question));

/** @type {(world: GpuWorld, call: string, what: string) => never} */
function refuse(world, call, what) {
  // That the world is gone matters more.
  engineOf(world);
  throw unsupported(call, `the GPU engine has no ${what}`);
}

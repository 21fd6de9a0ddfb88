// The public face of a world. Arguments are checked in Rust, so errors read the same in both languages.

import { engineOf, engines } from "./engines.js";
import { memory } from "./init.js";
import { Column, Engine } from "./wasm/meniscus.js";

/** @import { Body, BodyState, Liquid, Scene, Stir, Vec2 } from "./types.js" */

/** A running simulation. A call with a bad argument throws an `Error`, and leaves the world as it was. */
export class World {
  /** @param {Scene | string} scene An object or JSON text. */
  constructor(scene) {
    memory();
    engines.set(this, new Engine(scene));
  }

  /**
   * Advances exactly this long, in substeps.
   * @param {number} seconds From 0 to 10.
   */
  step(seconds) {
    engineOf(this).step(seconds);
  }

  /** How many particles there are, of all materials. */
  get particleCount() {
    return engineOf(this).particle_count();
  }

  /** How many particles have vanished because no room was left for them anywhere near. */
  get crushedCount() {
    return engineOf(this).crushed_count();
  }

  /**
   * A copy of the positions: x0, y0, x1, y1…
   * @param {Float32Array} [out] Where to put it. The result is then the part that was filled.
   * @returns {Float32Array}
   */
  positions(out) {
    return copyColumn(this, Column.Position, Float32Array, 2, out);
  }

  /**
   * A copy of the velocities, laid out like the positions.
   * @param {Float32Array} [out]
   * @returns {Float32Array}
   */
  velocities(out) {
    return copyColumn(this, Column.Velocity, Float32Array, 2, out);
  }

  /**
   * Each particle's index into `materialNames()`.
   * @param {Uint8Array} [out]
   * @returns {Uint8Array}
   */
  materialIndices(out) {
    return copyColumn(this, Column.Material, Uint8Array, 1, out);
  }

  /**
   * Each particle's id. A step may reorder the particles, but each keeps its id.
   * @param {Uint32Array} [out]
   * @returns {Uint32Array}
   */
  particleIds(out) {
    return copyColumn(this, Column.Id, Uint32Array, 1, out);
  }

  /** @returns {string[]} */
  materialNames() {
    engineOf(this);
    return Engine.material_names();
  }

  /**
   * Fills the part of a shape that holds no terrain, body or particle.
   * @param {Liquid} liquid
   */
  addLiquid(liquid) {
    engineOf(this).add_liquid(liquid);
  }

  /**
   * Drags the particles near a stroke toward a velocity, through the next step that takes time.
   * @param {Stir} stir
   */
  stir(stir) {
    engineOf(this).stir(stir);
  }

  /**
   * The terrain's bilinear distance field: negative inside a solid.
   * @param {Vec2} point
   */
  distance(point) {
    return engineOf(this).distance(point);
  }

  /**
   * The field's normalised gradient.
   * @param {Vec2} point
   * @returns {[number, number]}
   */
  normal(point) {
    const [x, y] = engineOf(this).normal(point);
    return [x, y];
  }

  /**
   * Adds a body, and moves the particles that it covers out of its way.
   * @param {Body} body
   * @returns {number} Its id.
   */
  addBody(body) {
    return engineOf(this).add_body(body);
  }

  /** @returns {number[]} The ids of the bodies, oldest first. */
  bodies() {
    return [...engineOf(this).bodies()];
  }

  /**
   * @param {number} id
   * @returns {BodyState}
   */
  body(id) {
    const engine = engineOf(this);
    const [x, y, angle, vx, vy, angularVelocity] = engine.body_motion(id);
    return { name: engine.body_name(id), position: [x, y], angle, velocity: [vx, vy], angularVelocity };
  }

  /** @param {number} id */
  removeBody(id) {
    engineOf(this).remove_body(id);
  }

  /** Gives the world's memory back. Any later call but this one throws. */
  free() {
    engines.get(this)?.free();
    engines.delete(this);
  }
}

/**
 * @template {Float32Array | Uint8Array | Uint32Array} T
 * @param {World} world
 * @param {Column} column
 * @param {new (buffer: ArrayBuffer, offset: number, length: number) => T} Type
 * @param {number} width Numbers per particle.
 * @param {T} [out]
 * @returns {T}
 */
function copyColumn(world, column, Type, width, out) {
  const engine = engineOf(world);
  const length = width * engine.particle_count();
  if (out !== undefined) {
    // By tag, because `instanceof` refuses an array from another frame.
    const kind = Object.prototype.toString.call(out).slice("[object ".length, -1);
    if (kind !== Type.name) throw new Error(`out: must be a ${Type.name}, got ${kind}`);
    if (out.length < length) throw new Error(`out: must hold at least ${length} numbers, got ${out.length}`);
  }
  const address = engine.column(column);
  const view = new Type(memory(), address, length);
  out?.set(view);
  return /** @type {T} */ (out ? out.subarray(0, length) : view.slice());
}

// The public face of a world. Arguments are checked in Rust, so errors read the same in both languages.

import { change, createEngine, engineOf, freeEngine, read, step } from "./engines.js";
import { invalid } from "./errors.js";
import { packIds, packPairs } from "./lists.js";
import { Column } from "./wasm/meniscus.js";

/** @import { Blast, Body, BodyState, ContactEvent, Contents, Drain, Liquid, Material, Operation, Pin } from "./types.js" */
/** @import { Push, RayHit, Reaction, Scene, School, Shape, Stir, Tap, Vec2 } from "./types.js" */
/** @import { Joint, LiquidLoad, ParticleBatch, ParticleEdit, ParticleIds, RayFilter } from "./types.js" */

/** A running simulation. A call with a bad argument throws an `Error`, and leaves the world as it was. */
export class World {
  /** @param {Scene | string} scene An object or JSON text. */
  constructor(scene) {
    createEngine(this, scene);
  }

  /**
   * Width and height in metres.
   * @returns {[number, number]}
   */
  get size() {
    const [width, height] = engineOf(this).size();
    return [width, height];
  }

  /** Metres between particles at rest. Each stands for an area of this squared. */
  get spacing() {
    return engineOf(this).spacing();
  }

  /**
   * Advances exactly this long, in substeps.
   * @param {number} seconds From 0 to 10.
   */
  step(seconds) {
    step(this, seconds);
  }

  /** How many threads share a step, with the calling one. It is 1 unless the world is from `meniscus/threads`. */
  get threadCount() {
    return engineOf(this).thread_count();
  }

  /** How many particles there are, of all materials. */
  get particleCount() {
    return engineOf(this).particle_count();
  }

  /** How many particles have vanished because no room was left for them anywhere near. */
  get crushedCount() {
    return engineOf(this).crushed_count();
  }

  /** How often the last step left a pair of bodies untested, because they were in too dense a crowd. */
  get skippedPairCount() {
    return engineOf(this).skipped_pair_count();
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

  /**
   * Each particle's colour, with any dye mixed in: red, green, blue and 255.
   * @param {Uint8Array} [out]
   * @returns {Uint8Array}
   */
  colors(out) {
    return copyColumn(this, Column.Color, Uint8Array, 4, out);
  }

  /** @returns {string[]} The built-in materials, and then one's own. */
  materialNames() {
    return engineOf(this).material_names();
  }

  /**
   * @param {string} name
   * @returns {Required<Material>} Its present properties.
   */
  material(name) {
    return read(this, (engine) => engine.material(name));
  }

  /**
   * Makes a material, or changes the one of that name along with the particles made of it.
   * @param {Material} material
   * @returns {number} Its index into `materialNames()`.
   */
  setMaterial(material) {
    return change(this, (engine) => engine.set_material(material));
  }

  /** @returns {Reaction[]} A copy of them all. */
  reactions() {
    return read(this, (engine) => engine.reactions());
  }

  /**
   * Replaces them all.
   * @param {readonly Reaction[]} reactions
   */
  setReactions(reactions) {
    change(this, (engine) => engine.set_reactions(reactions));
  }

  /** @returns {[number, number]} */
  gravity() {
    return engineOf(this).gravity();
  }

  /** @param {Vec2} gravity */
  setGravity(gravity) {
    change(this, (engine) => engine.set_gravity(gravity));
  }

  /**
   * Fills the part of a shape that holds no terrain, body or particle.
   * @param {Liquid} liquid
   * @returns {number} How many particles it made.
   */
  addLiquid(liquid) {
    return change(this, (engine) => engine.add_liquid(liquid));
  }

  /**
   * Removes the particles inside a shape, or only those of one material.
   * @param {{ shape: Shape, material?: string }} liquid
   * @returns {number} How many.
   */
  removeLiquid(liquid) {
    return change(this, (engine) => engine.remove_liquid(liquid));
  }

  /**
   * Adds the particles that have room: inside the world, outside every solid, and not in too dense a crowd.
   * @param {ParticleBatch} particles
   * @returns {Uint32Array} Their ids, in order.
   */
  addParticles(particles) {
    return change(this, (engine) => {
      if (kindOf(particles) !== "Object") throw invalid("particles", `must be an object, got ${kindOf(particles)}`);
      const { positions, velocities, ...rest } = particles;
      return engine.add_particles(rest, packPairs("positions", positions), packPairs("velocities", velocities));
    });
  }

  /**
   * Changes particles. An id that is gone is skipped, and one that is repeated counts once.
   * @param {ParticleIds} ids
   * @param {ParticleEdit} edit
   * @returns {number} How many.
   */
  setParticles(ids, edit) {
    return change(this, (engine) => engine.set_particles(packIds(ids), edit));
  }

  /**
   * Removes particles. An id that is gone is skipped, and one that is repeated counts once.
   * @param {ParticleIds} ids
   * @returns {number} How many.
   */
  removeParticles(ids) {
    return change(this, (engine) => engine.remove_particles(packIds(ids)));
  }

  /**
   * Adds fish, spread over the part of a shape that is free of solids.
   * @param {School} school
   */
  addFish(school) {
    change(this, (engine) => engine.add_fish(school));
  }

  /**
   * A copy of the fish, oldest first: x, y, vx and vy for each.
   * @param {Float32Array} [out] Where to put it. The result is then the part that was filled.
   * @returns {Float32Array}
   */
  fish(out) {
    const engine = engineOf(this);
    return copyInto(out, Float32Array, 4 * engine.fish_count(), (bytes) => engine.copy_fish(bytes));
  }

  /**
   * @param {Tap} tap
   * @returns {number} Its id.
   */
  addTap(tap) {
    return change(this, (engine) => engine.add_tap(tap));
  }

  /** @returns {number[]} The ids of the taps, oldest first. */
  taps() {
    return [...engineOf(this).taps()];
  }

  /**
   * @param {number} id
   * @returns {Tap} A copy of its definition.
   */
  tap(id) {
    return read(this, (engine) => engine.tap(id));
  }

  /**
   * Replaces a tap's definition.
   * @param {number} id
   * @param {Tap} tap
   */
  setTap(id, tap) {
    change(this, (engine) => engine.set_tap(id, tap));
  }

  /** @param {number} id */
  removeTap(id) {
    change(this, (engine) => engine.remove_tap(id));
  }

  /**
   * @param {Drain} drain
   * @returns {number} Its id.
   */
  addDrain(drain) {
    return change(this, (engine) => engine.add_drain(drain));
  }

  /** @returns {number[]} The ids of the drains, oldest first. */
  drains() {
    return [...engineOf(this).drains()];
  }

  /**
   * @param {number} id
   * @returns {Drain} A copy of its definition.
   */
  drain(id) {
    return read(this, (engine) => engine.drain(id));
  }

  /**
   * Replaces a drain's definition.
   * @param {number} id
   * @param {Drain} drain
   */
  setDrain(id, drain) {
    change(this, (engine) => engine.set_drain(id, drain));
  }

  /** @param {number} id */
  removeDrain(id) {
    change(this, (engine) => engine.remove_drain(id));
  }

  /**
   * How much of each material a drain has taken.
   * @param {number} id
   * @returns {Record<string, number>} Square metres, for every one of `materialNames()`.
   */
  drained(id) {
    return read(this, (engine) => engine.drained(id));
  }

  /**
   * Drags the particles near a stroke toward a velocity, through the next step that takes time.
   * @param {Stir} stir
   */
  stir(stir) {
    change(this, (engine) => engine.stir(stir));
  }

  /**
   * Pushes the particles in a shape through the next step that takes time. Calls add up.
   * @param {Push} push
   */
  pushLiquid(push) {
    change(this, (engine) => engine.push_liquid(push));
  }

  /**
   * A sensor: how much of each material is in a shape.
   * @param {Shape} shape
   * @returns {Record<string, number>} Square metres, for every one of `materialNames()`.
   */
  measure(shape) {
    return read(this, (engine) => engine.measure(shape));
  }

  /**
   * The liquid's outline as closed loops: anticlockwise around liquid, and clockwise around holes.
   * @param {string} [material] All but beads, unless given.
   * @returns {Float32Array[]} x0, y0, x1, y1… for each. The last point joins the first.
   */
  outlines(material) {
    return read(this, (engine) => engine.outlines(material));
  }

  /**
   * Throws the particles and the dynamic and soft bodies in a circle outward, at once.
   * @param {Blast} blast
   */
  blast(blast) {
    change(this, (engine) => engine.blast(blast));
  }

  /**
   * Adds a shape to the terrain or cuts one out of it, and moves particles out of its way.
   * @param {Operation} edit
   */
  editTerrain(edit) {
    change(this, (engine) => engine.edit_terrain(edit));
  }

  /**
   * The terrain's outline as closed loops: anticlockwise around the solid, and clockwise around caves.
   * @returns {Float32Array[]} x0, y0, x1, y1… for each. The last point joins the first.
   */
  terrainOutlines() {
    return read(this, (engine) => engine.terrain_outlines());
  }

  /**
   * The terrain's bilinear distance field: negative inside a solid.
   * @param {Vec2} point
   */
  distance(point) {
    return read(this, (engine) => engine.distance(point));
  }

  /**
   * The field's normalised gradient.
   * @param {Vec2} point
   * @returns {[number, number]}
   */
  normal(point) {
    return read(this, (engine) => engine.normal(point));
  }

  /**
   * The pressure of the liquid or of trapped air in the last step, in pascals above the open air's.
   * @param {Vec2} point
   */
  pressure(point) {
    return read(this, (engine) => engine.pressure(point));
  }

  /**
   * The particles inside a shape, and the bodies that overlap it.
   * @param {Shape} shape
   * @returns {Contents}
   */
  inside(shape) {
    return read(this, (engine) => engine.inside(shape));
  }

  /**
   * The first terrain or body on the way from one point to another.
   * @param {Vec2} from
   * @param {Vec2} to
   * @param {RayFilter} [options] What else stops it, and what does not.
   * @returns {RayHit | null}
   */
  raycast(from, to, options) {
    return read(this, (engine) => engine.raycast(from, to, options));
  }

  /**
   * Adds a body, and moves the particles that it covers out of its way.
   * @param {Body} body
   * @returns {number} Its id.
   */
  addBody(body) {
    return change(this, (engine) => engine.add_body(body));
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
    return read(this, (engine) => engine.body(id));
  }

  /**
   * A body's outline as it stands, in the form of `outlines()`.
   * @param {number} id
   * @returns {Float32Array[]}
   */
  bodyOutlines(id) {
    return read(this, (engine) => engine.body_outlines(id));
  }

  /**
   * The liquid's mean push on a body of any kind in the last step.
   * @param {number} id
   * @returns {LiquidLoad}
   */
  liquidLoad(id) {
    return read(this, (engine) => engine.liquid_load(id));
  }

  /** @returns {ContactEvent[]} The pairs that began to touch in the last step, and those that parted, in order. */
  contactEvents() {
    return read(this, (engine) => engine.contact_events());
  }

  /**
   * Sets how a kinematic, dynamic or soft body moves. A pinned one takes only the spin.
   * @param {number} id
   * @param {Vec2} velocity
   * @param {number} [angularVelocity] Unchanged unless given.
   */
  setBodyVelocity(id, velocity, angularVelocity) {
    change(this, (engine) => engine.set_body_velocity(id, velocity, angularVelocity));
  }

  /**
   * Puts a body somewhere else, with its pin, and moves particles out of its way.
   * @param {number} id
   * @param {Vec2} position Of its centre of mass.
   * @param {number} [angle] Unchanged unless given.
   */
  setBodyPose(id, position, angle) {
    change(this, (engine) => engine.set_body_pose(id, position, angle));
  }

  /**
   * Has a kinematic body travel there during the next step that takes time, pushing what is in its way, and stop.
   * @param {number} id
   * @param {Vec2} position Of its centre of mass.
   * @param {number} [angle] Unchanged unless given. It counts whole turns.
   */
  moveBody(id, position, angle) {
    change(this, (engine) => engine.move_body(id, position, angle));
  }

  /**
   * Pins a dynamic body where it now stands, changes its pin, or with `null` frees it.
   * @param {number} id
   * @param {Pin | null} pin
   */
  setBodyPin(id, pin) {
    change(this, (engine) => engine.set_body_pin(id, pin));
  }

  /**
   * Pushes a dynamic or soft body through the next step that takes time. Calls add up.
   * @param {number} id
   * @param {Vec2} force Newtons.
   * @param {Vec2} [point] Where it acts: the centre of mass unless given.
   */
  applyForce(id, force, point) {
    change(this, (engine) => engine.apply_force(id, force, point));
  }

  /**
   * Strikes a dynamic or soft body.
   * @param {number} id
   * @param {Vec2} impulse Newton seconds.
   * @param {Vec2} [point] Where it acts: the centre of mass unless given.
   */
  applyImpulse(id, impulse, point) {
    change(this, (engine) => engine.apply_impulse(id, impulse, point));
  }

  /**
   * Removes a body, and its joints.
   * @param {number} id
   */
  removeBody(id) {
    change(this, (engine) => engine.remove_body(id));
  }

  /**
   * Ties two bodies together as they stand, or one to the world.
   * @param {Joint} joint
   * @returns {number} Its id.
   */
  addJoint(joint) {
    return change(this, (engine) => engine.add_joint(joint));
  }

  /** @returns {number[]} The ids of the joints, oldest first. */
  joints() {
    return [...engineOf(this).joints()];
  }

  /**
   * @param {number} id
   * @returns {Joint} A copy of its definition, with its anchors and its angle or translation as they now are.
   */
  joint(id) {
    return read(this, (engine) => engine.joint(id));
  }

  /**
   * Replaces a joint's definition. To change only its motor or its limits, start from what `joint(id)` gives.
   * @param {number} id
   * @param {Joint} joint
   */
  setJoint(id, joint) {
    change(this, (engine) => engine.set_joint(id, joint));
  }

  /** @param {number} id */
  removeJoint(id) {
    change(this, (engine) => engine.remove_joint(id));
  }

  /** @returns {number[]} The ids of the joints that broke in the last step. They are now stale. */
  brokenJoints() {
    return [...engineOf(this).broken_joints()];
  }

  /** @returns {Scene} The present moment, particles and fish included. */
  toScene() {
    return read(this, (engine) => engine.to_scene(true));
  }

  /**
   * Everything that the world's future depends on, for `restore`.
   * @param {Uint8Array} [out] Where to put it. The result is the part that was filled, or a new array if it is too short.
   * @returns {Uint8Array}
   */
  snapshot(out) {
    if (out !== undefined) requireArray("out", out, Uint8Array);
    return read(this, (engine) => engine.snapshot(out));
  }

  /**
   * Becomes the world that a snapshot was taken of, with the same ids. Within one release it goes on bit for bit.
   * @param {Uint8Array | ArrayBuffer} bytes
   */
  restore(bytes) {
    // That the world is gone matters more than what is wrong with the bytes.
    engineOf(this);
    if (kindOf(bytes) !== "ArrayBuffer") requireArray("snapshot", bytes, Uint8Array);
    // One that has been transferred is empty, and any attempt to read it throws.
    const array = bytes.byteLength === 0 ? new Uint8Array() : ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
    change(this, (engine) => engine.restore(array));
  }

  /**
   * Within one release, the same scene and the same calls give the same hash on every machine.
   * @returns {string} 16 hexadecimal digits, from all that a snapshot holds.
   */
  stateHash() {
    return engineOf(this).state_hash().toString(16).padStart(16, "0");
  }

  /** Gives the world's memory back. Any later call but this one throws. */
  free() {
    freeEngine(this);
  }
}

/**
 * @template {Float32Array | Uint8Array | Uint32Array} T
 * @param {World} world
 * @param {Column} column
 * @param {new (length: number) => T} Type
 * @param {number} width Numbers per particle.
 * @param {T} [out]
 * @returns {T}
 */
function copyColumn(world, column, Type, width, out) {
  const engine = engineOf(world);
  return copyInto(out, Type, width * engine.particle_count(), (bytes) => engine.copy_column(column, bytes));
}

/**
 * @template {Float32Array | Uint8Array | Uint32Array} T
 * @param {T | undefined} out
 * @param {new (length: number) => T} Type
 * @param {number} length
 * @param {(bytes: Uint8Array) => void} copy Fills the bytes of so many numbers.
 * @returns {T}
 */
function copyInto(out, Type, length, copy) {
  if (out !== undefined) {
    requireArray("out", out, Type);
    if (out.length < length) throw invalid("out", `must hold at least ${length} numbers, got ${out.length}`);
  }
  const array = out ? out.subarray(0, length) : new Type(length);
  copy(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  return /** @type {T} */ (array);
}

/**
 * By tag, because `instanceof` refuses an array from another frame.
 * @param {unknown} value
 */
const kindOf = (value) =>
  value === null ? "null" : Object.prototype.toString.call(value).slice("[object ".length, -1);

/**
 * @param {string} path
 * @param {unknown} value
 * @param {{ name: string }} Type
 */
function requireArray(path, value, Type) {
  if (kindOf(value) !== Type.name) throw invalid(path, `must be a ${Type.name}, got ${kindOf(value)}`);
}

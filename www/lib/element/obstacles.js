// Keeps an unseen body under each of the page's chosen elements, so that the liquid flows around them.

import { STEP } from "../player/clock.js";
import { lengthOf } from "../render/viewport.js";
import { Visibility } from "./visibility.js";

/** @import { Player } from "../player/player.js" */
/** @import { Viewport } from "../render/viewport.js" */
/** @import { Shape } from "../types.js" */

/** The most elements that are followed at once. Each costs a read of the layout in every frame. */
const MOST_OBSTACLES = 64;

/** Seconds in which a body catches up with its element. Layout moves in jerks, which this smooths. */
const LAG = 4 * STEP;

/** Spacings. A body this near to its element goes the rest of the way at once, and so comes to a full stop. */
const NEAR = 0.01;

/**
 * Where an element stands in the world.
 * @typedef {object} Place
 * @property {number[]} form The width, the height and the radius of the corners, in metres.
 * @property {number[]} target The centre.
 * @property {number} angle That of the page's rows, which is 0 unless the liquid is turned.
 */

export class Obstacles {
  #player;
  #liquid;
  /** @type {Map<Element, Place & { id: number }>} */
  #bodies = new Map();

  /**
   * @param {Player} player
   * @param {Element} liquid The element that shows it.
   */
  constructor(player, liquid) {
    this.#player = player;
    this.#liquid = liquid;
  }

  /**
   * Reads the layout.
   * @param {Element[]} elements
   * @param {Viewport} viewport
   */
  follow(elements, viewport) {
    if (elements.length + this.#bodies.size === 0) return;
    const { world } = this.#player;
    const [alive, bodies] = [new Set(world.bodies()), new Map()];
    for (const [element, place] of this.#places(elements, viewport)) {
      const old = this.#bodies.get(element);
      const fits = old && alive.has(old.id) && differenceOf(old, place) < world.spacing;
      if (fits) this.#bodies.delete(element);
      bodies.set(element, fits ? { ...old, target: place.target } : { ...place, id: this.#add(place) });
    }
    this.clear();
    this.#bodies = bodies;
  }

  /** Removes every body. */
  clear() {
    if (this.#bodies.size === 0) return;
    const { world } = this.#player;
    const alive = new Set(world.bodies());
    for (const { id } of this.#bodies.values()) if (alive.has(id)) world.removeBody(id);
    this.#bodies = new Map();
  }

  /** Once a frame. A body that is too far behind to push its way to its element jumps there, as any does in a pause. */
  jump() {
    const { world, paused } = this.#player;
    const longer = Math.max(...world.size);
    const farthest = paused ? world.spacing : Math.min(0.6 * Math.sqrt(9.81 * longer) * LAG, 0.5 * longer);
    for (const { id, target, distance } of this.#behind()) if (distance > farthest) world.setBodyPose(id, target);
  }

  /** Before each step. Sends each body part of the way to its element. */
  move() {
    const { world } = this.#player;
    for (const { id, position, target, distance } of this.#behind()) {
      const next = position.map((at, axis) => at + ((target[axis] - at) * STEP) / LAG);
      world.moveBody(id, distance < NEAR * world.spacing ? target : next);
    }
  }

  /** The bodies that are not where their elements are. */
  *#behind() {
    if (this.#bodies.size === 0) return;
    const { world } = this.#player;
    const alive = new Set(world.bodies());
    for (const { id, target } of this.#bodies.values()) {
      if (!alive.has(id)) continue;
      const { position } = world.body(id);
      const distance = Math.hypot(target[0] - position[0], target[1] - position[1]);
      if (distance > 0) yield { id, position, target, distance };
    }
  }

  /**
   * @param {Element[]} elements
   * @param {Viewport} viewport
   * @returns {Map<Element, Place>} For those that can be seen over the world.
   */
  #places(elements, viewport) {
    const [places, toWorld] = [new Map(), viewport.toWorld()];
    if (!toWorld) return places;
    const [view, visibility] = [viewport.bounds(), new Visibility(this.#liquid)];
    const isNear = (/** @type {DOMRect} */ { left, top, right, bottom }) =>
      right > view.left && left < view.right && bottom > view.top && top < view.bottom;
    // Metres in a pixel.
    const [across, down] = [Math.hypot(toWorld.a, toWorld.b), Math.hypot(toWorld.c, toWorld.d)];
    // A box that is turned by half a turn is the same box.
    const angle = Math.atan(toWorld.b / toWorld.a);
    for (const element of elements) {
      if (places.size === MOST_OBSTACLES) break;
      const whole = element.getBoundingClientRect();
      const box = isNear(whole) && visibility.partOf(element, whole);
      if (!box || !isNear(box)) continue;
      const corner = lengthOf(getComputedStyle(element).borderTopLeftRadius.split(" ")[0], whole.width) * across;
      const [width, height] = [box.width * across, box.height * down];
      const { x, y } = toWorld.transformPoint({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
      places.set(element, { form: [width, height, Math.min(corner, width / 2, height / 2)], target: [x, y], angle });
    }
    return places;
  }

  /** @param {Place} place */
  #add({ form, target, angle }) {
    const id = this.#player.world.addBody({ kind: "kinematic", shape: roundedBox(form), position: target, angle });
    this.#player.hideBody(id);
    return id;
  }
}

/**
 * About how far apart the outlines of two places would be on one centre, in metres.
 * @param {Place} a
 * @param {Place} b
 */
function differenceOf(a, b) {
  const swing = Math.abs(a.angle - b.angle) * Math.max(...a.form);
  return Math.max(swing, ...a.form.map((side, at) => Math.abs(side - b.form[at])));
}

/**
 * @param {number[]} form The width, the height and the radius of the corners.
 * @returns {Shape}
 */
function roundedBox([width, height, radius]) {
  const [x, y] = [width / 2 - radius, height / 2 - radius];
  if (Math.min(x, y) < 0.01 * radius) {
    return { type: "capsule", from: x > y ? [-x, 0] : [0, -y], to: x > y ? [x, 0] : [0, y], radius };
  }
  if (radius < 0.01 * Math.min(width, height)) return { type: "box", center: [0, 0], size: [width, height] };
  const points = Array.from({ length: 16 }, (_, index) => {
    const quarter = index >> 2;
    const angle = ((quarter + (index & 3) / 3) * Math.PI) / 2;
    return [(quarter % 3 ? -x : x) + radius * Math.cos(angle), (quarter < 2 ? y : -y) + radius * Math.sin(angle)];
  });
  return { type: "polygon", points };
}

// Keeps an unseen body under each of the page's chosen elements, so that the liquid flows around them.

import { STEP } from "../player/clock.js";
import { lengthOf } from "../render/viewport.js";
import { Visibility } from "./visibility.js";

/** @import { Player } from "../player/player.js" */
/** @import { Viewport } from "../render/viewport.js" */
/** @import { Shape } from "../types.js" */

/** The most elements that are followed at once. Each costs a read of the layout in every frame. */
const MOST_OBSTACLES = 64;

/** Seconds in which a body catches up with its element. No frame is longer, so it never overshoots. */
const LAG = 4 * STEP;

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

  /** Sends each body toward its element. One that is too far behind to push its way there jumps. */
  steer() {
    if (this.#bodies.size === 0) return;
    const { world } = this.#player;
    const [longer, alive] = [Math.max(...world.size), new Set(world.bodies())];
    const fastest = Math.min(0.6 * Math.sqrt(9.81 * longer), (0.5 * longer) / LAG);
    for (const { id, target } of this.#bodies.values()) {
      if (!alive.has(id)) continue;
      const { position } = world.body(id);
      const velocity = target.map((at, axis) => (at - position[axis]) / LAG);
      const speed = Math.hypot(...velocity);
      const jumps = speed > fastest || (this.#player.paused && speed * LAG > world.spacing);
      if (jumps) world.setBodyPose(id, target);
      if (!this.#player.paused) world.setBodyVelocity(id, jumps ? [0, 0] : velocity);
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

// Keeps an unseen body under each of the page's chosen elements, so that the liquid flows around them.

import { STEP } from "../player/clock.js";
import { lengthOf } from "../render/viewport.js";

/** @import { Player } from "../player/player.js" */
/** @import { Shape } from "../types.js" */

/** The most elements that are followed at once. Each costs a read of the layout in every frame. */
const MOST_OBSTACLES = 64;

/** Seconds in which a body catches up with its element. No frame is longer, so it never overshoots. */
const LAG = 4 * STEP;

export class Obstacles {
  #player;
  /** @type {Map<Element, { id: number, form: number[], target: number[] }>} */
  #bodies = new Map();

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /**
   * Reads the layout.
   * @param {Element[]} elements
   */
  follow(elements) {
    if (elements.length + this.#bodies.size === 0) return;
    const { world } = this.#player;
    const [view, size, alive] = [this.#player.bounds(), world.size, new Set(world.bodies())];
    const [metres, earlier] = [size[0] / view.width, this.#bodies];
    this.#bodies = new Map();
    for (const element of Number.isFinite(metres) ? elements : []) {
      const box = element.getBoundingClientRect();
      const isNear = box.right > view.left && box.left < view.right && box.bottom > view.top && box.top < view.bottom;
      if (!isNear || box.width < 1 || box.height < 1 || this.#bodies.size === MOST_OBSTACLES) continue;
      const style = getComputedStyle(element);
      if (style.visibility !== "visible") continue;
      const corner = lengthOf(style.borderTopLeftRadius.split(" ")[0], box.width);
      const form = [box.width, box.height, Math.min(corner, box.width / 2, box.height / 2)].map(
        (side) => side * metres,
      );
      const target = [(box.x + box.width / 2 - view.left) * metres, (view.bottom - box.y - box.height / 2) * metres];
      const old = earlier.get(element);
      const fits = old && alive.has(old.id) && form.every((side, at) => Math.abs(side - old.form[at]) < world.spacing);
      if (fits) earlier.delete(element);
      this.#bodies.set(element, fits ? { ...old, target } : { id: this.#add(form, target), form, target });
    }
    for (const { id } of earlier.values()) if (alive.has(id)) world.removeBody(id);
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
   * @param {number[]} form
   * @param {number[]} position
   */
  #add(form, position) {
    const id = this.#player.world.addBody({ kind: "kinematic", shape: roundedBox(form), position });
    this.#player.hideBody(id);
    return id;
  }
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

// The hero walks, swims and rides. All its state is in the world, so a snapshot rewinds it.

import { capsule, circle } from "../common/shapes.js";

/** @import { Vec2, World } from "../../www/lib/index.js" */
/** @import { Cart } from "./cart.js" */

/** Metres: the radius of its body, and from its middle to its feet. */
const [RADIUS, HALF_HEIGHT] = [0.2, 0.31];
/** kg/m³: it floats, with its eyes out. */
const DENSITY = 750;
/** Kilograms. */
const MASS = DENSITY * RADIUS * (Math.PI * RADIUS + 4 * (HALF_HEIGHT - RADIUS));
/** Metres a second. */
const [SPEED, JUMP] = [3.4, 5.2];
/** 1/s: how fast it takes up the speed that it is asked for. */
const AGILITY = 10;
/** How many times harder it pushes under water, which it must shove aside. */
const STROKE = 3;
/** Metres under its feet within which ground will do to jump from. */
const FOOTING = 0.12;
/** Metres from the seat within which it climbs on. */
const REACH = 1.25;

export class Penguin {
  /**
   * @param {World} world
   * @param {Vec2} place Of its middle.
   * @param {Cart} cart
   */
  constructor(world, [x, y], cart) {
    const shape = capsule([x, y - HALF_HEIGHT + RADIUS], [x, y + HALF_HEIGHT - RADIUS], RADIUS);
    this.world = world;
    this.cart = cart;
    this.id = world.addBody({ shape, density: DENSITY, fixedRotation: true, friction: 0, restitution: 0 });
  }

  /** The joint that holds it to the cart, if it rides. That is always the newest. */
  get seatBelt() {
    return this.world
      .joints()
      .slice(-1)
      .find((id) => this.world.joint(id).a === this.id);
  }

  /** What it can touch. */
  get reach() {
    const [x, y] = this.world.body(this.id).position;
    return circle(x, y, HALF_HEIGHT + 0.06);
  }

  /** @param {number[]} arrows To the right, and upward. */
  steer([across, up]) {
    const { world, id, cart, seatBelt } = this;
    const { position, velocity } = world.body(id);
    const { submerged } = world.liquidLoad(id);
    cart.drive(seatBelt === undefined ? 0 : across);
    if (seatBelt !== undefined) {
      if (up <= 0 && submerged < 0.9) return;
      world.removeJoint(seatBelt);
      return world.setBodyVelocity(id, [velocity[0], Math.max(velocity[1], 0) + JUMP * up]);
    }

    const { seat } = cart;
    const isNear = Math.hypot(seat[0] - position[0], seat[1] - position[1]) < REACH;
    if (isNear && up <= 0 && velocity[1] < 1 && world.liquidLoad(cart.deck).submerged < 0.1) {
      world.setBodyPose(id, seat);
      world.setBodyVelocity(id, world.body(cart.deck).velocity);
      return void world.addJoint({ type: "revolute", a: id, b: cart.deck, anchor: seat });
    }

    const stands = world.raycast(position, [position[0], position[1] - HALF_HEIGHT - FOOTING], { ignore: [id] });
    const isAtSurface = submerged > 0.3 && submerged < 0.9;
    if (up > 0 && (stands || isAtSurface)) world.setBodyVelocity(id, [velocity[0], JUMP]);
    const gain = MASS * AGILITY * (1 + (STROKE - 1) * submerged);
    const lack = [across * SPEED - velocity[0], submerged * Math.abs(up) * (up * SPEED - velocity[1])];
    world.applyForce(id, [gain * lack[0], gain * lack[1]]);
  }
}

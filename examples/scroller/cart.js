// A cart with a motor in each wheel.

import { box, circle } from "../common/shapes.js";

/** @import { Vec2, World } from "../../www/lib/index.js" */

/** Metres. */
const WHEEL_RADIUS = 0.26;
/** Metres from the middle of the deck to that of a rider. */
const SEAT_HEIGHT = 0.4;
/** Metres a second. */
const SPEED = 6.5;
/** Newton metres for each wheel: enough for the hills, and too little to rear up. */
const TORQUE = 420;

export class Cart {
  /**
   * @param {World} world
   * @param {Vec2} place On the ground.
   */
  constructor(world, [x, ground]) {
    const y = ground + WHEEL_RADIUS;
    this.world = world;
    this.deck = world.addBody({ shape: box(x, y + 0.08, 1.5, 0.2), density: 900, color: "#e2483d", group: "cart" });
    this.axles = [x - 0.58, x + 0.58].map((at) => {
      const wheel = world.addBody({ shape: circle(at, y, WHEEL_RADIUS), density: 600, friction: 1.5, group: "cart" });
      return world.addJoint({ type: "revolute", a: wheel, b: this.deck, anchor: [at, y] });
    });
  }

  get seat() {
    const { position, angle } = this.world.body(this.deck);
    return [position[0] - SEAT_HEIGHT * Math.sin(angle), position[1] + SEAT_HEIGHT * Math.cos(angle)];
  }

  /** @param {number} way −1 or 1, or 0 to brake. */
  drive(way) {
    const motor = { speed: (-way * SPEED) / WHEEL_RADIUS, torque: TORQUE };
    for (const id of this.axles) {
      const axle = this.world.joint(id);
      if (axle.type === "revolute" && axle.motor?.speed !== motor.speed) this.world.setJoint(id, { ...axle, motor });
    }
  }
}

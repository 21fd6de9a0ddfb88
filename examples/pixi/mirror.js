// Couples Planck's bodies to Meniscus's liquid. docs/games.md explains it.

/** @import * as planck from "planck" */
/** @import { World } from "../../www/lib/index.js" */

/**
 * @typedef {object} Mirror
 * @property {planck.Body} body
 * @property {number} id Of a body of the same shape and density, which touches only liquid.
 * @property {{ x: number, y: number, spin: number }} held What Planck does to it: newtons, and rad/s for each step.
 */

/**
 * @param {planck.World} host
 * @param {World} liquid
 * @param {Mirror[]} mirrors
 * @param {number} dt Seconds.
 */
export function step(host, liquid, mirrors, dt) {
  for (const { body, id, held } of mirrors) {
    const [at, v, spin] = [body.getWorldCenter(), body.getLinearVelocity(), body.getAngularVelocity()];
    const { velocity, angularVelocity } = liquid.body(id);
    held.x += (0.5 * body.getMass() * (v.x - velocity[0])) / dt;
    held.y += (0.5 * body.getMass() * (v.y - velocity[1])) / dt;
    held.spin += 0.5 * (spin - angularVelocity);
    liquid.setBodyPose(id, [at.x, at.y], body.getAngle());
    liquid.setBodyVelocity(id, [v.x, v.y], spin + held.spin);
    liquid.applyForce(id, [held.x, held.y]);
  }
  liquid.step(dt);
  for (const { body, id } of mirrors) {
    const { force, torque } = liquid.liquidLoad(id);
    if (force[0] || force[1]) body.applyForceToCenter({ x: force[0], y: force[1] }, true);
    if (torque) body.applyTorque(torque, true);
  }
  host.step(dt);
}

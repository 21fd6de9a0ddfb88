// Makes each thing a body of Planck's, and shows it to the liquid.

import * as planck from "planck";
import { World } from "../../www/lib/index.js";
import { box } from "../common/shapes.js";
import { POND, SIZE, THINGS } from "./level.js";

/** @import { Vec2 } from "../../www/lib/index.js" */
/** @import { Mirror } from "./mirror.js" */

const vector = (/** @type {Vec2} */ [x, y]) => ({ x, y });

export function build() {
  const [width, height] = SIZE;
  const host = new planck.World({ gravity: { x: 0, y: -9.81 } });
  const overflows = [0, width].map((x) => ({ shape: box(x, POND + 0.4, 0.2, 0.7) }));
  const liquid = new World({ size: SIZE, spacing: 0.024, drains: overflows });
  const ground = host.createBody();
  // prettier-ignore
  ground.createFixture(new planck.Chain([[0, height], [0, 0], [width, 0], [width, height]].map(vector)));

  /** @type {Mirror[]} */
  const mirrors = [];
  const bodies = THINGS.map(({ shapes, density, hinge }) => {
    // Its origin is the world's, so its shapes are as they are written.
    const body = host.createBody({ type: density ? "dynamic" : "static", angularDamping: 0.5 });
    for (const shape of shapes) {
      const form =
        shape.type === "box"
          ? new planck.Box(shape.size[0] / 2, shape.size[1] / 2, vector(shape.center), shape.angle)
          : new planck.Circle(vector(shape.center), shape.radius);
      body.createFixture(form, { density, friction: 0.4 });
    }
    if (hinge) {
      const [lowerAngle, upperAngle] = hinge.limits ?? [0, 0];
      const limits = { enableLimit: Boolean(hinge.limits), lowerAngle, upperAngle };
      host.createJoint(new planck.RevoluteJoint(limits, ground, body, vector(hinge.at)));
    }
    const id = liquid.addBody(density ? { shapes, density, collides: ["liquid"] } : { shapes, kind: "static" });
    if (density) mirrors.push({ body, id, held: { x: 0, y: 0, spin: 0 } });
    return body;
  });
  liquid.addLiquid({ shape: box(width / 2, POND / 2, width, POND) });
  return { host, liquid, mirrors, bodies, tap: liquid.addTap({ position: [0, 0], rate: 0 }) };
}

// Planck and Rapier behind one face, for the tests of mirrors. Each is a tank with a floor at 0 and two walls.

import rapier from "@dimforge/rapier2d-compat";
import * as planck from "planck";

await rapier.init();

const GRAVITY = { x: 0, y: -9.81 };

const vector = ([x, y]) => ({ x, y });
const pair = ({ x, y }) => [x, y];

/** The centre and the half sides of each of a tank's sides. */
const sidesOf = (width) => [
  [width / 2, -1, width, 1],
  [-1, 2, 1, 2],
  [width + 1, 2, 1, 2],
];

class PlanckHost {
  world = new planck.World({ gravity: GRAVITY });
  #ground = this.world.createBody();
  #impulses = new Map();

  constructor(width) {
    for (const [x, y, ...half] of sidesOf(width)) this.#ground.createFixture(new planck.Box(...half, { x, y }));
    this.world.on("post-solve", (contact, { normalImpulses }) => {
      for (const body of [contact.getFixtureA().getBody(), contact.getFixtureB().getBody()]) {
        this.#impulses.set(
          body,
          normalImpulses.reduce((sum, each) => sum + each, this.#impulses.get(body) ?? 0),
        );
      }
    });
  }

  /** Ghosts pass through each other. */
  addBox({ at, size, density, spin = 0, isGhost = false }) {
    const body = this.world.createDynamicBody({ position: vector(at), angularVelocity: spin });
    const filterGroupIndex = isGhost ? -1 : 0;
    body.createFixture(new planck.Box(size[0] / 2, size[1] / 2), { density, friction: 0.5, filterGroupIndex });
    return body;
  }

  moor(body, point, onBody, maxLength) {
    const rope = { maxLength, localAnchorA: vector(point), localAnchorB: vector(onBody) };
    this.world.createJoint(new planck.RopeJoint(rope, this.#ground, body));
  }

  hinge(body, point) {
    this.world.createJoint(new planck.RevoluteJoint({}, this.#ground, body, vector(point)));
  }

  step(seconds) {
    this.world.step(seconds);
  }

  /** With the impulse of its contacts since it was last asked for. */
  stateOf(body) {
    const impulse = this.#impulses.get(body) ?? 0;
    this.#impulses.delete(body);
    const [position, velocity] = [body.getPosition(), body.getLinearVelocity()].map(pair);
    return { position, velocity, angle: body.getAngle(), isAsleep: !body.isAwake(), impulse };
  }
}

/** Rapier's groups: a member of the second alone, which meets only the first. */
const GHOST_GROUPS = 0x0002_0001;

class RapierHost {
  world = new rapier.World(GRAVITY);
  #ground = this.world.createRigidBody(rapier.RigidBodyDesc.fixed());

  constructor(width) {
    for (const [x, y, ...half] of sidesOf(width)) {
      this.world.createCollider(rapier.ColliderDesc.cuboid(...half).setTranslation(x, y), this.#ground);
    }
  }

  addBox({ at, size, density, spin = 0, isGhost = false }) {
    const definition = rapier.RigidBodyDesc.dynamic();
    const body = this.world.createRigidBody(definition.setTranslation(...at).setAngvel(spin));
    const collider = rapier.ColliderDesc.cuboid(size[0] / 2, size[1] / 2).setDensity(density);
    this.world.createCollider(isGhost ? collider.setCollisionGroups(GHOST_GROUPS) : collider, body);
    return body;
  }

  moor(body, point, onBody, length) {
    this.#join(body, rapier.JointData.rope(length, vector(point), vector(onBody)));
  }

  hinge(body, point, onBody) {
    this.#join(body, rapier.JointData.revolute(vector(point), vector(onBody)));
  }

  #join(body, joint) {
    this.world.createImpulseJoint(joint, this.#ground, body, true).setContactsEnabled(false);
  }

  step(seconds) {
    this.world.timestep = seconds;
    this.world.step();
  }

  stateOf(body) {
    let impulse = 0;
    this.world.contactPairsWith(body.collider(0), (other) =>
      this.world.contactPair(body.collider(0), other, (manifold) => {
        for (let at = 0; at < manifold.numContacts(); at++) impulse += manifold.contactImpulse(at);
      }),
    );
    const [position, velocity] = [body.translation(), body.linvel()].map(pair);
    return { position, velocity, angle: body.rotation(), isAsleep: body.isSleeping(), impulse };
  }
}

/** By the heading of each one's recipe. */
export const HOSTS = { Planck: PlanckHost, Rapier: RapierHost };

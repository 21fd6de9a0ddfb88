// The part of `GpuWorld` that is `World` itself: the calls that the host answers as it stands. The device catches up with
// them before its next work.

import { World } from "../world.js";

const SHARED = /** @type {const} */ ([
  ...["size", "spacing", "threadCount", "gravity", "setGravity", "stir", "pushLiquid", "free"],
  ...["materialNames", "material", "reactions", "fish"],
  ...["editTerrain", "terrainOutlines", "distance", "normal"],
  ...["taps", "tap", "removeTap", "addDrain", "drains", "drain", "setDrain", "removeDrain"],
  ...["bodies", "body", "bodyOutlines", "removeBody", "contactEvents", "skippedPairCount"],
  ...["setBodyVelocity", "setBodyPose", "moveBody", "setBodyPin", "applyForce", "applyImpulse"],
  ...["addJoint", "joints", "joint", "setJoint", "removeJoint", "brokenJoints"],
]);

/** @type {new () => Pick<World, (typeof SHARED)[number]>} */
export const HostWorld = /** @type {any} */ (class {});

const members = Object.getOwnPropertyDescriptors(World.prototype);
for (const name of SHARED) Object.defineProperty(HostWorld.prototype, name, members[name]);

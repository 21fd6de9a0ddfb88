// The npm package's entry. What is exported here is promised for every later release.

export { collide } from "./collide.js";
export { init } from "./init.js";
export { World } from "./world.js";

/** @typedef {import("./types.js").Vec2} Vec2 */
/** @typedef {import("./types.js").Shape} Shape */
/** @typedef {import("./types.js").Mask} Mask */
/** @typedef {import("./types.js").Operation} Operation */
/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./types.js").Look} Look */
/** @typedef {import("./types.js").Liquid} Liquid */
/** @typedef {import("./types.js").ParticleBatch} ParticleBatch */
/** @typedef {import("./types.js").ParticleEdit} ParticleEdit */
/** @typedef {import("./types.js").ParticleIds} ParticleIds */
/** @typedef {import("./types.js").Material} Material */
/** @typedef {import("./types.js").Reaction} Reaction */
/** @typedef {import("./types.js").Tap} Tap */
/** @typedef {import("./types.js").Drain} Drain */
/** @typedef {import("./types.js").School} School */
/** @typedef {import("./types.js").Body} Body */
/** @typedef {import("./types.js").BodyState} BodyState */
/** @typedef {import("./types.js").Joint} Joint */
/** @typedef {import("./types.js").LiquidLoad} LiquidLoad */
/** @typedef {import("./types.js").Stir} Stir */
/** @typedef {import("./types.js").Pin} Pin */
/** @typedef {import("./types.js").Blast} Blast */
/** @typedef {import("./types.js").Contents} Contents */
/** @typedef {import("./types.js").RayFilter} RayFilter */
/** @typedef {import("./types.js").RayHit} RayHit */
/** @typedef {import("./types.js").Collision} Collision */
/** @typedef {import("./types.js").Push} Push */
/** @typedef {import("./types.js").ContactEvent} ContactEvent */
/** @typedef {import("./types.js").MeniscusError} MeniscusError */

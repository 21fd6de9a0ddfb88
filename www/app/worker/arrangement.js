// The bodies, the joints, the liquid, the air and the fish of a running world, small enough for a link.

import { isOutOfMemory, toEmptyScene, unitOf } from "../../lib/internal.js";
import { length, plus, snapped } from "../vector.js";
import { assemblyOf, endsOf, standingJoints } from "./assembly.js";
import { liquidMasks } from "./liquid-masks.js";
import { withTrial } from "./trial.js";

/** @import { Body, Liquid, Scene, School, World } from "../../lib/index.js" */
/** @import { AnyWorld } from "../../lib/internal.js" */
/** @import { Arrangement } from "../draft.js" */
/** @import { ParticleTest } from "./liquid-masks.js" */
/** @import { Simulation } from "./simulation.js" */

/** How far a fish's capsule reaches from its middle, as a share of the world's unit. Snapping leaves it a direction. */
const FISH_CAPSULE = 0.004;

/**
 * @param {Simulation} simulation
 * @param {Scene} scene Its set-up, at any spacing.
 * @param {ParticleTest} isLeftOut
 * @param {Liquid[]} fills To follow the masks.
 * @returns {Arrangement}
 */
export function arrangementOf(simulation, scene, isLeftOut = () => false, fills = []) {
  const solids = bodiesAndJoints(simulation, scene);
  return simulation.withLiquid((world) => arrangementAround(solids, world, scene, isLeftOut, fills));
}

/**
 * @param {Pick<Scene, "bodies" | "joints">} solids
 * @param {World} world
 * @param {Scene} scene
 * @param {ParticleTest} isLeftOut
 * @param {Liquid[]} fills
 * @returns {Arrangement}
 */
function arrangementAround(solids, world, scene, isLeftOut, fills) {
  const [fish, air] = [schoolsOf(world), pocketsOf(world)];
  const movers = { ...solids, ...(fish.length > 0 && { fish }), ...(air && { air }) };
  const dry = {
    ...scene,
    ...solids,
    fish: undefined,
    air: undefined,
    liquids: undefined,
    particles: undefined,
    maxParticles: undefined,
  };
  try {
    return withTrial(dry, (trial) => {
      const scale = (trial.spacing / world.spacing) ** 2;
      const liquids = [...liquidMasks(world, isLeftOut, (liquid) => scale * countIn(trial, liquid)), ...fills];
      if (scene.maxParticles === undefined) return { ...movers, liquids };
      // A full world's masks may hold a few more, and a scene that passes its own limit is refused.
      const total = liquids.reduce((sum, liquid) => sum + countIn(trial, liquid), 0);
      return { ...movers, liquids, maxParticles: Math.max(scene.maxParticles, total) };
    });
  } catch (error) {
    if (!isOutOfMemory(error)) throw error;
    return { ...movers, liquids: [...liquidMasks(world, isLeftOut), ...fills] };
  }
}

/**
 * An assembly that has broken stays as it was written, so that no joint is lost.
 * @param {Simulation} simulation
 * @param {Scene} scene
 * @returns {Pick<Scene, "bodies" | "joints">}
 */
function bodiesAndJoints(simulation, scene) {
  const [{ world }, written] = [simulation, scene.joints ?? []];
  const [ids, standing] = [world.bodies(), standingJoints(simulation, written)];
  const broken = assemblyOf(written, written.filter((_, index) => !standing[index]).flatMap(endsOf));
  const bodies = scene.bodies?.map((body, index) =>
    body.kind === "static" || broken.has(index) ? body : placed(body, world, ids[index]),
  );
  const joints = scene.joints?.map((joint, index) => (!broken.has(joint.a) && standing[index]) || joint);
  return joints ? { bodies, joints } : { bodies };
}

/**
 * @param {Body} body
 * @param {AnyWorld} world
 * @param {number} id
 * @returns {Body}
 */
function placed(body, world, id) {
  const [state, unit] = [world.body(id), unitOf(world.size)];
  const [angle, angularVelocity] = snapped([state.angle, state.angularVelocity], 1);
  // A tenth as coarse as a drawing, or bodies that rest on each other would overlap.
  const [position, velocity] = [snapped(state.position, unit / 10), snapped(state.velocity, unit)];
  return { ...body, position, angle, velocity, angularVelocity };
}

/**
 * To the pascal, which is a tenth of a millimetre of water.
 * @param {World} world
 */
const pocketsOf = (world) =>
  toEmptyScene(world).air?.map(({ point, pressure }) => ({
    point: snapped(point, unitOf(world.size)),
    pressure: Math.round(pressure),
  }));

/**
 * One for each fish, in a capsule that points the way it is going.
 * @param {World} world
 * @returns {School[]}
 */
function schoolsOf(world) {
  const [motions, unit] = [world.fish(), unitOf(world.size)];
  const [reach] = snapped([FISH_CAPSULE * unit], unit);
  return Array.from({ length: motions.length / 4 }, (_, index) => {
    const [x, y, ...velocity] = motions.subarray(4 * index, 4 * index + 4);
    const [from, to] = [-reach, reach].map((way) =>
      snapped(plus([x, y], velocity, way / (length(velocity) || 1)), unit),
    );
    return { shape: { type: "capsule", from, to, radius: reach }, count: 1 };
  });
}

/**
 * The particles that a fill makes in a world with none, which it leaves so.
 * @param {World} world
 * @param {Liquid} liquid
 */
function countIn(world, liquid) {
  world.addLiquid(liquid);
  const { size } = world;
  return world.removeLiquid({ shape: { type: "box", center: size.map((side) => side / 2), size } });
}

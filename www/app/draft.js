// A scene as its maker has set it up, as opposed to the moment that it has run to.

import { MOST_GPU_PARTICLES } from "./limits.js";

/** @import { Body, Joint, Scene, School } from "../lib/index.js" */

/**
 * The bodies, joints, liquid, air and fish of one moment, as a scene would start them. They all have room, since they had it
 * then. Each fish is a school of its own.
 * @typedef {Pick<Scene, "bodies" | "joints" | "liquids" | "particles" | "maxParticles" | "fish" | "air">} Arrangement
 */

/**
 * A draft is never changed, and is stored as it is.
 * @typedef {object} Draft
 * @property {Scene} scene What Reset goes back to, but for its props. Its bodies are in the order of the world's.
 * @property {readonly number[]} [props] The indices of those that were dropped.
 * @property {readonly School[]} [schools] The fish that were dropped. They follow the scene's own.
 * @property {Arrangement} [play] The tank as it stood after the last edit, if the scene's own start would lack some of
 *   it. A reload, a file and a link then start with this instead.
 * @property {number | "auto"} [gpuSpacing] It is to run on the GPU, at this spacing or at the finest that the device keeps
 *   up with. The scene has the CPU's, so that a file or a link opens anywhere.
 */

/**
 * Where a scene came from: the gallery, a link, a file or New, or the visitor's own work. The last two are by their
 * key in the browser.
 * @typedef {{ gallery?: string, link?: string, opened?: string, work?: string }} Origin
 */

/** Rounding to a lattice may give a fill this many times the particles that its area suggests. */
export const FILL_MARGIN = 1.02;

export const newKey = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);

/**
 * Its own, or the engine's default.
 * @param {Scene} scene
 */
export const spacingOf = ({ size, spacing }) => spacing ?? Math.max(...size) / 200;

/**
 * The same at another spacing, with room for as much liquid. A limit that is none on either engine is left out.
 * @param {Scene} scene
 * @param {number} spacing
 * @returns {Scene}
 */
export function withSpacing(scene, spacing) {
  const { maxParticles = Infinity } = scene;
  const scaled = Math.ceil(FILL_MARGIN * maxParticles * (spacingOf(scene) / spacing) ** 2);
  return { ...scene, spacing, maxParticles: Math.max(maxParticles, scaled) < MOST_GPU_PARTICLES ? scaled : undefined };
}

/**
 * @param {Scene} scene
 * @param {Arrangement} arrangement
 * @returns {Scene}
 */
export const arranged = (scene, arrangement) => ({ ...scene, particles: undefined, air: undefined, ...arrangement });

/**
 * @param {Draft} draft
 * @returns {Scene}
 */
export function sceneOf({ scene, schools = [], play }) {
  const stocked = schools.length > 0 ? { ...scene, fish: [...(scene.fish ?? []), ...schools] } : scene;
  return { version: 1, ...(play ? arranged(stocked, play) : stocked) };
}

/**
 * @param {Draft} draft
 * @param {Partial<Scene>} changes
 * @returns {Draft}
 */
export const amended = (draft, changes) => ({ ...draft, scene: { ...draft.scene, ...changes } });

/**
 * What a new draft takes over of another's choice of engine.
 * @param {Pick<Draft, "gpuSpacing">} draft
 */
export const gpuWishOf = ({ gpuSpacing }) => gpuSpacing !== undefined && { gpuSpacing };

/**
 * A draft that has an arrangement for its own start. What was dropped is still told from the rest.
 * @param {Draft} draft
 * @param {Arrangement} arrangement
 * @returns {Draft}
 */
export function startingFrom(draft, { fish, ...rest }) {
  const [{ scene, props }, wish] = [draft, gpuWishOf(draft)];
  if (!fish) return { scene: arranged(scene, rest), props, ...wish };
  const own = (scene.fish ?? []).reduce((sum, { count }) => sum + count, 0);
  return { scene: arranged(scene, { ...rest, fish: fish.slice(0, own) }), props, schools: fish.slice(own), ...wish };
}

/**
 * @param {Draft} draft
 * @returns {Draft}
 */
export const withoutPlay = (draft) => ({ scene: withoutBodies(draft.scene, draft.props ?? []), ...gpuWishOf(draft) });

/**
 * @param {Draft} draft
 * @param {number} atmosphere Its pockets of air start at this pressure.
 * @returns {Draft}
 */
export const withAtmosphere = ({ scene, play, ...rest }, atmosphere) => ({
  ...rest,
  scene: { ...scene, atmosphere: atmosphere || undefined, air: undefined },
  ...(play && { play: { ...play, air: undefined } }),
});

/**
 * Their joints go with them, and the others name their bodies by the new indices.
 * @param {Scene} scene
 * @param {readonly number[]} gone Indices.
 * @returns {Scene}
 */
function withoutBodies(scene, gone) {
  const shifted = (/** @type {number} */ index) => index - gone.filter((other) => other < index).length;
  const joints = scene.joints
    ?.filter(({ a, b }) => !gone.includes(a) && !gone.includes(b ?? -1))
    .map((joint) => ({ ...joint, a: shifted(joint.a), b: typeof joint.b === "number" ? shifted(joint.b) : joint.b }));
  return { ...scene, bodies: scene.bodies?.filter((_, index) => !gone.includes(index)), ...(joints && { joints }) };
}

/**
 * @param {Draft} draft
 * @param {Body} body A new one.
 * @param {boolean} isProp
 * @returns {Draft}
 */
export function withBody(draft, body, isProp) {
  const [{ bodies = [] }, props] = [draft.scene, draft.props ?? []];
  const scene = { ...draft.scene, bodies: [...bodies, body] };
  return { ...draft, scene, props: isProp ? [...props, bodies.length] : props };
}

/**
 * @param {Draft} draft
 * @param {number} index
 * @returns {Draft}
 */
export const withoutBody = (draft, index) => ({
  ...draft,
  scene: withoutBodies(draft.scene, [index]),
  props: (draft.props ?? []).filter((prop) => prop !== index).map((prop) => (prop > index ? prop - 1 : prop)),
});

/**
 * @param {Joint} joint
 * @param {number} speed For its motor, if it has one.
 */
export const withSpeed = (joint, speed) =>
  /** @type {Joint} */ ("motor" in joint && joint.motor ? { ...joint, motor: { ...joint.motor, speed } } : joint);

/**
 * Reads what any release has stored. The first kept what was `poured` beside the scene's own liquid, or in place of
 * it if some `isWiped` up.
 * @param {string} text
 * @returns {Draft}
 */
export function parseDraft(text) {
  const { scene, props, schools, play, poured = [], isWiped, gpuSpacing } = JSON.parse(text);
  if (isWiped) return { scene, props, play: { liquids: poured } };
  if (poured.length === 0) return { scene, props, ...(schools && { schools }), play, ...gpuWishOf({ gpuSpacing }) };
  return { scene, props, play: { liquids: [...poured, ...(scene.liquids ?? [])], particles: scene.particles } };
}

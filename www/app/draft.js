// A scene as its maker has set it up, as opposed to the moment that it has run to.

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
 */

/**
 * Where a scene came from: the gallery, a link, a file or New, or the visitor's own work. The last two are by their
 * key in the browser.
 * @typedef {{ gallery?: string, link?: string, opened?: string, work?: string }} Origin
 */

export const newKey = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);

/**
 * Its own, or the engine's default.
 * @param {Scene} scene
 */
export const spacingOf = ({ size, spacing }) => spacing ?? Math.max(...size) / 200;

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
 * A draft that has an arrangement for its own start. What was dropped is still told from the rest.
 * @param {Draft} draft
 * @param {Arrangement} arrangement
 * @returns {Draft}
 */
export function startingFrom({ scene, props }, { fish, ...rest }) {
  if (!fish) return { scene: arranged(scene, rest), props };
  const own = (scene.fish ?? []).reduce((sum, { count }) => sum + count, 0);
  return { scene: arranged(scene, { ...rest, fish: fish.slice(0, own) }), props, schools: fish.slice(own) };
}

/**
 * @param {Draft} draft
 * @returns {Draft}
 */
export const withoutPlay = ({ scene, props = [] }) => ({ scene: withoutBodies(scene, props) });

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
  const { scene, props, schools, play, poured = [], isWiped } = JSON.parse(text);
  if (isWiped) return { scene, props, play: { liquids: poured } };
  if (poured.length === 0) return { scene, props, ...(schools && { schools }), play };
  return { scene, props, play: { liquids: [...poured, ...(scene.liquids ?? [])], particles: scene.particles } };
}

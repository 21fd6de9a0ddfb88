// A scene as its maker has set it up, as opposed to the moment that it has run to.

/** @import { Body, Liquid, Scene } from "../lib/index.js" */

/**
 * What was dropped, poured or sponged is play: it is saved and shared, but Reset clears it. A draft is never
 * changed, and is stored as it is.
 * @typedef {object} Draft
 * @property {Scene} scene Its bodies are in the order of the world's.
 * @property {readonly number[]} [props] The indices of those that were dropped.
 * @property {readonly Liquid[]} [poured] What was poured, as it lay when the pouring ended.
 * @property {boolean} [isWiped] Whether some liquid was sponged up, so that `poured` holds all that is left.
 */

/**
 * Where a scene came from: the gallery, a link, or the visitor's own work, by its key in the browser.
 * @typedef {{ gallery?: string, link?: string, work?: string }} Origin
 */

export const newWork = () => ({ work: Date.now().toString(36) + Math.random().toString(36).slice(2, 6) });

/**
 * Its own, or the engine's default.
 * @param {Scene} scene
 */
export const spacingOf = ({ size, spacing }) => spacing ?? Math.max(...size) / 200;

/**
 * @param {Draft} draft
 * @returns {Scene}
 */
export function sceneOf({ scene, poured = [], isWiped }) {
  if (isWiped) return { version: 1, ...scene, liquids: poured, particles: undefined };
  // First, since sand at the bottom of a pool would find no room once that was filled.
  return { version: 1, ...scene, ...(poured.length > 0 && { liquids: [...poured, ...(scene.liquids ?? [])] }) };
}

/**
 * @param {Draft} draft
 * @returns {Draft}
 */
export const withoutPlay = ({ scene, props = [] }) => ({
  scene: { ...scene, bodies: scene.bodies?.filter((_, index) => !props.includes(index)) },
});

/**
 * @param {Draft} draft
 * @param {number} index
 * @param {Body | undefined} body What is to be there, if anything.
 * @param {boolean} isProp
 * @returns {Draft}
 */
export function withBody(draft, index, body, isProp) {
  const bodies = [...(draft.scene.bodies ?? [])];
  bodies.splice(index, 1, ...(body ? [body] : []));
  const others = (draft.props ?? [])
    .filter((prop) => prop !== index)
    .map((prop) => (!body && prop > index ? prop - 1 : prop));
  return { ...draft, scene: { ...draft.scene, bodies }, props: isProp ? [...others, index] : others };
}

// A scene as its maker has set it up, as opposed to the moment that it has run to.

/** @import { Body, Liquid, Scene } from "../../lib/index.js" */

/**
 * What was dropped or poured is play: it is saved and shared, but Reset clears it. Drafts are never changed.
 * @typedef {object} Draft
 * @property {Scene} scene Its bodies do not count.
 * @property {{ definition: Body, isProp: boolean }[]} bodies In the order of the world's.
 * @property {readonly Liquid[]} [poured] All the liquid, as it lay after the last pouring.
 */

/**
 * @param {Scene} scene
 * @returns {Draft}
 */
export const draftOf = (scene) => ({
  scene,
  bodies: (scene.bodies ?? []).map((definition) => ({ definition, isProp: false })),
});

/**
 * @param {Draft} draft
 * @returns {Scene}
 */
export const sceneOf = ({ scene, bodies, poured }) => ({
  version: 1,
  ...scene,
  bodies: bodies.length > 0 ? bodies.map(({ definition }) => definition) : undefined,
  ...(poured && { liquids: poured, particles: undefined }),
});

/**
 * @param {Draft} draft
 * @returns {Draft}
 */
export const withoutPlay = ({ scene, bodies }) => ({ scene, bodies: bodies.filter(({ isProp }) => !isProp) });

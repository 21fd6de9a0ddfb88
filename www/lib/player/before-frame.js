// Lets the element act before each of a player's frames and steps, and so leave the player's own callbacks to its user.

/** @type {WeakMap<object, (viewport: import("../render/viewport.js").Viewport) => void>} */
export const beforeFrame = new WeakMap();

/** @type {WeakMap<object, () => void>} */
export const beforeStep = new WeakMap();

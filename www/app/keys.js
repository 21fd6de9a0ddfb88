// What the page's key handlers share.

/**
 * The way that each arrow key points, with y up.
 * @type {Record<string, [number, number] | undefined>}
 */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * Whether Alt, Ctrl or Meta is down. Such a key is left to the browser.
 * @param {KeyboardEvent} event
 */
export const hasModifier = ({ altKey, ctrlKey, metaKey }) => altKey || ctrlKey || metaKey;

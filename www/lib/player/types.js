// The shapes of the data that a player takes and gives.

/**
 * A place in the world, in metres.
 * @typedef {[number, number]} Point
 */

/** @typedef {import("../render/types.js").Display} Display */
/** @typedef {import("../render/types.js").Camera} Camera */

/**
 * @typedef {object} PlayerOptions
 * @property {Partial<Display>} [display]
 * @property {boolean} [transparent] Whether the page shows through, in place of the backdrop.
 * @property {"pointer" | "page" | "none"} [interaction] With `pointer`, the default, the canvas takes the mouse and
 *   fingers for itself. With `page`, it follows them anywhere over the page and takes nothing from it.
 * @property {boolean} [runsOffScreen] Whether it goes on while the canvas is out of sight.
 */

/**
 * @typedef {object} Frame
 * @property {number} now Milliseconds.
 * @property {number} steps How many steps of 1/60 s it took.
 * @property {number} stepping The milliseconds that those took.
 * @property {number} range The reading at the end of the colour ramp: pascals or radians per second.
 */

/**
 * What a press has begun. While it lasts, that pointer does not stir.
 * @typedef {object} Gesture
 * @property {(point: Point) => void} [drag] Called when the pointer moves.
 * @property {() => void} [hold] Called before every frame.
 * @property {() => void} [end] Called when it is lifted.
 */

export {};

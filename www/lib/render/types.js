// The shapes of the data that a picture is made from.

/** @import { Shape } from "../types.js" */

/**
 * @typedef {object} Display
 * @property {"liquid" | "particles" | "pressure" | "vorticity"} view `liquid` unless given.
 * @property {boolean} surface Whether to trace the field's zero contour. Not unless given.
 * @property {boolean} field Whether to show the field in grey, in place of the scenery. Not unless given.
 * @property {boolean} filtered Whether the field is drawn bilinearly, as it is unless given, or as a block per sample.
 */

/** @typedef {Display["view"]} ViewName */

/**
 * One moment of a world, copied. All of it can be posted to another thread.
 * @typedef {object} WorldFrame
 * @property {ViewName} view What it was captured for.
 * @property {Uint8Array<ArrayBuffer>} bytes All that moves, as laid out in `src/raster/frame.rs`.
 * @property {Scenery} [scenery] Only if that has changed since the last frame.
 */

/**
 * All that stands still. Lengths are in metres.
 * @typedef {object} Scenery
 * @property {number[]} size
 * @property {number} spacing
 * @property {{ samples: Float32Array, columns: number, cell: number }} field Row by row from the bottom.
 * @property {Float32Array} openShares How much of each of the liquid's texels is outside the solids.
 * @property {Float64Array} staticOutlines For each static body: its id, a radius, a count of points, and the points.
 * @property {Float64Array} tapMouths For each tap: its middle, the way that it points, and its width.
 * @property {Shape[]} drains
 */

/**
 * They are views of the engine's memory, good until its next call.
 * @typedef {object} Images
 * @property {{ columns: number, rows: number, colour: Uint8Array, effects: Uint8Array }} [liquid]
 *   As laid out in `src/raster/liquid_image.rs`.
 * @property {Uint8Array} [sprites] Premultiplied RGBA, the size of the canvas.
 * @property {number} [typical] The root mean square of what a chart shows.
 */

export {};

// The shapes of the data that a picture is made from.

/** @import { Look, Shape } from "../types.js" */

/**
 * @typedef {object} Display
 * @property {"liquid" | "particles" | "pressure" | "vorticity"} view `liquid` unless given.
 * @property {boolean} surface Whether to trace the field's zero contour. Not unless given.
 * @property {boolean} field Whether to show the field in grey, in place of the scenery. Not unless given.
 * @property {boolean} filtered Whether the field is drawn bilinearly, as it is unless given, or as a block per sample.
 */

/** @typedef {Display["view"]} ViewName */

/** @typedef {{ left: number, bottom: number, right: number, top: number }} Region Part of a world, in metres. */

/**
 * @typedef {object} Camera
 * @property {readonly number[]} center The point of the world in the middle of the canvas.
 * @property {number} height The metres from the canvas's bottom to its top.
 */

/**
 * One moment of a world, copied. All of it can be posted to another thread.
 * @typedef {object} WorldFrame
 * @property {ViewName} view What it was captured for.
 * @property {Uint8Array<ArrayBuffer>} bytes All that moves, as laid out in `src/raster/frame.rs`.
 * @property {Float32Array} fish As `world.fish()` gives them.
 * @property {Scenery} [scenery] Only if that has changed since the last frame.
 * @property {DeviceImages} [images] Only of a `GpuWorld`, whose `bytes` have no particles.
 */

/**
 * What a picture wants of a world that paints its own liquid. It can be posted to another thread.
 * @typedef {object} Shot
 * @property {Region} region What is in view.
 * @property {number} width Pixels.
 * @property {number} height
 * @property {boolean} isBest Whether it is for the best tier.
 * @property {number} range The reading at the end of a chart's legend.
 * @property {number} lag How many seconds before the last step to show.
 * @property {number} ink As the optics have it.
 * @property {number[]} hidden The ids of the bodies that are left out.
 */

/**
 * The liquid, as a device has painted it.
 * @typedef {object} DeviceImages
 * @property {Shot} [shot] What they are for. Without one, there are none.
 * @property {PackedFields} [fields]
 * @property {ImageBitmap} [dots] Over the shot's region.
 * @property {number} typical The root mean square of what a chart showed lately: 0 if there is none, and NaN until the
 *   device has told.
 */

/**
 * All that stands still. Lengths are in metres.
 * @typedef {object} Scenery
 * @property {number[]} size
 * @property {number} spacing
 * @property {number} unit What depth, foam and ornament are sized by: about the width of a screenful.
 * @property {number} fishLength
 * @property {Look} look
 * @property {{ samples: Float32Array, columns: number, cell: number }} field Row by row from the bottom.
 * @property {Float64Array} staticOutlines For each shape of each static body: its id, its colour, whether the liquid
 *   meets it, a radius, a count of points, and the points.
 * @property {Float64Array} tapMouths For each tap: its middle, the way that it points, and its width.
 * @property {Shape[]} drains
 */

/**
 * The texels that the liquid is measured on. Lengths are in metres.
 * @typedef {object} FieldGrid
 * @property {number} columns
 * @property {number} rows
 * @property {number} left
 * @property {number} top
 * @property {number} texel
 * @property {boolean} isMixed Whether its colour is not the same everywhere.
 */

/**
 * The liquid, as laid out in `src/raster/liquid_fields.rs`.
 * @typedef {FieldGrid & { shapes: Float32Array, colours: Uint8Array, effects: Uint8Array }} LiquidFields
 */

/**
 * The same, as laid out in `packed-fields.js`.
 * @typedef {FieldGrid & { bitmap: ImageBitmap }} PackedFields
 */

/**
 * A sprite, and the map from its unit square to pixels. A canvas that is painted again gets another revision.
 * @typedef {{ canvas: HTMLCanvasElement, revision?: number, matrix: number[] }} Stamp
 */

/**
 * All that moves in one picture. Its arrays are views of the engine's memory, good until its next call.
 * @typedef {object} Images
 * @property {Region} region What is in view.
 * @property {number[]} size The world's.
 * @property {number} unit
 * @property {number} time Simulated seconds.
 * @property {boolean} isBest Whether it is for the best tier.
 * @property {import("./optics.js").Optics} optics
 * @property {LiquidFields} [liquid]
 * @property {PackedFields} [packed] In place of that and of the bubbles, for a renderer that can unpack it.
 * @property {Uint8Array} [bubbles] An image on the same texels, with premultiplied alpha. See `bubbles.js`.
 * @property {number} typical The root mean square of what a chart shows, or 0.
 * @property {Uint8Array} dots As laid out in `src/raster/dots.rs`.
 * @property {() => Uint8Array} paintDots The same as premultiplied RGBA, the size of the canvas. It is such a call.
 * @property {{ bitmap: ImageBitmap, region: Region }} [dotImage] In place of both, from a device.
 * @property {Stamp[]} fish
 * @property {Stamp[]} bodies With their joints, from the back to the front.
 */

export {};

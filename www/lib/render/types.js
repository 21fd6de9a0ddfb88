// How a world is drawn.

/**
 * @typedef {object} Display
 * @property {"liquid" | "particles" | "pressure" | "vorticity"} view `liquid` unless given.
 * @property {boolean} surface Whether to trace the field's zero contour. Not unless given.
 * @property {boolean} field Whether to show the field in grey, in place of the scenery. Not unless given.
 * @property {boolean} filtered Whether the field is drawn bilinearly, as it is unless given, or as a block per sample.
 */

export {};

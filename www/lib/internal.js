// What the site's own pages use of the package beyond its public entries. They import nothing else from inside it,
// and no program that uses the package may: none of this is promised.

export { findAdapter } from "./adapter.js";
export { isAlive, isOnGpu } from "./engines.js";
export { isOutOfMemory } from "./errors.js";
export { compiledModule, memory } from "./instance.js";
export { Clock, MOST_STEPS_PER_FRAME, STEP, STEPPING_BUDGET } from "./player/clock.js";
export { VIEW_NAMES } from "./player/display.js";
export { GRAB_REACH, newHolder } from "./player/grab.js";
export { claimTouches } from "./player/pointers.js";
export { Screen } from "./player/screen.js";
export { STIR_RADIUS, unitOf } from "./player/strokes.js";
export * from "./private-calls.js";
export { THEME_NAMES } from "./render/art/themes.js";
export { closeFrame, FrameSource, transfersOf } from "./render/capture.js";
export { shapeCore } from "./render/paths.js";
export { sag } from "./render/sag.js";
export { drawStill } from "./render/still.js";
export { legendOf } from "./render/views.js";

/** @typedef {import("./render/types.js").Shot} Shot */
/** @typedef {import("./render/types.js").WorldFrame} WorldFrame */
/** @typedef {import("./player/gestures.js").TentativeGesture} TentativeGesture */

// The entry `meniscus/player`. What is exported here is promised for every later release.

export { Player } from "./player.js";

/** @typedef {import("./types.js").Display} Display */
/** @typedef {import("./types.js").Camera} Camera */
/** @typedef {import("./types.js").PlayerOptions} PlayerOptions */
/** @typedef {import("./types.js").Frame} Frame */
/** @typedef {import("./types.js").Gesture} Gesture */
/** @typedef {import("./types.js").Point} Point */

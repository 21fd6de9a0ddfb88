// Short ways to write shapes.

/** @import { Shape, Vec2 } from "../../www/lib/index.js" */

/** @type {(x: number, y: number, width: number, height: number, angle?: number) => Shape & { type: "box" }} */
export const box = (x, y, width, height, angle = 0) => ({ type: "box", center: [x, y], size: [width, height], angle });

/** @type {(x: number, y: number, radius: number) => Shape & { type: "circle" }} */
export const circle = (x, y, radius) => ({ type: "circle", center: [x, y], radius });

/** @type {(from: Vec2, to: Vec2, radius: number) => Shape} */
export const capsule = (from, to, radius) => ({ type: "capsule", from, to, radius });

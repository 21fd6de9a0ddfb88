// The GJK inspector's two pictures: the shapes, and their Minkowski difference or sum.

import { plus, turned } from "../vector.js";
import { minkowski, outlineOf } from "./gjk-figures.js";

/** @import { Collision } from "../../lib/index.js" */
/** @import { Sketch } from "../sketch.js" */
/** @import { Figure } from "./gjk-figures.js" */
/** @import { Step } from "./gjk-story.js" */

/** Half the width of the shapes' picture. */
export const EXTENT = 3.6;

const ORIGIN = [0, 0];

/** @param {Figure} figure */
export const knobOf = ({ position, angle }) => plus(position, turned([0, 1.6], angle));

/**
 * @param {Sketch} sketch
 * @param {number} extent
 */
function drawAxes(sketch, extent) {
  sketch.begin([-extent, -extent], [extent, extent]);
  const ticks = Array.from({ length: 2 * Math.floor(extent) + 1 }, (_, index) => index - Math.floor(extent));
  sketch.lines(
    "grid",
    ticks.flatMap((at) => [
      [
        [at, -extent],
        [at, extent],
      ],
      [
        [-extent, at],
        [extent, at],
      ],
    ]),
  );
}

/**
 * @param {Sketch} sketch
 * @param {string} style
 * @param {{ core: number[][], radius: number }} outline
 */
function drawOutline(sketch, style, { core, radius }) {
  sketch.polygon(`shape ${style}`, core, radius);
  if (radius === 0) return;
  if (core.length > 1) sketch.polygon(`core ${style}`, core);
  else sketch.dots(style, core, 2);
}

/**
 * @param {Sketch} sketch
 * @param {Figure[]} figures
 * @param {Step} step
 * @param {Collision} result
 */
export function drawShapes(sketch, figures, { kind, direction, found }, result) {
  drawAxes(sketch, EXTENT);
  figures.forEach((figure, index) => {
    const style = index === 0 ? "shape-a" : "shape-b";
    drawOutline(sketch, style, outlineOf(figure));
    sketch.lines(`core ${style}`, [[figure.position, knobOf(figure)]]);
    sketch.dots(`knob ${style}`, [knobOf(figure)], 7);
    sketch.label(`name ${style}`, plus(figure.position, turned([0, -0.25], figure.angle)), "AB"[index]);
  });
  if (direction && found) {
    const onB = plus(found.onA, found.point);
    sketch.arrow("direction", found.onA, plus(found.onA, direction, -0.8));
    sketch.arrow("direction", onB, plus(onB, direction, 0.8));
    sketch.dots("support", [found.onA, onB], 5);
  }
  if (kind === "answer") {
    const { overlapping, distance, normal, pointA, pointB } = result;
    if (overlapping) {
      const { core, radius } = outlineOf({ ...figures[1], position: plus(figures[1].position, normal, -distance) });
      sketch.polygon("core shape-b", core, radius);
      sketch.arrow("answer", pointB, pointA);
    } else {
      sketch.arrow("answer", pointA, distance > 0 ? pointB : plus(pointA, normal, 0.6));
    }
    sketch.dots("answer", [pointA, pointB]);
  }
  sketch.end();
}

/**
 * @param {Sketch} sketch
 * @param {Figure[]} figures
 * @param {Step | undefined} step Nothing to show the sum, in which GJK has no part.
 * @param {Collision} result
 */
export function drawMinkowski(sketch, figures, step, result) {
  const outline = minkowski(figures, step ? -1 : 1);
  drawAxes(sketch, Math.max(EXTENT, ...outline.core.flat().map((at) => Math.abs(at) + outline.radius + 0.4)));
  drawOutline(sketch, "minkowski", outline);
  if (step) drawStep(sketch, step, result);
  sketch.dots("origin", [ORIGIN]);
  sketch.label("", ORIGIN, "origin", [0, -15]);
  sketch.end();
}

/**
 * @param {Sketch} sketch
 * @param {Step} step
 * @param {Collision} result
 */
function drawStep(sketch, { kind, corners, side, direction, found, judged, nearest }, result) {
  if (corners.length > 0) sketch.polygon("simplex", corners);
  sketch.dots("simplex", corners);
  if (side !== undefined) sketch.lines("side", [[corners[side], corners[(side + 1) % corners.length]]]);
  if (direction && found) {
    // Nothing of the shape lies beyond this line.
    const across = turned(direction, Math.PI / 2);
    sketch.lines("limit", [[plus(found.point, across, -20), plus(found.point, across, 20)]]);
    sketch.arrow("direction", ORIGIN, direction);
    sketch.dots("support", [found.point], 6);
  }
  if (judged) {
    sketch.dots("support", [judged], 8);
    sketch.label("support", judged, "support point", [0, 19]);
  }
  if (kind === "onSimplex") sketch.lines("side", [corners]);
  if (nearest) {
    sketch.lines("answer", [[ORIGIN, nearest]]);
    sketch.dots("answer", [nearest], 6);
  }
  if (kind === "answer") {
    // Moving B moves the whole difference, until its outline reaches the origin.
    const onOutline = plus(ORIGIN, result.normal, result.distance);
    sketch.arrow("answer", result.overlapping ? onOutline : ORIGIN, result.overlapping ? ORIGIN : onOutline);
  }
}

// Puts the engine's trace of GJK and EPA into words, one sentence or two for each step.

import { traceCollide } from "../../lib/internal.js";
import { figure } from "../dom.js";
import { length } from "../vector.js";
import { outlineOf, shapeOf } from "./gjk-figures.js";

/** @import { Collision } from "../../lib/index.js" */
/** @import { Point } from "../vector.js" */
/** @import { Figure } from "./gjk-figures.js" */

/**
 * A step as `src/geometry/trace.rs` reports it, with an opening and an answer added.
 * @typedef {object} Step
 * @property {"start" | "search" | "keep" | "apart" | "enclosed" | "onSimplex" | "probe" | "grow" | "exit" | "answer"} kind
 * @property {Point[]} corners Of the simplex, or of EPA's polygon.
 * @property {Point} [direction]
 * @property {{ point: Point, onA: Point }} [found] The support point.
 * @property {Point} [judged] The support point that the step before found, and that this one speaks of.
 * @property {Point} [nearest] To the origin.
 * @property {number} [side]
 */

/** @param {Figure[]} figures */
export function tellStory(figures) {
  /** @type {{ steps: Step[], result: Collision }} */
  const { steps, result } = traceCollide(shapeOf(figures[0]), shapeOf(figures[1]));
  const radius = figures.reduce((sum, each) => sum + outlineOf(each).radius, 0);
  /** @type {Step[]} */
  const all = [{ kind: "start", corners: [] }, ...steps, { kind: "answer", corners: steps[steps.length - 1].corners }];
  return {
    result,
    steps: all.map((step, index) => ({
      ...step,
      judged: step.found ? undefined : all[index - 1]?.found?.point,
      sentence: sentence(step, result, radius),
    })),
  };
}

/**
 * @param {Step} step
 * @param {Collision} result
 * @param {number} radius Of both shapes together.
 */
function sentence({ kind, corners, nearest = [0, 0] }, result, radius) {
  const distance = figure(length(nearest));
  switch (kind) {
    case "start":
      return (
        "Take every point of B minus every point of A. That shape holds the origin exactly when A and B overlap. " +
        `GJK never builds it: it asks only for its farthest point in a direction, called a support point.${radius > 0 ? " Round shapes go in as their dashed cores." : ""}`
      );
    case "search":
      return corners.length === 0
        ? "Search in any direction. B's farthest point that way, minus A's farthest the opposite way, is the first support point. The few points that GJK keeps are its simplex."
        : "Search from the simplex toward the origin. B's farthest point that way, minus A's farthest the opposite way, is the next support point.";
    case "keep":
      return `It is nearer. The simplex keeps only its side that is nearest to the origin, now ${distance} away.`;
    case "apart":
      return `That point is no nearer than the simplex already was, so nothing is. The origin is ${distance} outside${radius > 0 ? " the difference of the cores" : ""}.`;
    case "enclosed":
      return "The three points surround the origin, so the shapes overlap. EPA, the expanding polytope algorithm, grows this triangle to find how deeply.";
    case "onSimplex":
      if (String(corners[0]) === String(corners[1])) return "That point is the origin itself, so the cores meet there.";
      return (
        "The origin lies on the simplex, so there is no direction toward it. Stopping here would give a zero normal and no depth. " +
        "So EPA, the expanding polytope algorithm, treats the segment as two sides back to back, and searches across it."
      );
    case "probe":
      return "EPA takes its side nearest to the origin, and asks for the support point straight out behind it.";
    case "grow":
      return `That point lies beyond the side, so it becomes a corner. The polygon now has ${corners.length}.`;
    case "exit":
      return `That point lies on the side, so the side is part of the outline: the nearest way out for the origin, ${distance} away.`;
    case "answer":
      return (
        (radius > 0 ? `The radii, ${figure(radius)} together, come off the cores' distance. ` : "") + answer(result)
      );
  }
}

/** @param {Collision} result */
function answer({ distance, normal }) {
  const way = `(${figure(normal[0])}, ${figure(normal[1])})`;
  if (distance < 0)
    return `They overlap by ${figure(-distance)}. The arrow is the separating vector: moving B that far along ${way} parts them.`;
  if (distance > 0) return `They are ${figure(distance)} apart, along ${way}.`;
  return `They only touch, which is not overlapping. The depth is exactly 0, and the normal is still a proper one: ${way}.`;
}

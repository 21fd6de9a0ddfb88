// Shapes as outlines.

/** @import { Shape, Vec2 } from "../types.js" */

/**
 * The points that a shape's outline runs through, or around at a distance of `radius`.
 * @param {Shape} shape
 * @returns {{ points: readonly Vec2[], radius: number }}
 */
export function shapeCore(shape) {
  switch (shape.type) {
    case "circle":
      return { points: [shape.center, shape.center], radius: shape.radius };
    case "capsule":
      return { points: [shape.from, shape.to], radius: shape.radius };
    case "polygon":
      return { points: shape.points, radius: 0 };
    default: {
      const { center, size, angle = 0 } = shape;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const corners = [0, 1, 2, 3].map((turn) => [
        (turn % 3 ? 0.5 : -0.5) * size[0],
        (turn < 2 ? -0.5 : 0.5) * size[1],
      ]);
      return {
        points: corners.map(([x, y]) => [center[0] + cos * x - sin * y, center[1] + sin * x + cos * y]),
        radius: 0,
      };
    }
  }
}

/** @param {Shape} shape */
export function shapePath(shape) {
  const { points, radius } = shapeCore(shape);
  return outline(
    radius,
    points.flatMap((point) => [...point]),
  );
}

/**
 * @param {number} radius Of a capsule between two points, or 0 for a polygon.
 * @param {ArrayLike<number>} points x0, y0, x1, y1…
 */
export function outline(radius, points) {
  const path = new Path2D();
  if (radius > 0) {
    const side = Math.atan2(points[3] - points[1], points[2] - points[0]) + Math.PI / 2;
    path.arc(points[0], points[1], radius, side, side + Math.PI);
    // An arc draws the line to its start only if that is longer than about 1/4096, which a side need not be in metres.
    path.lineTo(points[2] - radius * Math.cos(side), points[3] - radius * Math.sin(side));
    path.arc(points[2], points[3], radius, side + Math.PI, side + 2 * Math.PI);
  } else {
    path.moveTo(points[0], points[1]);
    for (let i = 2; i < points.length; i += 2) path.lineTo(points[i], points[i + 1]);
  }
  path.closePath();
  return path;
}

/** @param {Float64Array} numbers The scenery's outlines. */
export function* staticBodiesOf(numbers) {
  for (let at = 0; at < numbers.length; at += 4 + 2 * numbers[at + 3]) {
    const [id, colour, radius, count] = numbers.subarray(at, at + 4);
    yield { id, colour, radius, points: numbers.subarray(at + 4, at + 4 + 2 * count) };
  }
}

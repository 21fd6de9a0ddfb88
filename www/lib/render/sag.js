// The curve of a slack rope. The engine's ropes have no mass, so this is only for the eye.

/** @typedef {[number, number]} Point */

/** Halvings of the search for a depth. They leave an error of 1/65,536 of the length. */
const BISECTIONS = 16;

/** The chords that the curve is measured along in that search. */
const CHORDS = 16;

/**
 * A parabola of the rope's length that hangs from its ends, or a straight line if it is taut.
 * @param {ArrayLike<number>} from
 * @param {ArrayLike<number>} to
 * @param {number} length
 * @param {ArrayLike<number>} up A unit vector.
 * @param {number} pieces
 * @returns {Point[]} The ends of so many pieces.
 */
export function sag(from, to, length, up, pieces) {
  const [across, rise] = [to[0] - from[0], to[1] - from[1]];
  /** @type {(depth: number, count: number) => Point[]} */
  const curve = (depth, count) =>
    Array.from({ length: count + 1 }, (_, at) => {
      const [share, drop] = [at / count, (4 * depth * at * (count - at)) / count ** 2];
      return [from[0] + share * across - drop * up[0], from[1] + share * rise - drop * up[1]];
    });
  if (Math.hypot(across, rise) >= length) return curve(0, pieces);
  let [low, high] = [0, length / 2];
  for (let bisection = 0; bisection < BISECTIONS; bisection++) {
    const depth = (low + high) / 2;
    if (distancesAlong(curve(depth, CHORDS))[CHORDS] < length) low = depth;
    else high = depth;
  }
  return evenlyAlong(curve(low, Math.max(2 * pieces, CHORDS)), pieces);
}

/** @param {Point[]} points */
function distancesAlong(points) {
  let sum = 0;
  return points.map(([x, y], at) => (sum += at && Math.hypot(x - points[at - 1][0], y - points[at - 1][1])));
}

/** @type {(points: Point[], pieces: number) => Point[]} */
function evenlyAlong(points, pieces) {
  const distances = distancesAlong(points);
  let at = 1;
  return Array.from({ length: pieces + 1 }, (_, piece) => {
    const wanted = (piece / pieces) * distances[points.length - 1];
    while (at < points.length - 1 && distances[at] < wanted) at++;
    const share = (wanted - distances[at - 1]) / (distances[at] - distances[at - 1]) || 0;
    const [[x, y], [nextX, nextY]] = [points[at - 1], points[at]];
    return [x + share * (nextX - x), y + share * (nextY - y)];
  });
}

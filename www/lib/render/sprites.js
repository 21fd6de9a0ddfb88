// Moving bodies, joints and fish. Each kind is painted once at about the size that it is seen at, and then only placed.

import { aim, blankContext, chance, colourOf } from "./art/brush.js";
import { FISH_EXTENT, paintFish, SPECIES } from "./art/fish.js";
import { PIECES } from "./art/joints.js";
import { extentOf, isBoat, paintThing } from "./art/things.js";
import { Jellies } from "./jellies.js";
import { JointLayout } from "./joints.js";
import { RecentlyUsed } from "./recent.js";
import { sidesOf } from "./region.js";

/** @import { Style } from "./art/themes.js" */
/** @import { Placement } from "./joints.js" */
/** @import { Region, Stamp } from "./types.js" */

/** @typedef {{ canvas: HTMLCanvasElement, region: Region, isBehind?: boolean }} Sprite With the part of its own
 * coordinates that it shows. */

/**
 * @typedef {object} View
 * @property {Region} region
 * @property {number} width Pixels.
 * @property {number} unit
 * @property {boolean} isFlat
 */

/** The most pixels along a sprite's side. Every GPU takes a texture of that size. */
const MOST_PIXELS = 2048;

/** The poses of a fish's tail, and its beats in a second when it swims slowly and when it darts. */
const POSES = 5;
const BEATS = [2.2, 6];

/** Lengths in a second, above which a fish darts. */
const DARTING = 7;

/** What a soft body has for a radius. */
const SOFT = -1;

export class Sprites {
  /** @type {RecentlyUsed<string, Sprite>} */
  #cache = new RecentlyUsed();
  #jellies = new Jellies();

  /**
   * @param {Float64Array} numbers As laid out in `src/raster/bodies.rs`.
   * @param {View} view
   * @returns {Stamp[]}
   */
  bodies(numbers, view) {
    const perMetre = resolutionFor(view, 1);
    /** @type {Stamp[]} */
    const stamps = [];
    for (let at = 0; at < numbers.length; at += 5 + numbers[at + 4]) {
      const [x, y, cos, sin, count] = numbers.subarray(at, at + 5);
      if (numbers[at + 11] === SOFT) {
        const stamp = this.#jellies.stamp(numbers.subarray(at, at + 5 + count), view);
        if (stamp) stamps.push(stamp);
        continue;
      }
      const looks = numbers.subarray(at + 5, at + 5 + count);
      const sprite = this.#cache.get(`${perMetre} ${view.unit} ${view.isFlat} ${digestOf(looks)}`, () => {
        const [density, colour, isPinned, axleX, axleY, thickness, radius] = looks;
        const axle = isPinned ? [axleX, axleY] : undefined;
        const thing = { density, colour: colourOf(colour), axle, thickness, radius, corners: looks.subarray(7) };
        const sprite = paintSprite(extentOf(thing, view.unit), perMetre, (context, pixel) =>
          paintThing(context, thing, { ...view, pixel }),
        );
        return { ...sprite, isBehind: isBoat(thing) };
      });
      stamps[sprite.isBehind ? "unshift" : "push"](stampOf(sprite, view, [cos, sin, -sin, cos, x, y]));
    }
    this.#cache.sweep();
    this.#jellies.sweep();
    return stamps;
  }

  /**
   * Those that lie behind the bodies, and those in front.
   * @param {Float64Array} numbers As `Rasterizer::joints` lays them out.
   * @param {View} view
   * @param {Style} style
   */
  joints(numbers, view, style) {
    const [{ behind, lines, heads }, look] = [new JointLayout(numbers, view), Object.values(style.joints).join()];
    /** @param {Placement} placement */
    const stamp = ({ piece, width, matrix }) => {
      const [{ extent, paint }, perWidth] = [PIECES[piece], resolutionFor(view, width)];
      const sprite = this.#cache.get(`${piece} ${perWidth} ${style.isFlat} ${look}`, () =>
        paintSprite(extent, perWidth, (context) => paint(context, style)),
      );
      return stampOf(sprite, view, matrix);
    };
    return { behind: behind.map(stamp), inFront: [...lines, ...heads].map(stamp) };
  }

  /**
   * Those that share a sprite come in a row.
   * @param {Float32Array} fish As `world.fish()` gives them.
   * @param {number} length Metres.
   * @param {View} view
   * @param {{ time: number, lag: number }} moment
   * @returns {Stamp[]}
   */
  fish(fish, length, view, { time, lag }) {
    const [{ left, bottom, right, top }, perLength] = [view.region, resolutionFor(view, length)];
    /** @type {Stamp[][]} */
    const groups = Array.from({ length: SPECIES.length * POSES }, () => []);
    for (let index = 0; index < fish.length / 4; index++) {
      const [vx, vy] = [fish[4 * index + 2], fish[4 * index + 3]];
      const [x, y] = [fish[4 * index] - vx * lag, fish[4 * index + 1] - vy * lag];
      if (Math.max(left - x, x - right, bottom - y, y - top) > length) continue;
      const speed = Math.hypot(vx, vy);
      const phase = BEATS[Number(speed > DARTING * length)] * (time - lag) + chance(index);
      const pose = Math.round(((POSES - 1) * (1 + Math.sin(2 * Math.PI * phase))) / 2);
      const species = Math.floor(SPECIES.length * chance(index, 1) ** 1.6);
      const sprite = this.#cache.get(`${perLength} ${species} ${pose}`, () =>
        paintSprite(FISH_EXTENT, perLength, (context) => paintFish(context, species, (2 * pose) / (POSES - 1) - 1)),
      );
      // It keeps its back up, and so rolls as it turns through the vertical.
      const [cos, sin] = speed > 0 ? [vx / speed, vy / speed] : [1, 0];
      const [size, roll] = [
        length * (0.8 + 0.3 * chance(index, 2)),
        (cos < 0 ? -1 : 1) * Math.min(0.5 + 1.5 * Math.abs(cos), 1),
      ];
      const matrix = [size * cos, size * sin, -size * roll * sin, size * roll * cos, x, y];
      groups[species * POSES + pose].push(stampOf(sprite, view, matrix));
    }
    return groups.flat();
  }
}

/**
 * Pixels to a length: 1.4 to 2 times the view's, which stays sharp when it is turned. It takes one of a few steps, so
 * that a zoom paints sprites only now and then.
 * @type {(view: View, length: number) => number}
 */
const resolutionFor = ({ region, width }, length) =>
  2 ** (Math.ceil(1 + 2 * Math.log2((length * width) / sidesOf(region)[0])) / 2);

/**
 * A hash, which leaves out the last digits, since a pin's place trembles in those.
 * @param {Float64Array} numbers
 */
function digestOf(numbers) {
  const [step, hashes] = [1e-4 * numbers[5] || 1e-9, [0, 0]];
  for (const number of numbers) {
    const [whole, part] = [Math.round(number), Math.round((number - Math.round(number)) / step)];
    hashes[0] = 2 ** 32 * chance(hashes[0], whole, part);
    hashes[1] = 2 ** 32 * chance(part, hashes[1], whole);
  }
  return hashes.join();
}

/**
 * @param {number[][]} extent Left and right, and bottom and top.
 * @param {number} resolution Pixels to 1.
 * @param {(context: CanvasRenderingContext2D, pixel: number) => void} paint
 * @returns {Sprite}
 */
function paintSprite([[left, right], [bottom, top]], resolution, paint) {
  const pixel = Math.max(1 / resolution, Math.max(right - left, top - bottom) / (MOST_PIXELS - 5));
  const [width, height] = [right - left, top - bottom].map((side) => Math.ceil(side / pixel) + 4);
  const [x, y] = [left - 2 * pixel, bottom - 2 * pixel];
  const [context, region] = [
    blankContext(width, height),
    { left: x, bottom: y, right: x + width * pixel, top: y + height * pixel },
  ];
  aim(context, region);
  paint(context, pixel);
  return { canvas: context.canvas, region };
}

/**
 * @param {Sprite} sprite
 * @param {View} view
 * @param {number[]} matrix From its own coordinates to the world's, as a canvas takes one.
 * @returns {Stamp}
 */
function stampOf({ canvas, region: own }, { region, width }, [a, b, c, d, e, f]) {
  const [scale, [across, down]] = [width / (region.right - region.left), sidesOf(own)];
  const [x, y] = [a * own.left + c * own.top + e - region.left, region.top - b * own.left - d * own.top - f];
  return { canvas, matrix: [a * across, -b * across, -c * down, d * down, x, y].map((entry) => entry * scale) };
}

// A fish, one unit long, that heads along x.

import { addOval, shaded, withStops } from "./brush.js";

/** The back, the belly and the stripes of each kind. */
export const SPECIES = [
  ["#ff6a1f", "#ffb458", "#fff6ea"],
  ["#ffc21f", "#fff0a0", "#27304f"],
  ["#ff4f7d", "#ffc2cf", ""],
];

/** Left and right, and bottom and top, of all that is drawn. */
export const FISH_EXTENT = [
  [-0.56, 0.52],
  [-0.34, 0.34],
];

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} species
 * @param {number} beat How far its tail is swung, from −1 to 1.
 */
export function paintFish(context, species, beat) {
  const [back, belly, stripe] = SPECIES[species];
  const [root, tip] = [0.05 * beat, 0.14 * beat];
  const fins = new Path2D(
    `M-.22 ${root}Q-.38 ${tip + 0.05} -.53 ${tip + 0.18}Q-.44 ${tip} -.53 ${tip - 0.18}Q-.38 ${tip - 0.05} -.22 ${root}` +
      "M.22 .15Q.08 .33 -.14 .25L-.1 .08M.12 -.14Q.04 -.27 -.08 -.26L-.04 -.1",
  );
  const body = new Path2D(`M.5 0C.4 .24 .02 .27 -.3 ${root + 0.03}V${root - 0.03}C.02 -.26 .4 -.21 .5 0`);
  context.fillStyle = shaded(back, -0.12);
  context.fill(fins);
  context.fillStyle = withStops(context.createLinearGradient(0, 0.1, 0, -0.2), [back, belly]);
  context.fill(body);
  if (stripe) {
    context.save();
    context.clip(body);
    Object.assign(context, { strokeStyle: stripe, lineWidth: 0.065 });
    context.stroke(new Path2D("M.22 .25Q.14 0 .22 -.25M-.02 .25Q-.1 0 -.02 -.25"));
    context.restore();
  }
  ["#fff", "#141828"].forEach((colour, ring) => {
    context.fillStyle = colour;
    context.beginPath();
    addOval(context, 0.345 + 0.008 * ring, 0.04, ring ? 0.032 : 0.052);
    context.fill();
  });
}

// The cheap tier lights the liquid once for each texel, so that each pixel need only enlarge it, cut the surface and
// look up the backdrop. `gl/best-shader.js` does the same and more for each pixel.
//
// | image   | red                          | green           | blue | alpha                       |
// | ------- | ---------------------------- | --------------- | ---- | --------------------------- |
// | colour  | the lit colour               |                 |      | level                       |
// | effects | refraction right, ½ for none | refraction down | foam | how much the backdrop shows |

import { LEAN, LUMA, RELIEF, SHAFTS } from "./optics.js";

/** @import { Images, LiquidFields } from "./types.js" */

/** A texel whose level, and whose share of liquid close around, are both under this cannot be seen. */
const DRY = 0.12;

/** The effects of such a texel, as one word. */
const NO_EFFECTS = 0x80008080;

/** Rays of daylight to a texel. With fewer, the slanting shafts show steps. */
const RAYS = 6;

/** @param {number} value */
const saturate = (value) => (value < 0 ? 0 : value > 1 ? 1 : value);

/** @type {(colours: Uint8Array, at: number) => number} */
const lumaAt = (colours, at) => LUMA[0] * colours[at] + LUMA[1] * colours[at + 1] + LUMA[2] * colours[at + 2];

export class TexelLighting {
  colours = new Uint8ClampedArray();
  effects = new Uint8ClampedArray();

  /**
   * @param {LiquidFields} fields
   * @param {Images} images
   */
  light(fields, images) {
    if (this.colours.length !== fields.colours.length) {
      [this.colours, this.effects] = [0, 1].map(() => new Uint8ClampedArray(fields.colours.length));
    }
    if (!images.optics.isFlat) return this.#shade(fields, images);
    this.colours.set(fields.colours);
    new Uint32Array(this.effects.buffer).fill(0x8080);
    for (let at = 0; at < this.colours.length; at += 4) this.colours[at + 3] = 255 * fields.shapes[at];
  }

  /**
   * @param {LiquidFields} fields
   * @param {Images} images
   */
  #shade(fields, { optics: { water }, unit, time }) {
    const { columns, rows, isMixed, shapes, colours: owns, effects: flows } = fields;
    const { colours, effects } = this;
    const [shafts, below] = [shaftsOf(fields, unit, time), 4 * columns];
    const farReach = Math.max((0.03 * unit) / fields.texel, 3.4);
    new Uint32Array(colours.buffer).fill(0x00c09040);
    new Uint32Array(effects.buffer).fill(NO_EFFECTS);
    for (let row = 1; row < rows - 1; row++) {
      const firstRay = Math.round(RAYS * LEAN * (rows - row));
      for (let column = 1, at = row * below + 4; column < columns - 1; column++, at += 4) {
        const level = shapes[at];
        const near = shapes[at + 1];
        if (level < DRY && near < DRY) continue;
        const far = shapes[at + 2];
        const daylight = shapes[at + 3];
        // Toward the liquid, and about 1 long at its surface.
        const inX = 2.4 * (shapes[at + 5] - shapes[at - 3]);
        const inY = 2.4 * (shapes[at + below + 1] - shapes[at - below + 1]);
        const facing = 0.4 * inX + 0.92 * inY;
        const watery = owns[at + 3] / 255;
        const gloss = saturate(flows[at + 3] / 127.5 - 1);
        const grain = saturate(1 - flows[at + 3] / 127.5);

        const clearness = saturate(0.5 * daylight + 0.95 * (1 - far) + 0.2 * (1 - near));
        const deep = saturate(1 - 2 * clearness);
        const shallow = saturate(2 * clearness - 1);
        const middle = 1 - deep - shallow;
        const shaft = shafts[firstRay + RAYS * column] * daylight * far * (0.26 + 0.26 * watery) * (1 - gloss);
        // A glint lies just under the surface that faces the light, and the far side glows with what has passed through.
        const under = saturate(1.3 - 8 * Math.abs(near - 0.74));
        const lit = saturate(facing);
        const glint = 0.4 * lit * lit * lit + gloss * under * saturate(2.2 * facing - 0.35) * 0.75;
        const glow = gloss * (0.45 * under * saturate(0.4 - 2 * facing) + 0.2 * daylight);
        const matt = 0.56 + 0.2 * clearness + 0.2 * facing;
        const relief = isMixed ? 1 + (RELIEF / 255) * (lumaAt(owns, at + below) - lumaAt(owns, at - below)) : 1;
        for (let channel = 0; channel < 3; channel++) {
          const own = owns[at + channel] / 255;
          const pale = own + (Math.sqrt(own) - own) * (0.45 - 0.2 * gloss);
          const dyed = deep * own * (0.42 + 0.52 * own) + middle * own * (0.88 + 0.14 * own) + shallow * pale;
          const plain = deep * water[channel] + middle * water[3 + channel] + shallow * water[6 + channel];
          const body = relief * (dyed + (plain - dyed) * watery + (shaft + glow) * (pale + 0.25 * watery));
          const wet = body + (1 - body) * glint;
          colours[at + channel] = 255 * (wet + (own * matt - wet) * grain);
        }
        colours[at + 3] = 255 * level;

        const lens = 0.35 * farReach;
        const foam = flows[at + 2] / 255;
        effects[at] = 127.5 + 255 * (0.1 * inX + lens * (shapes[at + 6] - shapes[at - 2])) + 0.5 * (flows[at] - 127.5);
        effects[at + 1] =
          127.5 +
          255 * (0.1 * inY + lens * (shapes[at + below + 2] - shapes[at - below + 2])) +
          0.5 * (flows[at + 1] - 127.5);
        effects[at + 2] = 255 * 0.8 * foam * (0.3 + 0.7 * foam);
        effects[at + 3] = 255 * (0.3 + 0.7 * clearness) * (0.7 + 0.3 * watery) * (1 - 0.45 * gloss) * (1 - grain);
      }
    }
  }
}

/**
 * The strength of the daylight along each ray, from the one through the bottom left corner.
 * @param {LiquidFields} fields
 * @param {number} unit
 * @param {number} time
 */
function shaftsOf({ columns, rows, left, top, texel }, unit, time) {
  const first = left + LEAN * (top - rows * texel);
  return new Float32Array(Math.ceil(RAYS * (columns + LEAN * rows)) + 1).map((_, ray) => {
    const across = (first + (ray * texel) / RAYS) / unit;
    return (
      SHAFTS.reduce((sum, [weight, crests, speed]) => sum + weight * Math.sin(crests * across + speed * time), 0.5) ** 3
    );
  });
}

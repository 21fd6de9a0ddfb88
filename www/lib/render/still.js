// One picture of a world, drawn without WebGL, of which a page may have only a few contexts.

import { CanvasRenderer } from "./canvas2d.js";
import { Layers } from "./layers.js";
import { FramePainter } from "./painter.js";
import { rangeFor } from "./range.js";

/** @import { Display, Images, WorldFrame } from "./types.js" */

/**
 * @param {HTMLCanvasElement} canvas At the size that is wanted.
 * @param {Display} display
 * @param {WorldFrame[]} frames The last is drawn. The first has the scenery, and foam gathers over all of them.
 * @param {number} [interval] Seconds between them.
 */
export function drawStill(canvas, display, frames, interval = 0) {
  const [{ scenery }, { view }, { width, height }] = [frames[0], display, canvas];
  if (!scenery) throw new Error("a first frame has scenery");
  const [renderer, layers] = [new CanvasRenderer(canvas), new Layers(display, [width, height])];
  layers.update(scenery);
  renderer.setLayers(layers);
  const [painter, range] = [new FramePainter(scenery), rangeFor(view, scenery.size)];
  try {
    /** @type {Images} */
    let images = {};
    frames.forEach((frame, index) => {
      const paint = () => painter.paint({ view, range: range.value, time: index * interval, lag: 0, width, height });
      painter.setFrame(frame);
      images = paint();
      if (images.typical && range.record(images.typical)) images = paint();
    });
    renderer.draw(images);
  } finally {
    painter.free();
  }
}

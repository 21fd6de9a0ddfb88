// One picture of a world, drawn without WebGL, of which a page may have only a few contexts.

import { CanvasRenderer } from "./canvas2d.js";
import { Layers } from "./layers.js";
import { FramePainter } from "./painter.js";
import { rangeFor } from "./range.js";

/** @import { Display, WorldFrame } from "./types.js" */

/**
 * @param {HTMLCanvasElement} canvas At the size that is wanted.
 * @param {Display} display
 * @param {WorldFrame[]} frames The last is drawn. The first has the scenery, and foam gathers over all of them.
 * @param {number} [interval] Seconds between them.
 */
export function drawStill(canvas, display, frames, interval = 0) {
  const [{ scenery }, { view }, { width, height }] = [frames[0], display, canvas];
  if (!scenery) throw new Error("a first frame has scenery");
  // The whole world, in the middle.
  const pixel = Math.max(scenery.size[0] / width, scenery.size[1] / height);
  const [across, up] = [width, height].map((side, axis) => (side * pixel - scenery.size[axis]) / 2);
  const region = { left: -across, bottom: -up, right: scenery.size[0] + across, top: scenery.size[1] + up };
  const [painter, range] = [new FramePainter(scenery), rangeFor(view, scenery.size)];
  try {
    const [renderer, layers] = [
      new CanvasRenderer(canvas),
      new Layers({ display, style: painter.style }, region, [width, height]),
    ];
    layers.update(scenery);
    renderer.setLayers(layers);
    frames.forEach((frame, index) => {
      const settings = { view, region, time: index * interval, lag: 0, width, height, isBest: false };
      const paint = () => painter.paint({ ...settings, range: range.value });
      painter.setFrame(frame);
      const images = paint();
      const isRescaled = images.typical > 0 && range.record(images.typical);
      if (index === frames.length - 1) renderer.draw(isRescaled ? paint() : images);
    });
  } finally {
    painter.free();
  }
}

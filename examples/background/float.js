// The element keeps the h2 headings solid by itself. This adds a world in the window's proportions, and a floating
// body for each word of the title.

import "../../www/lib/element.js";

const [liquid] = document.getElementsByTagName("meniscus-liquid");
const [button] = document.getElementsByTagName("button");
const words = [...document.getElementsByTagName("span")];

/** The share by which the window's height may change before the world is made anew. A phone's toolbar takes less. */
const SLACK = 0.25;

/** @type {import("../../www/lib/index.js").Scene} */
const scene = { size: [4, 4] };
/** The size in pixels that the world was made for. */
let filled = [0, 0];

function fill() {
  const size = [liquid.clientWidth, innerHeight];
  if (size[0] === filled[0] && Math.abs(size[1] / filled[1] - 1) < SLACK) return;
  filled = size;
  const [width, height] = [(4 * size[0]) / size[1], 4];
  // The same object always starts afresh, even in a window of the same proportions.
  liquid.scene = Object.assign(scene, {
    size: [width, height],
    spacing: Math.sqrt((width * height) / 50_000),
    liquids: [{ shape: { type: "box", center: [width / 2, 0.55], size: [width, 1.1] } }],
  });
}

liquid.addEventListener("ready", () => {
  const { world, player } = liquid;
  if (!world || !player) return;
  button.textContent = liquid.paused ? "Play" : "Pause";
  const view = player.bounds();
  const metres = world.size[0] / view.width;
  const floats = words.map((word) => {
    word.style.transform = "";
    const { x, y, width, height } = word.getBoundingClientRect();
    const home = [x + width / 2, y + height / 2 + scrollY];
    const center = [(home[0] - view.left) * metres, (view.bottom - home[1]) * metres];
    const id = world.addBody({ density: 250, shape: { type: "box", center, size: [width * metres, height * metres] } });
    player.hideBody(id);
    return { word, id, home };
  });
  player.onFrame = () => {
    const { left, bottom, width } = player.bounds();
    const pixels = width / world.size[0];
    for (const { word, id, home } of floats) {
      const { position, angle } = world.body(id);
      const [x, y] = [left + position[0] * pixels - home[0], bottom - position[1] * pixels - home[1] + scrollY];
      word.style.transform = `translate(${x}px, ${y}px) rotate(${-angle}rad)`;
    }
  };
});

button.addEventListener("click", () => {
  liquid.paused = !liquid.paused;
  button.textContent = liquid.paused ? "Play" : "Pause";
});
addEventListener("resize", fill);
fill();

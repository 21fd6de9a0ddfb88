// The element keeps the h2 headings solid by itself. This adds a world in the window's proportions, and a floating
// body for each word of the title.

import "../../www/lib/element.js";

const [liquid] = document.getElementsByTagName("meniscus-liquid");
const [button] = document.getElementsByTagName("button");
const words = [...document.getElementsByTagName("span")];

function fill() {
  const [width, height] = [(4 * innerWidth) / innerHeight, 4];
  liquid.scene = {
    size: [width, height],
    spacing: Math.sqrt((width * height) / 50_000),
    liquids: [{ shape: { type: "box", center: [width / 2, 0.55], size: [width, 1.1] } }],
  };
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
let width = innerWidth;
// A phone changes the height as it scrolls, which is no reason to start again.
addEventListener("resize", () => {
  if (width !== innerWidth) fill();
  width = innerWidth;
});
fill();

// Runs a world, and answers each message with its outlines. With a bundler, the import is from "meniscus".

import { init, World } from "../../www/lib/index.js";

const ready = init().then(
  () =>
    new World({
      size: [4, 2.5],
      liquids: [
        { shape: { type: "box", center: [0.9, 0.9], size: [1.8, 1.8] } },
        { material: "oil", shape: { type: "circle", center: [3.1, 1.6], radius: 0.55 } },
      ],
    }),
);

// The listener is added at once, or the first message could be missed while the engine loads.
addEventListener("message", async ({ data: { seconds, splash } }) => {
  const world = await ready;
  if (splash) world.blast({ position: splash, radius: 0.6, speed: 6 });
  world.step(seconds);
  postMessage({ water: world.outlines("water"), oil: world.outlines("oil") });
});

// `node examples/node.js`: times how long a funnel takes to empty, for each of three materials.

import { init, World } from "meniscus";

await init();

/** @type {import("meniscus").Shape} */
const inside = {
  type: "polygon",
  points: [
    [0.5, 0.45],
    [0.95, 0.95],
    [0.05, 0.95],
  ],
};

for (const material of ["water", "sand", "honey"]) {
  const world = new World({
    size: [1, 1],
    spacing: 0.01,
    liquids: [{ material, shape: inside }],
    bodies: [
      { kind: "static", shape: { type: "capsule", from: [0, 0.95], to: [0.42, 0.45], radius: 0.02 } },
      { kind: "static", shape: { type: "capsule", from: [1, 0.95], to: [0.58, 0.45], radius: 0.02 } },
    ],
  });
  const full = world.measure(inside)[material];
  let frames = 0;
  for (; world.measure(inside)[material] > 0.1 * full && frames < 3600; frames++) world.step(1 / 60);
  console.log(`${material}: nine tenths gone after ${(frames / 60).toFixed(1)} s`);
  world.free();
}

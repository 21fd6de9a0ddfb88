// One scene with every material, every kind of body, fish and air, and a list of commands that leaves none of them in peace.

const box = (x, y, width, height, angle = 0) => ({ type: "box", center: [x, y], size: [width, height], angle });
const circle = (x, y, radius) => ({ type: "circle", center: [x, y], radius });
const cup = [
  [3, 2],
  [3.7, 2],
  [3.7, 2.5],
  [3.6, 2.5],
  [3.6, 2.1],
  [3.1, 2.1],
  [3.1, 2.5],
  [3, 2.5],
];

const scene = {
  size: [4, 3],
  spacing: 0.03,
  field: 48,
  atmosphere: 101325,
  materials: [{ name: "slime", density: 1100, viscosity: 20, tension: 300, restitution: 0.3 }],
  terrain: [
    { op: "add", shape: box(2, 0, 5, 1, 0.07) },
    { op: "cut", shape: circle(2, 0.9, 0.7) },
    {
      op: "add",
      shape: { type: "mask", center: [0.4, 0.6], size: [0.6, 0.6], angle: 0.3, cover: ["08f", "8ff", "ff8"] },
    },
  ],
  liquids: [
    ...["water", "beads", "oil", "honey", "sand", "slime"].map((material, index) => ({
      material,
      shape: box(0.4 + 0.64 * index, 1.4, 0.55, 0.7),
      velocity: [1 - 0.4 * index, 0],
    })),
    { shape: box(2, 0.5, 4, 1), color: "#f5384e" },
  ],
  fish: [{ shape: box(2, 1, 4, 1.6), count: 60 }],
  taps: [{ position: [0.5, 2.8], direction: [1, -1], rate: 0.1, color: "#20c060" }],
  drains: [{ shape: circle(3.9, 0.7, 0.2), rate: 0.05 }],
  bodies: [
    { shape: { type: "polygon", points: cup }, density: 300 },
    { shape: circle(1.2, 2.3, 0.15), density: 2500, restitution: 0.6 },
    { shape: box(1.7, 2.2, 0.3, 0.2, 0.5), angularVelocity: 4 },
    { shape: box(2, 0.7, 0.7, 0.05), pin: { speed: 5, torque: 400 } },
    { kind: "kinematic", shape: circle(0.3, 1, 0.1), velocity: [0.7, 0] },
    { kind: "soft", shape: box(1.2, 2.7, 0.5, 0.2, 0.3), stiffness: 3e4 },
    { kind: "soft", shape: { type: "mask", center: [2.6, 2.5], size: [0.5, 0.5], cover: ["f0f", "f0f", "fff"] } },
    { kind: "static", shape: { type: "capsule", from: [2.2, 1.9], to: [2.9, 2], radius: 0.01 } },
  ],
};

const commands = [
  ["stir", { position: [1, 1], velocity: [6, 2], radius: 0.5 }],
  ["addBody", { shape: box(2.1, 0.9, 0.25, 0.25), velocity: [-3, 1] }],
  ["blast", { position: [2, 0.6], radius: 0.8, speed: 9 }],
  ["editTerrain", { op: "add", shape: circle(3, 0.8, 0.25) }],
  ["pushLiquid", { shape: box(1, 1, 1.5, 1), force: [4000, 9000] }],
  ["setGravity", [0, 0]],
  ["addLiquid", { material: "honey", shape: circle(2, 2.5, 0.3) }],
  ["addFish", { shape: circle(2, 2.4, 0.3), count: 12 }],
  ["setGravity", [7, 4]],
  ["setGravity", [0, -9.81]],
].flatMap((command) => [["step", 0.2], command, ["step", 1 / 60], ["step", 0.0007], ["step", 0.3]]);

export const script = { scene, commands };

/** The hash after each command. It runs in a page too, so it may use nothing from around it. */
export async function replay(entry, { scene, commands }) {
  const { init, World } = await import(entry);
  await init();
  const world = new World(scene);
  return commands.map(([call, argument]) => {
    world[call](argument);
    return world.stateHash();
  });
}

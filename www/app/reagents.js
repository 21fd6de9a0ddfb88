// The reacting materials that the palette offers, and what a scene lacks of each.

/** @import { Material, Reaction } from "../lib/index.js" */

/**
 * @typedef {object} Reagent
 * @property {string} effect What it does, in a sentence.
 * @property {(Material & { color: string })[]} materials The one that is poured, and then any product that is not built in.
 * @property {Reaction[]} reactions
 */

/** @typedef {{ materials: readonly Material[], reactions: readonly Reaction[] }} Chemistry */

/** The engine's limits on a world. */
const MOST = { materials: 32, reactions: 64 };

/** Metres: the world that the viscosities below suit. */
const SUITED_UNIT = 4;

/** @type {Reagent[]} */
export const REAGENTS = [
  {
    effect: "Water quenches lava to rock.",
    materials: [
      { name: "lava", density: 2200, viscosity: 150, color: "#ff5212" },
      { name: "rock", density: 2600, friction: 1, damping: 4, color: "#57505a" },
    ],
    reactions: [{ between: ["lava", "water"], become: ["rock", "water"], rate: 12 }],
  },
  {
    effect: "Acid eats its way through sand.",
    materials: [{ name: "acid", density: 1200, color: "#9cf01e" }],
    // The acid takes the sand's place. If both vanished, the gap between them would soon end it.
    reactions: [{ between: ["acid", "sand"], become: [null, "acid"], rate: 4 }],
  },
  {
    effect: "Poison spreads through any water that it touches.",
    materials: [{ name: "poison", color: "#a22ce0" }],
    reactions: [{ between: ["poison", "water"], become: ["poison", "poison"], rate: 8 }],
  },
];

/**
 * What must be added to a scene for it to have a reagent. Nothing of its own is changed: a material of the same name
 * stands in for the reagent's, and so does a reaction between the same two.
 * @param {Reagent} reagent
 * @param {Chemistry} scene
 * @param {number} unit The world's. Viscosity goes with its power 1.5, so that a flow looks the same at any size.
 * @returns {Chemistry & { name: string, reused: string[] }} With the name to pour, and those that stand in.
 */
export function additionsFor(reagent, scene, unit) {
  const names = scene.materials.map(({ name }) => name);
  /** The palette shows “lava” and “Lava” alike. */
  const own = (/** @type {string} */ name) =>
    names.includes(name) ? name : names.find((other) => other.toLowerCase() === name);
  const named = (/** @type {string} */ name) => own(name) ?? name;
  const materials = reagent.materials
    .filter(({ name }) => !own(name))
    .map((material) =>
      material.viscosity
        ? { ...material, viscosity: Number((material.viscosity * (unit / SUITED_UNIT) ** 1.5).toPrecision(2)) }
        : material,
    );
  const reactions = reagent.reactions
    .map(({ between, become, rate }) => ({
      between: between.map(named),
      become: become.map((name) => name && named(name)),
      rate,
    }))
    .filter(({ between }) => !scene.reactions.some((other) => between.every((name) => other.between.includes(name))));
  return {
    materials,
    reactions,
    name: named(reagent.materials[0].name),
    reused: reagent.materials.flatMap(({ name }) => own(name) ?? []),
  };
}

/**
 * Throws if a scene has no room for all of some additions, so that it is never left with a part of them.
 * @param {Chemistry} additions
 * @param {Chemistry} scene
 */
export function checkRoom(additions, scene) {
  for (const key of /** @type {const} */ (["materials", "reactions"])) {
    const [present, more] = [scene[key].length, additions[key].length];
    if (present + more > MOST[key])
      throw new Error(`A scene holds at most ${MOST[key]} ${key}. This one has ${present}, and needs ${more} more.`);
  }
}

// The themes, and how a scene's look changes one.

import { cavern, dusk, meadow, neon, paper, tiles } from "./backdrops.js";
import { channelsOf, flood, shaded } from "./brush.js";
import { earth, hatching, lattice, masonry } from "./soils.js";

/** @import { Look } from "../../types.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Soil } from "./soils.js" */

/**
 * Colours are `#rrggbb`.
 * @typedef {object} Theme
 * @property {(brush: Brush) => void} backdrop
 * @property {number} brightness About how light the backdrop is behind the liquid, from 0 to 1.
 * @property {string[]} water Deep, middling and shallow.
 * @property {string} ground
 * @property {Soil} [soil]
 * @property {number} relief How strongly the ground is shaded, and how deep a shadow it casts, from 0 to 1.
 * @property {string} edge The line along the ground.
 * @property {string} [crust] A layer on the ground that faces up.
 * @property {boolean} [hasGrass] Whether that grows.
 * @property {boolean} [hasGlow] Whether the edge shines.
 * @property {string[]} obstacle A static body, at its top and at its bottom.
 * @property {string} contour The line of Show Surface.
 * @property {Record<"metal" | "rope" | "drive" | "rim", string>} joints `drive` is for gears and carriages.
 */

/** @typedef {Theme & { isFlat: boolean }} Style */

/** @satisfies {Record<NonNullable<Look["theme"]>, Theme>} */
const THEMES = {
  tiles: {
    backdrop: tiles,
    brightness: 0.24,
    water: ["#052f74", "#0a72c0", "#42cce6"],
    ground: "#232f47",
    soil: masonry,
    relief: 1,
    edge: "#6f86b0",
    crust: "#7187b2",
    obstacle: ["#ffc98a", "#f0784e"],
    contour: "#ffd896",
    joints: { metal: "#c9d3e4", rope: "#e6c690", drive: "#ffb13d", rim: "#161d30" },
  },
  cavern: {
    backdrop: cavern,
    brightness: 0.25,
    water: ["#06488a", "#1094d4", "#62dcf2"],
    ground: "#a8622f",
    soil: earth,
    relief: 1,
    edge: "#3b2015",
    crust: "#dba468",
    obstacle: ["#b9bdc6", "#6f7484"],
    contour: "#ffe9b8",
    joints: { metal: "#c4c0bc", rope: "#dcb478", drive: "#e8a33a", rim: "#2a1810" },
  },
  dusk: {
    backdrop: dusk,
    brightness: 0.5,
    water: ["#0c2a70", "#117cbe", "#55d6dc"],
    ground: "#54395c",
    soil: earth,
    relief: 1,
    edge: "#1b1428",
    crust: "#4f9a72",
    hasGrass: true,
    obstacle: ["#f7b98c", "#a8566b"],
    contour: "#ffd0a0",
    joints: { metal: "#e2cfd4", rope: "#f0c08c", drive: "#ffb45e", rim: "#1b1428" },
  },
  meadow: {
    backdrop: meadow,
    brightness: 0.8,
    water: ["#0a4ea0", "#148ad8", "#48bff0"],
    ground: "#a9744a",
    soil: earth,
    relief: 0.6,
    edge: "#5d3d25",
    crust: "#62b548",
    hasGrass: true,
    obstacle: ["#d5d8dc", "#8b93a1"],
    contour: "#2f5d22",
    joints: { metal: "#cfd6e0", rope: "#d2a35f", drive: "#f7bb2e", rim: "#2c2f3c" },
  },
  paper: {
    backdrop: paper,
    brightness: 0.9,
    water: ["#1c449c", "#2f7fd6", "#7cc4f0"],
    ground: "#e9dfc8",
    soil: hatching,
    relief: 0.2,
    edge: "#2b3146",
    obstacle: ["#f08a6c", "#e0604e"],
    contour: "#d8402f",
    joints: { metal: "#fbf6e9", rope: "#d9b77e", drive: "#f2b544", rim: "#2b3146" },
  },
  neon: {
    backdrop: neon,
    brightness: 0.1,
    water: ["#1c1080", "#1470e8", "#3cf4f0"],
    ground: "#0d0820",
    soil: lattice,
    relief: 0,
    edge: "#ff5ad8",
    hasGlow: true,
    obstacle: ["#ffe36e", "#ff7a59"],
    contour: "#ffe6fb",
    joints: { metal: "#7df9ff", rope: "#ffe36e", drive: "#ff5ad8", rim: "#150a34" },
  },
};

export const THEME_NAMES = /** @type {(keyof typeof THEMES)[]} */ (Object.keys(THEMES));

/**
 * A colour that a look gives is drawn plain, without the theme's artwork.
 * @param {Look} look
 * @returns {Style}
 */
export function styleOf({ theme = "tiles", shading = "lit", backdrop, terrain }) {
  /** @type {Style} */
  const style = { ...THEMES[theme], isFlat: shading === "flat" };
  if (backdrop) {
    const [red, green, blue] = channelsOf(backdrop);
    style.backdrop = (brush) => flood(brush, backdrop);
    style.brightness = 0.2 * red + 0.6 * green + 0.2 * blue;
  }
  if (terrain) {
    const edge = style.hasGlow ? style.edge : shaded(terrain, -0.45);
    Object.assign(style, { ground: terrain, edge, soil: undefined, crust: undefined, hasGrass: false });
  }
  return style;
}

// The last touches to the water, shared by both renderers so that they look alike.

/** The strongest refraction, as a share of the picture's longer side. */
export const REFRACTION = 0.07;

/** What the water lets through of the backdrop, per channel, and how much of its own colour gives way. */
export const TINT = [0.95, 1.8, 1.9];
export const CLEARNESS = 0.46;

/** How much a bright backdrop is held back, so that it does not wash the water out. */
export const GLARE = 2.2;

export const FOAM = [0.94, 0.985, 1];

/** The bright line along the surface: its depth in levels, and its strength. */
export const RIM_DEPTH = 0.3;
export const RIM = 0.6;

/** Its strength is at most this many times how clear the liquid is, so sand has none. */
export const RIM_GAIN = 1.7;

/** About how much the level changes across one texel at the surface. It sets the width of the edge. */
export const LEVEL_SLOPE = 0.33;

/** Over a page, what stands in for the light from the backdrop, and how much of the page clear liquid lets through. */
export const GLOW = [0.08, 0.25, 0.38];
export const SEE_THROUGH = 0.45;

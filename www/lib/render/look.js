// The last touches to the water, shared by both renderers so that they look alike.

/** The strongest refraction, as a share of the picture's longer side. More would tear the tiles apart. */
export const REFRACTION = 0.07;

/** The factors by which the backdrop's red, green and blue show through water, which absorbs red most. */
export const TINT = [0.95, 1.8, 1.9];

/** The share of its own colour that the clearest water gives up for the backdrop's. */
export const CLEARNESS = 0.46;

/** How much a bright backdrop is held back, so that it does not wash the water out. */
export const GLARE = 2.2;

/** Red, green and blue from 0 to 1: white, with a trace of the water. */
export const FOAM = [0.94, 0.985, 1];

/** The depth of the bright line along the surface, in levels. That is about a texel. */
export const RIM_DEPTH = 0.3;

/** The share of the way to the foam's colour that this line goes. */
export const RIM = 0.6;

/** Its strength is at most this many times how clear the liquid is, so sand has none. */
export const RIM_GAIN = 1.7;

/** About how much the level changes across one texel at the surface. It sets the width of the edge. */
export const LEVEL_SLOPE = 0.33;

/** Over a page, the red, green and blue from 0 to 1 that stand in for the light from the backdrop. */
export const GLOW = [0.08, 0.25, 0.38];

/** The share of the page that the clearest liquid lets through. Text shows, and it still reads as water. */
export const SEE_THROUGH = 0.45;

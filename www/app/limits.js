// The page's own bounds on a scene, which are well within the engine's.

/** The most spacings along a world's longer side. More would be finer than the screen, and ask for a vast grid. */
export const MOST_SPACINGS = 1200;

/**
 * The most particles that are poured, or that Reset brings back at a new spacing. Beads take no room, so nothing else
 * would stop them.
 */
export const MOST_PARTICLES = 400_000;

/** The most spacings on the GPU. A square world then has about as many cells as that engine takes. */
export const MOST_GPU_SPACINGS = 4000;

/** The most particles there: as many as a scene holds, which is how Undo keeps them. */
export const MOST_GPU_PARTICLES = 2_000_000;

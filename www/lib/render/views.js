// The ways to show the liquid, as the engine knows them.

import { legend, View } from "../wasm/meniscus.js";

/** @import { ViewName } from "./types.js" */

export const VIEWS = {
  liquid: View.Liquid,
  particles: View.Particles,
  pressure: View.Pressure,
  vorticity: View.Vorticity,
};

/**
 * Whether it colours the liquid by readings, which only a frame that was captured for it has.
 * @param {ViewName} view
 */
export const isChart = (view) => view === "pressure" || view === "vorticity";

/**
 * The colours of a chart's legend, from left to right, as red, green and blue from 0 to 1.
 * @param {ViewName} view
 */
export const legendOf = (view) => legend(VIEWS[view]);

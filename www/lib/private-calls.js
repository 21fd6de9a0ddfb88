// The engine's calls that are no part of `World`: those for pointers, the editor, the inspectors and the benchmark.

import { change, driverOrNone, engineOf, guarded, isOnGpu, read } from "./engines.js";

/** @import { Body, Collision, Look, Scene, Shape, Tap } from "./types.js" */
/** @typedef {import("./world.js").World | import("./gpu/world.js").GpuWorld} AnyWorld */
/** @typedef {[number, number]} Point */

/**
 * Takes hold of the nearest body within `reach` metres of a point, or moves the hold that `holder` has.
 * @type {(world: AnyWorld, holder: number, point: Point, reach: number) => boolean} Whether it holds one.
 */
export const grab = (world, holder, [x, y], reach) => change(world, (engine) => engine.grab(holder, x, y, reach));

/**
 * Gives a holder a tap that is no part of the scene, or moves the one that it has.
 * @type {(world: AnyWorld, holder: number, tap: Tap) => void}
 */
export const pour = (world, holder, tap) =>
  change(world, (engine) => (driverOrNone(world) ?? engine).pour(holder, tap));

/**
 * Lets go of a holder's body or tap.
 * @type {(world: AnyWorld, holder: number) => void}
 */
export const release = (world, holder) => change(world, (engine) => engine.release(holder));

/**
 * For each hold on a body, the held point and where it is pulled to.
 * @type {(world: AnyWorld) => Float64Array}
 */
export const tethers = (world) => engineOf(world).tethers();

/**
 * Whether a step would change nothing. Liquid on a GPU never sleeps.
 * @type {(world: AnyWorld) => boolean}
 */
export const isAsleep = (world) => !isOnGpu(world) && engineOf(world).is_asleep();

/**
 * The present moment without its particles and fish.
 * @type {(world: AnyWorld) => Scene}
 */
export const toEmptyScene = (world) => read(world, (engine) => engine.to_scene(false));

/**
 * A body's definition as it now is, and the points that its outline runs through, or around at `radius`. For all of
 * a compound body, see `bodyOutlines`.
 * @type {(world: AnyWorld, id: number) => { definition: Body, points: Point[], radius: number }}
 */
export const describeBody = (world, id) => read(world, (engine) => engine.describe_body(id));

/**
 * The ids of the bodies that overlap a shape, at once on any engine.
 * @type {(world: AnyWorld, shape: Shape) => number[]}
 */
export const bodiesIn = (world, shape) => read(world, (engine) => engine.inside(shape).bodies);

/**
 * How the world asks to be drawn. What has its default is left out.
 * @type {(world: AnyWorld) => Look}
 */
export const lookOf = (world) => read(world, (engine) => engine.look());

/**
 * Replaces that whole.
 * @type {(world: AnyWorld, look: Look) => void}
 */
export const setLook = (world, look) => change(world, (engine) => engine.set_look(look));

/**
 * Gives a body a colour, or with `null` takes it away.
 * @type {(world: AnyWorld, id: number, color: string | null) => void}
 */
export const setBodyColor = (world, id, color) => change(world, (engine) => engine.set_body_color(id, color));

/**
 * The field's samples along each side, and the metres between them.
 * @param {AnyWorld} world
 */
export function fieldGrid(world) {
  const engine = engineOf(world);
  return { columns: engine.field_columns(), rows: engine.field_rows(), cell: engine.field_cell() };
}

/**
 * Each engine's samples as they were last copied out, which for a large field takes too long to do in every frame.
 * @type {WeakMap<object, { revision: number, samples: Float32Array }>}
 */
const fieldCopies = new WeakMap();

/**
 * The field's samples from a column and a row on, up to `side` of them each way, row by row from the bottom. A block that
 * would reach past the field is moved back.
 * @param {AnyWorld} world
 * @param {{ column: number, row: number, side: number }} wanted
 */
export function fieldBlock(world, { column, row, side }) {
  const [engine, grid] = [engineOf(world), fieldGrid(world)];
  const [revision, last] = [engine.scenery_revision(), fieldCopies.get(engine)];
  const all = last?.revision === revision ? last.samples : read(world, (engine) => engine.field_samples());
  fieldCopies.set(engine, { revision, samples: all });
  const [columns, rows] = [Math.min(side, grid.columns), Math.min(side, grid.rows)];
  [column, row] = [Math.min(column, grid.columns - columns), Math.min(row, grid.rows - rows)];
  const samples = new Float32Array(columns * rows);
  for (let line = 0; line < rows; line++) {
    const first = (row + line) * grid.columns + column;
    samples.set(all.subarray(first, first + columns), line * columns);
  }
  return { column, row, columns, rows, cell: grid.cell, samples };
}

/**
 * Measures the terrain again, with so many samples along the longer side.
 * @type {(world: AnyWorld, samples: number) => void}
 */
export const setFieldResolution = (world, samples) => change(world, (engine) => engine.set_field_resolution(samples));

/**
 * The four samples that the distance at a point is blended from.
 * @type {(world: AnyWorld, point: Point) => { at: Point, value: number, weight: number }[]}
 */
export const fieldStencil = (world, point) => read(world, (engine) => engine.field_stencil(point));

/**
 * The step of a weightless bead, or nothing if no particle could be at its start.
 * @type {(world: AnyWorld, from: Point, to: Point) => { contacts: { point: Point, normal: Point }[], end: Point } | undefined}
 */
export const traceStep = (world, from, to) => read(world, (engine) => engine.trace_step(from, to));

/**
 * What the broad and narrow phases find for a step of `seconds`, as `src/wasm/inspect.rs` lays it out.
 * @type {(world: AnyWorld, seconds: number) => Record<"circles" | "pairs" | "contacts", Float64Array>}
 */
export const traceContacts = (world, seconds) => read(world, (engine) => engine.survey(seconds));

/**
 * How deep each body lies in another or in the ground, as a share of its thickness.
 * @type {(world: AnyWorld) => Float64Array}
 */
export const bodyOverlaps = (world) => read(world, (engine) => engine.overlaps());

/**
 * `collide`, with every step that GJK and EPA took.
 * @type {(a: Shape, b: Shape) => { steps: any[], result: Collision }}
 */
export const traceCollide = (a, b) => guarded(undefined, (bindings) => bindings.trace_collide(a, b));

/**
 * Starts timing the phases of a step, and gives the milliseconds in each so far.
 * @type {(world: AnyWorld) => Float64Array}
 */
export const phaseTimes = (world) => engineOf(world).phase_times();

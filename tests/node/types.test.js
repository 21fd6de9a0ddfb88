// The package's types, as strict TypeScript sees them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { recipe } from "../browser/other-page.js";

const USES = `
  import { useRef } from "react";
  import type { MeniscusLiquid } from "meniscus/element";
  export const all = (
    <meniscus-liquid ref={useRef<MeniscusLiquid>(null)} className="a" src={undefined} scene={{ size: [1, 1] }}
      view="pressure" show-surface fit="cover" onerror={(event) => event.message}>Fallback</meniscus-liquid>
  );
  // @ts-expect-error There is no such view.
  export const view = <meniscus-liquid view="x-ray" />;
  // @ts-expect-error A scene has a size.
  export const scene = <meniscus-liquid scene={{}} />;`;

const BODIES = `
  import { World, type Body, type Scene, type Shape } from "meniscus";
  const shape: Shape = { type: "circle", center: [1, 1], radius: 0.1 };
  const scene: Scene = { size: [2, 2], bodies: [{ shape }, { shapes: [shape, shape], density: 100 }] };
  const world = new World(scene);
  for (const body of world.toScene().bodies ?? []) {
    const [same, own]: [Body, Body["shape"]] = [body, body.shape];
    if (body.shape.type === "polygon") body.shape.points.map(([x, y]) => x + y);
    const { shape, ...options } = same;
    world.addBody({ ...options, shape });
    world.addBody({ ...body, density: 1 });
    (body.shapes ?? [own]).map((each) => each.type);
    // @ts-expect-error Not every shape has a radius.
    body.shape.radius;
  }
  // @ts-expect-error A body has a shape, or several.
  world.addBody({ density: 1 });
  // @ts-expect-error There is no such shape.
  world.addBody({ shapes: [{ type: "star" }] });`;

const ENGINES = `
  import { World, type RayHit } from "meniscus";
  import { GpuWorld, type Particles } from "meniscus/gpu";
  import { Player } from "meniscus/player";
  const [world, canvas] = [await GpuWorld.create({ size: [1, 1] }), document.createElement("canvas")];
  export const read: Promise<Particles> = new Player(canvas, world).world.read();
  export const positions: Float32Array = new Player(canvas).world.positions();
  export const ids: number[] = world.bodies();
  export const dry: RayHit | null = world.raycast([0, 0], [1, 1], { edges: true });
  export const wet: Promise<RayHit | null> = world.raycast([0, 0], [1, 1], { liquid: true });
  new Player<World | GpuWorld>(canvas, world).world = new World({ size: [1, 1] });
  // @ts-expect-error It has to be awaited.
  world.measure({ type: "circle", center: [1, 1], radius: 0.1 }).water;
  // @ts-expect-error Gravity is a vector.
  world.setGravity(1);
  // @ts-expect-error Only create makes one.
  new GpuWorld(Symbol());`;

/** What is wrong with a program, and with those of the package's `declarations` that it should use. */
function errorsOf(text, declarations) {
  // It exists only here. Inside the package, "meniscus" names the package itself.
  const file = fileURLToPath(new URL("program.tsx", import.meta.url)).replaceAll("\\", "/");
  const settings = { strict: true, target: "es2022", module: "preserve", jsx: "react-jsx", types: [] };
  const { options } = ts.convertCompilerOptionsFromJson(settings, ".");
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === file ? text : ts.sys.readFile(name));
  const program = ts.createProgram([file], options, host);
  const ours = program.getSourceFiles().filter(({ fileName }) => fileName === file || fileName.endsWith(declarations));
  assert.equal(ours.length, 2);
  return ts.formatDiagnostics(
    ours.flatMap((source) => ts.getPreEmitDiagnostics(program, source)),
    host,
  );
}

test("the React recipe compiles strictly, and wrong props do not", () => {
  assert.equal(errorsOf(recipe("React") + USES, "pkg/react.d.ts"), "");
});

test("a body may have several shapes, and a program that knows only of one still reads it as a Shape", () => {
  assert.equal(errorsOf(BODIES, "pkg/types.d.ts"), "");
});

test("a GpuWorld's calls have their types, and a player's world is a World unless it is given another", () => {
  assert.equal(errorsOf(ENGINES, "pkg/gpu/world.d.ts"), "");
});

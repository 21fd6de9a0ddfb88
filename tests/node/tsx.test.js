// The package's types for the tag in React's TSX.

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

test("the React recipe compiles strictly, and wrong props do not", () => {
  // It exists only here. Inside the package, "meniscus" names the package itself.
  const file = fileURLToPath(new URL("recipe.tsx", import.meta.url)).replaceAll("\\", "/");
  const settings = { strict: true, target: "es2022", module: "preserve", jsx: "react-jsx", types: [] };
  const { options } = ts.convertCompilerOptionsFromJson(settings, ".");
  const host = ts.createCompilerHost(options);
  host.readFile = (name) => (name === file ? recipe("React") + USES : ts.sys.readFile(name));
  const program = ts.createProgram([file], options, host);
  const ours = program.getSourceFiles().filter(({ fileName }) => /(recipe\.tsx|pkg\/react\.d\.ts)$/.test(fileName));
  assert.equal(ours.length, 2);
  assert.equal(
    ts.formatDiagnostics(
      ours.flatMap((source) => ts.getPreEmitDiagnostics(program, source)),
      host,
    ),
    "",
  );
});

// Imports point one way, and the check of that can fail. `node tools/imports.js` prints the same faults.

import assert from "node:assert/strict";
import { test } from "node:test";
import { findCycles, findLayerBreaches } from "../../tools/imports/graph.js";
import { javascriptImports } from "../../tools/imports/javascript.js";
import { importFaults, projectImports } from "../../tools/imports/project.js";
import { rustImports } from "../../tools/imports/rust.js";

const sources = (folder, files) => new Map(Object.entries(files).map(([file, text]) => [`${folder}/${file}`, text]));
const rust = (files) => rustImports(sources("src", files), "src/lib.rs");
const problems = (faults) => faults.map(({ folder, problem }) => `${folder}: ${problem}`);
const cyclesIn = (files) => problems(findCycles(rust(files)));

test("the project has no import cycles, and keeps its layers in order", () => {
  const imports = projectImports();
  for (const folder of ["src", "www"]) assert.ok(imports.filter(({ from }) => from.startsWith(folder)).length > 100);
  assert.deepEqual(importFaults(["src", "www"], imports), []);
});

test("a cycle of Rust files is found however the import is written", () => {
  const ways = [
    "use crate::a::A;",
    "use super::{a::{A as Other}};",
    "use crate::A;",
    "use crate::a::*;",
    "use crate::a::{self}; fn f(_: a::A) {}",
    "use crate::a as first; fn f() { first::A::new(); }",
    "use crate::a::made_by_a_macro;",
    "fn f() { use crate::a::A; }",
    "fn f() -> Vec<crate::A> {}",
    'fn f() { println!("{}", crate::a::A); }',
    "macro_rules! m { () => { $crate::a::A }; }",
    "mod inner { use super::super::a::A; }",
    "#[cfg(any(test, meniscus_js))] use crate::A;",
  ];
  for (const way of ways) {
    const files = { "lib.rs": "mod a; mod b; pub use a::A;", "a.rs": "use crate::b::B; pub struct A;" };
    assert.deepEqual(cyclesIn({ ...files, "b.rs": `${way} pub struct B;` }), ["src: cycle: a.rs → b.rs → a.rs"], way);
  }
});

test("tests, comments, strings, other crates and the declaring of a module are no imports", () => {
  const files = {
    "lib.rs": "mod a; mod b; pub use a::A; pub use glam::DVec2; pub struct Root;",
    "a.rs": "use crate::{DVec2, b::B}; pub struct A;",
    "b.rs": `/// See [crate::A].
      pub struct B; const NAME: &str = "crate::A"; use other::a::A; #[cfg(test)] mod tests { use crate::A; }`,
  };
  assert.deepEqual(cyclesIn(files), []);
  assert.deepEqual(cyclesIn({ "lib.rs": "mod a; struct Root;", "a.rs": "use super::Root;" }), []);
});

test("a file may not import from a parent that imports from it", () => {
  const files = { "lib.rs": "mod a;", "a/child.rs": "use super::helper; pub struct Child;" };
  for (const parent of ["pub use child::Child;", "fn f(_: child::Child) {}"]) {
    const found = cyclesIn({ ...files, "a/mod.rs": `mod child; fn helper() {} ${parent}` });
    assert.deepEqual(found, ["src/a: cycle: child.rs → mod.rs → child.rs"]);
  }
});

test("a function that shares its name with a module leads to the file that defines it", () => {
  const files = { "lib.rs": "mod a; mod b; pub use a::a;", "a.rs": "pub fn a() {}", "b.rs": "use crate::a;" };
  assert.ok(rust(files).some(({ from, to }) => from === "src/b.rs" && to === "src/a.rs"));
});

const TWO_FOLDERS = {
  "lib.rs": "mod low; mod high;",
  "low/mod.rs": "pub mod x; pub mod y;",
  "low/x.rs": "pub struct X;",
  "low/y.rs": "use crate::high::Z;",
  "high/mod.rs": "mod z; pub use z::Z;",
  "high/z.rs": "pub struct Z;",
};

test("folders make a cycle even where no files do", () => {
  assert.deepEqual(cyclesIn(TWO_FOLDERS), []);
  const both = { ...TWO_FOLDERS, "high/z.rs": "use crate::low::x::X; pub struct Z;" };
  assert.deepEqual(cyclesIn(both), ["src: cycle: high → low → high"]);
});

test("a layer may not import a later one, and every folder must have its place", () => {
  const breaches = (order) => problems(findLayerBreaches(rust(TWO_FOLDERS), { src: order }));
  assert.deepEqual(breaches(["high", "low"]), []);
  assert.deepEqual(breaches(["low", "high"]), ["src: low imports the later high"]);
  assert.deepEqual(breaches(["low"]), ["src: high has no place in the order of layers"]);
});

test("Rust that cannot be followed is an error, and no pass", () => {
  assert.throws(() => rust({ "lib.rs": "fn (" }), /src\/lib.rs could not be parsed/);
  assert.throws(() => rust({ "lib.rs": '#[path = "b.rs"] mod a;', "a.rs": "", "b.rs": "" }), /must be in src\/a.rs/);
});

test("a cycle of JavaScript modules is found, through a re-export or a dynamic import too", () => {
  const cycles = (last) => {
    const files = { "a.js": 'import "./b.js";', "b.js": 'export * from "./c/d.js";', "c/d.js": last };
    return problems(findCycles(javascriptImports(sources("www", files))));
  };
  for (const last of ['import { a } from "../a.js";', 'const load = () => import("../a.js");']) {
    assert.deepEqual(cycles(last), ["www: cycle: a.js → b.js → c → a.js"]);
  }
  assert.deepEqual(cycles('// import "../a.js";'), []);
});

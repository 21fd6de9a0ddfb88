// Installing from a git URL with npm and with cargo, packaging the crate, and the examples that need no browser.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { APP, FALL, FALLEN, folderWith, ROOT, run } from "./support.js";

// A repository of the files as they are now, committed or not.
const repository = folderWith("repository", { "README.md": "" });
const git = (...words) =>
  run(
    repository,
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "-c",
    "commit.gpgsign=false",
    ...words,
  );
git("init", "--quiet");
git("--work-tree", ROOT, "add", "--all");
git("commit", "--quiet", "--no-verify", "--message", "As it stands");
git("reset", "--quiet", "--hard");
// To optimise the three modules again would take minutes, and tell nothing about installing them.
appendFileSync(join(repository, ".cargo", "config.toml"), "\n[profile.release.package.meniscus]\nopt-level = 1\n");
git("commit", "--quiet", "--no-verify", "--all", "--message", "Optimise less");
const url = pathToFileURL(repository).href;

test("npm install from git builds a working package", () => {
  const app = folderWith("npm", {
    "package.json": APP,
    "fall.js": `import "meniscus/player"; ${FALL} console.log(fall);`,
  });
  run(app, "npm", "install", "--allow-git=root", "--no-audit", "--no-fund", `git+${url}`);
  assert.equal(run(app, "node", "fall.js").trim(), FALLEN);
});

test("cargo add from git gives a working crate, with no browser dependency on any target", () => {
  const app = folderWith("cargo", {
    "Cargo.toml": '[package]\nname = "app"\nversion = "0.0.0"\nedition = "2024"\n',
    "src/main.rs": `use meniscus::{Liquid, Scene, Shape, World};
      fn main() -> Result<(), meniscus::Error> {
        let mut scene = Scene::new([4.0, 4.0]);
        scene.liquids.push(Liquid::new(Shape::rect([1.5, 2.75], [2.5, 3.25])));
        let mut world = World::new(&scene)?;
        world.step(0.5)?;
        println!("{} {:.1}", world.particle_count(), world.particles().next().unwrap().velocity.y);
        Ok(())
      }`,
  });
  run(app, "cargo", "add", "meniscus", "--git", url);
  assert.equal(run(app, "cargo", "run", "--quiet").trim(), FALLEN);
  for (const target of [[], ["--target", "wasm32-unknown-unknown"]]) {
    assert.doesNotMatch(run(app, "cargo", "tree", ...target), /wasm-bindgen|js-sys|web-sys/);
  }
});

test("cargo package passes, and holds the crate alone", () => {
  run(repository, "cargo", "package", "--locked");
  const listed = run(repository, "cargo", "package", "--list");
  assert.ok(listed.includes("src/lib.rs") && !/^(www|tests|docs)\//m.test(listed));
});

test("the Rust example draws water in a PNG", () => {
  const file = join(folderWith("png", { "splash.png": "" }), "splash.png");
  run(ROOT, "cargo", "run", "--locked", "--quiet", "--profile", "test", "--all-features", "--example", "png", file);
  const { width, height, data } = PNG.sync.read(readFileSync(file));
  const wet = data.filter((value, index) => index % 4 === 2 && value > 150).length / (width * height);
  assert.ok(Math.abs(wet - (1.4 * 1.8) / (4 * 2.5)) < 0.04, `${wet} of the picture is water`);
});

test("the Node example finds water quickest and honey slowest", () => {
  const [water, sand, honey] = run(ROOT, "node", "examples/node.js")
    .match(/[\d.]+(?= s)/g)
    .map(Number);
  assert.ok(water < sand && sand < honey && honey < 60, `${water} ${sand} ${honey}`);
});

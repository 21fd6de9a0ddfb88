// The packed tarball, installed outside the checkout: in Node, a plain page, Vite and TypeScript.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, createServer } from "vite";
import { launch, SOFTWARE_WEBGPU } from "../../tools/browsers.js";
import { hostSite } from "../../tools/site.js";
import { APP, FALL, FALLEN, folderWith, ROOT, run, tool } from "./support.js";

const SCENE = JSON.stringify({ size: [2, 1], liquids: [{ shape: { type: "circle", center: [1, 0.5], radius: 0.3 } }] });
/** The policy that docs/embedding.md gives. */
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const app = folderWith("app", {
  "package.json": APP,
  "fall.js": `${FALL} console.log(fall);`,
  "server.js": 'import "meniscus/player"; import "meniscus/element"; console.log("no DOM needed");',
  "public/scene.json": SCENE,
  "plain.html": `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <script type="module" src="node_modules/meniscus/element.js"></script>
    <meniscus-liquid src="public/scene.json" transparent></meniscus-liquid>`,
  "index.html": `<!doctype html><script type="module" src="main.js"></script>
    <canvas></canvas><meniscus-liquid src="scene.json"></meniscus-liquid>`,
  "worker.js": `${FALL} postMessage(fall);`,
  "main.js": `import "meniscus/element"; import { Player } from "meniscus/player"; ${FALL}
    new Player(document.querySelector("canvas"), world);
    new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) =>
      (document.title = fall + ", " + data);`,
  "threads.html": '<!doctype html><script type="module" src="threads-page.js"></script>',
  "threads-page.js": `new Worker(new URL("./threads.js", import.meta.url), { type: "module" }).onmessage = ({ data }) =>
    (document.title = data);`,
  "threads.js": `import { init, World } from "meniscus/threads";
    await init(undefined, { threads: 2 });
    (globalThis.postMessage ?? console.log)(String(new World({ size: [1, 1] }).threadCount));`,
  "gpu.html": '<!doctype html><script type="module" src="gpu.js"></script>',
  "gpu.js": `import { GpuWorld } from "meniscus/gpu";
    const tell = (text) => (globalThis.document ? (document.title = text) : console.log(text));
    GpuWorld.create(${SCENE}).then((world) => world.read()).then(({ colors }) => tell(colors[3]), (error) => tell(error.kind));`,
  "engine.ts": `import { GpuWorld } from "meniscus/gpu";
    export const fetched: Float32Array = (await (await GpuWorld.create({ size: [1, 1] })).read()).positions;
    import * as threaded from "meniscus/threads";
    await threaded.init(undefined, { threads: 2 });
    export const shared: [World, threaded.Scene] = [new threaded.World({ size: [1, 1] }), { size: [1, 1] }];
    import { init, World, collide, type ContactEvent, type Scene, type Shape } from "meniscus";
    await init();
    const shape: Shape = { type: "circle", center: [1, 1], radius: 0.5 };
    const scene: Scene = { size: [4, 4], liquids: [{ shape, material: "oil" }] };
    const world = new World(scene);
    export const found: [Float32Array[], ContactEvent[], number, boolean] =
      [world.outlines(), world.contactEvents(), world.measure(shape).oil, collide(shape, shape).overlapping];
    // @ts-expect-error A step is a number.
    world.step("1");
    // @ts-expect-error A circle has a radius.
    world.addLiquid({ shape: { type: "circle", center: [1, 1] } });`,
  "page.ts": `import { World } from "meniscus"; import { Player, type Display } from "meniscus/player"; import "meniscus/element";
    const player = new Player(document.createElement("canvas"), new World({ size: [1, 1] }), { transparent: true });
    player.onPress = ([x, y]) => ({ drag: (to) => console.log(x + y + to[0]) });
    export const view: Display["view"] = player.display.view;
    export const count: number | undefined = document.querySelector("meniscus-liquid")?.world?.particleCount;
    // @ts-expect-error There is no such view.
    player.setDisplay({ view: "x-ray" });`,
});
const [{ filename }] = JSON.parse(run(app, "npm", "pack", "--json", join(ROOT, "pkg")));
run(app, "npm", "install", "--no-audit", "--no-fund", `./${filename}`);

const browser = await launch("chromium");
after(() => browser.close());

/** Opens a page, and waits until its element plays. */
async function visit(t, url) {
  const [page, faults] = [await browser.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (said) => said.type() === "error" && !said.location().url?.endsWith(".ico") && faults.push(said.text()),
  );
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(url);
  await page.waitForFunction(() => document.querySelector("meniscus-liquid").player?.time > 0.2);
  return page;
}

async function assertBundleRuns(t, url) {
  const page = await visit(t, url);
  await page.waitForFunction(() => document.title && document.querySelector("canvas").dataset.time > 0.2);
  assert.equal(await page.title(), `${FALLEN}, ${FALLEN}`);
}

test("it runs in Node, where the player and the element can at least be imported", () => {
  assert.equal(run(app, "node", "fall.js").trim(), FALLEN);
  assert.equal(run(app, "node", "server.js").trim(), "no DOM needed");
  assert.equal(run(app, "node", "threads.js").trim(), "2");
  assert.equal(run(app, "node", "gpu.js").trim(), "unsupported");
});

test("it runs in a plain page from one script tag, under a strict content security policy", async (t) => {
  const site = await hostSite(app);
  t.after(site.close);
  const page = await visit(t, `${site.url}plain.html`);
  assert.equal(
    await page.$eval("meniscus-liquid", (liquid) => Math.round(liquid.offsetWidth / liquid.offsetHeight)),
    2,
  );
});

test("it runs in Vite's dev server with no settings", async (t) => {
  const server = await createServer({ root: app, configFile: false, logLevel: "error", server: { host: "127.0.0.1" } });
  await server.listen();
  await assertBundleRuns(t, server.resolvedUrls.local[0]).finally(() => t.after(() => server.close()));
});

test("it runs in Vite's production build, under a sub-path", async (t) => {
  // The worker of this test awaits at its top level, which needs the format.
  await build({ root: app, configFile: false, logLevel: "error", base: "./", worker: { format: "es" } });
  const site = await hostSite(join(app, "dist"));
  t.after(site.close);
  await assertBundleRuns(t, site.url);
});

test("its threads run in Vite's dev server and its build, with the settings that the docs give", async (t) => {
  const settings = { root: app, configFile: false, logLevel: "error", worker: { format: "es" } };
  await build({
    ...settings,
    base: "./",
    build: { outDir: "threaded", rollupOptions: { input: join(app, "threads.html") } },
  });
  const site = await hostSite(join(app, "threaded"), 0, true);
  const headers = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };
  const server = await createServer({
    ...settings,
    optimizeDeps: { exclude: ["meniscus"] },
    server: { host: "127.0.0.1", headers },
  });
  await server.listen();
  const page = await browser.newPage();
  t.after(() => Promise.all([page.close(), server.close(), site.close()]));
  for (const url of [site.url, server.resolvedUrls.local[0]]) {
    await page.goto(`${url}threads.html`);
    assert.equal(await (await page.waitForFunction(() => document.title)).jsonValue(), "2");
  }
});

test("its GPU engine runs in Vite's dev server and its build, with no settings", async (t) => {
  const settings = { root: app, configFile: false, logLevel: "error" };
  await build({
    ...settings,
    base: "./",
    build: { outDir: "on-gpu", rollupOptions: { input: join(app, "gpu.html") } },
  });
  const site = await hostSite(join(app, "on-gpu"));
  const server = await createServer({ ...settings, server: { host: "127.0.0.1" } });
  await server.listen();
  const withWebGpu = await launch("chromium", SOFTWARE_WEBGPU);
  t.after(() => Promise.all([withWebGpu.close(), server.close(), site.close()]));
  const page = await withWebGpu.newPage();
  for (const url of [site.url, server.resolvedUrls.local[0]]) {
    await page.goto(`${url}gpu.html`);
    assert.equal(await (await page.waitForFunction(() => document.title)).jsonValue(), "255");
  }
});

test("strict TypeScript compiles against it, as Node and as a bundler resolve it", () => {
  const compile = (...words) => run(app, tool("tsc"), "--strict", "--noEmit", "--target", "es2022", ...words);
  assert.equal(compile("--module", "nodenext", "engine.ts", "page.ts"), "");
  assert.equal(compile("--module", "esnext", "--moduleResolution", "bundler", "engine.ts", "page.ts"), "");
});

test("the engine's types need no DOM", () => {
  const types = ["--typeRoots", join(ROOT, "node_modules", "@types"), "--types", "node"];
  assert.equal(
    run(app, tool("tsc"), "--strict", "--noEmit", "--module", "nodenext", "--lib", "es2022", ...types, "engine.ts"),
    "",
  );
});

test("publint passes, and the versions of the package and the crate agree", () => {
  assert.match(run(app, tool("publint"), "--strict", filename), /All good/);
  const { version } = JSON.parse(readFileSync(join(app, "node_modules/meniscus/package.json"), "utf8"));
  assert.ok(readFileSync(join(ROOT, "Cargo.toml"), "utf8").includes(`\nversion = "${version}"\n`));
});

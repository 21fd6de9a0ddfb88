// `<meniscus-liquid>` under the real React and Vue, with the recipes of docs/embedding.md.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { bundleForPage, loadServer } from "./frameworks.js";
import { otherPage } from "./other-page.js";
import { BROWSERS, useBrowser } from "./support.js";

const [script, server] = await Promise.all([bundleForPage(), loadServer()]);

const [WIDE, TALL] = [{ size: [2, 1] }, { size: [1, 2] }];
const SRC = 'data:,{"size":[3,3]}';

/** What `playing()` gives. */
const started = ({ size }, paused = false) => ({ size, paused, heard: ["ready"] });
const goesOn = ({ size }, paused = false) => ({ size, paused, heard: [] });

/** Runs in the page. `mount` gives it `render(props)`, for the bare tag or the recipe. */
function adapt() {
  const { React, flushSync, createRoot, hydrateRoot, ReactLiquid, Vue, VueLiquid } = window.frameworks;
  const app = document.getElementById("app");
  const react = async (type, first, hydrates) => {
    const Root = ({ props, done }) => (React.useEffect(() => void done()), React.createElement(type, props));
    let root;
    await new Promise((done) => {
      const element = React.createElement(Root, { props: first, done });
      root = hydrates ? hydrateRoot(app, element) : createRoot(app);
      if (!hydrates) root.render(element);
    });
    return (props) => flushSync(() => root.render(React.createElement(Root, { props, done() {} })));
  };
  const vue = (type, first, hydrates) => {
    const state = Vue.shallowRef(first);
    (hydrates ? Vue.createSSRApp : Vue.createApp)({ render: () => Vue.h(type, state.value) }).mount(app);
    return (props) => ((state.value = props), Vue.nextTick());
  };
  window.mount = async (framework, usesRecipe, props, hydrates) => {
    const [mount, component] = framework === "react" ? [react, ReactLiquid] : [vue, VueLiquid];
    window.render = await mount(usesRecipe ? component : "meniscus-liquid", props, hydrates);
  };
}

for (const name of BROWSERS) {
  describe(name, () => {
    const visit = useBrowser(name);

    async function open(t, html = "", options = {}) {
      const page = await otherPage(visit, t, `<div id="app" style="width: 100px">${html}</div>`, options);
      const warnings = [];
      page.on("console", (said) => said.text().includes("Vue warn") && warnings.push(said.text()));
      t.after(() => assert.deepEqual(warnings, []));
      await page.addScriptTag({ content: script });
      await page.evaluate(adapt);
      return {
        page,
        define: () => page.evaluate(() => window.define()),
        mount: (...given) => page.evaluate((...given) => window.mount(...given), ...given),
        playing: () => page.evaluate(() => window.playing()),
        // Props that are sent there are new objects each time, as inline ones are.
        render: (props, missing) =>
          page.evaluate(
            async (props, missing) => {
              await window.render(missing ? { ...props, [missing]: undefined } : props);
              return window.playing();
            },
            props,
            missing,
          ),
      };
    }

    for (const framework of ["react", "vue"]) {
      test(`in ${framework}, only a change of scene starts afresh, and a missing src is none`, async (t) => {
        const { page, define, mount, playing, render } = await open(t);
        const fetched = [];
        page.on("request", (request) => fetched.push(request.url()));
        await define();
        await mount(framework, false, { scene: WIDE, src: null, paused: false });
        assert.deepEqual(await playing(), started(WIDE));
        assert.deepEqual(await render({ scene: WIDE, paused: true }, "src"), goesOn(WIDE, true));
        assert.deepEqual(await render({ scene: WIDE, src: null, paused: false }), goesOn(WIDE));
        assert.deepEqual(await render({ scene: TALL }), started(TALL));
        await page.evaluate((src) => window.render({ src, scene: null }), SRC);
        await page.waitForFunction(() => window.heard.length > 0);
        assert.deepEqual(await playing(), started({ size: [3, 3] }));
        assert.deepEqual(await render({}, "src"), goesOn({ size: [3, 3] }));
        assert.deepEqual(await render({ scene: WIDE }, "src"), started(WIDE));
        assert.deepEqual(
          fetched.filter((url) => /undefined|null/.test(url)),
          [],
        );
      });

      test(`the ${framework} recipe is rendered on a server, hydrated, and then follows its props`, async (t) => {
        const props = { scene: WIDE, paused: false };
        const { define, mount, playing, render } = await open(t, await server[framework](props));
        await define();
        await mount(framework, true, props, true);
        const { size, paused, heard } = await playing();
        assert.deepEqual([size, paused, new Set(heard)], [WIDE.size, false, new Set(["ready"])]);
        assert.deepEqual(await render({ scene: WIDE, paused: true }), goesOn(WIDE, true));
        assert.deepEqual(await render({ scene: TALL, paused: false }), started(TALL));
      });

      test(`the ${framework} recipe works with an element that is defined late, and a lost object is named`, async (t) => {
        const { page, define, mount, playing, render } = await open(t);
        await mount(framework, true, { scene: WIDE, paused: true });
        await page.evaluate(() => {
          const lost = document.body.appendChild(document.createElement("meniscus-liquid"));
          lost.setAttribute("scene", {});
        });
        await define();
        const { size, paused, heard } = await playing();
        assert.deepEqual([size, paused, heard.length], [WIDE.size, true, 2]);
        assert.match(heard[0], /scene: .*\[object Object\].*JSON\.stringify/);
        assert.deepEqual(await render({ scene: TALL, paused: false }), started(TALL));
      });
    }

    test("react's recipe hydrates without a warning for a visitor who wants less motion", async (t) => {
      const { define, mount, playing } = await open(t, server.react({ scene: WIDE }), { paused: true });
      await define();
      await mount("react", true, { scene: WIDE }, true);
      assert.deepEqual(await playing(), started(WIDE, true));
    });

    test("an object that Vue 2 observes is a scene", async (t) => {
      const { page, define, playing } = await open(t);
      await define();
      const isObserved = await page.evaluate((scene) => {
        const { Vue2 } = window.frameworks;
        Vue2.config.ignoredElements = ["meniscus-liquid"];
        const render = (h) => h("meniscus-liquid", { domProps: { scene }, attrs: { paused: false } });
        return "__ob__" in new Vue2({ el: "#app", data: { scene }, render }).scene;
      }, WIDE);
      await page.waitForFunction(() => window.heard.length > 0);
      assert.deepEqual([isObserved, await page.evaluate(() => window.heard)], [true, ["ready"]]);
      assert.deepEqual(await playing(), started(WIDE));
    });

    test("properties from before the upgrade are kept, later ones win, and the same scene starts afresh", async (t) => {
      const { page, playing } = await open(t, `<meniscus-liquid src='${SRC}'></meniscus-liquid>`, { paused: true });
      await page.evaluate(async (scene) => {
        Object.assign(window.one, { scene, paused: true });
        const define = customElements.define.bind(customElements);
        customElements.define = (...given) => {
          define(...given);
          window.one.paused = false;
        };
        await window.define();
      }, WIDE);
      assert.deepEqual(await playing(), started(WIDE));
      await page.evaluate(() => Object.assign(window.one, { scene: window.one.scene }));
      assert.deepEqual(await playing(), started(WIDE));
      // With reduced motion, as this page has.
      await page.evaluate(
        (scene) =>
          window.one.replaceWith(Object.assign(document.createElement("meniscus-liquid"), { scene, paused: false })),
        TALL,
      );
      assert.deepEqual(await playing(), started(TALL));
    });
  });
}

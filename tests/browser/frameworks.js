// Bundles React, Vue 3, Vue 2 and the docs' recipes into one script, which gives a page `frameworks`.

import { fileURLToPath } from "node:url";
import { build } from "vite";
import { compileScript, parse } from "vue/compiler-sfc";
import { recipe } from "./other-page.js";

const ENTRY = `
  export * as React from "react";
  export { flushSync } from "react-dom";
  export { createRoot, hydrateRoot } from "react-dom/client";
  export * as Vue from "vue";
  export { default as Vue2 } from "vue2";
  export { Liquid as ReactLiquid } from "react-recipe";
  export { default as VueLiquid } from "vue-recipe";`;

const SERVER_ENTRY = `
  import { createElement } from "react";
  import { renderToString } from "react-dom/server";
  import { createSSRApp } from "vue";
  import { renderToString as renderVue } from "vue/server-renderer";
  import { Liquid } from "react-recipe";
  import VueLiquid from "vue-recipe";
  export const react = (props) => renderToString(createElement(Liquid, props));
  export const vue = (props) => renderVue(createSSRApp(VueLiquid, props));`;

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));

async function bundle(ssr) {
  const compilerOptions = { isCustomElement: (tag) => tag === "meniscus-liquid" };
  const { descriptor } = parse(recipe("Vue"), { templateParseOptions: compilerOptions });
  const vue = compileScript(descriptor, {
    id: "liquid",
    inlineTemplate: true,
    templateOptions: { ssr, compilerOptions },
  });
  // These files exist only here. Each test chooses when the element is defined, so its import is empty.
  const files = {
    [pathOf("entry.js")]: ssr ? SERVER_ENTRY : ENTRY,
    [pathOf("react-recipe.tsx")]: recipe("React"),
    [pathOf("vue-recipe.js")]: vue.content,
    [pathOf("meniscus/element.js")]: "",
  };
  const resolveId = (name) => [name, pathOf(`${name}.js`), pathOf(`${name}.tsx`)].find((path) => path in files);
  const built = await build({
    configFile: false,
    logLevel: "error",
    // These builds warn of a mismatch at hydration, which fails the test.
    define: {
      "process.env.NODE_ENV": '"development"',
      __VUE_OPTIONS_API__: true,
      __VUE_PROD_DEVTOOLS__: false,
      __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: true,
    },
    plugins: [
      {
        name: "recipes",
        enforce: "pre",
        resolveId: (name) => (name.includes(":") || name.includes("\0") ? null : resolveId(name)),
        load: (path) => files[path],
      },
    ],
    build: {
      write: false,
      minify: false,
      ssr,
      lib: { entry: pathOf("entry.js"), name: "frameworks", formats: [ssr ? "es" : "iife"] },
    },
  });
  return [built].flat()[0].output[0].code;
}

export const bundleForPage = () => bundle(false);

/** `react(props)` and `vue(props)`, which give a recipe's HTML as a server does. */
export async function loadServer() {
  const code = (await bundle(true)).replace(/from "([^"]+)"/g, (_, name) => `from "${import.meta.resolve(name)}"`);
  return import(`data:text/javascript,${encodeURIComponent(code)}`);
}

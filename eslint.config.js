import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "pkg", "dist", "www/lib/wasm", "www/lib/threads/wasm", "www/lib/gpu/wasm"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  {
    files: [
      "www/**",
      "isolation.js",
      "examples/**",
      "tests/browser/**",
      "tests/install/**",
      "tests/platforms/**",
      "benches/gpu.js",
      "benches/page.js",
      "tools/screenshots.js",
    ],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["www/app/**", "www/bench/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: String.raw`/lib/(?!(index|player/index|threads/index|gpu/index|gpu/internal|element|internal)\.js$)`,
              message:
                "Use the package through its public entries, or through lib/internal.js and lib/gpu/internal.js.",
            },
          ],
        },
      ],
    },
  },
  { ignores: ["www/**"], languageOptions: { globals: globals.node } },
];

// `node benches/against.js OTHER/pkg`: the dam break in this build and in another, in turn, to see what a change cost.

import { compareWith } from "./release.js";

if (!process.argv[2]) {
  console.error("usage: node benches/against.js OTHER/pkg");
  process.exit(2);
}
await compareWith(process.argv[2]);

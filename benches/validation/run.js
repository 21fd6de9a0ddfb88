// `node benches/validation/run.js [STUDY…]`: redraws the plots of docs/validation.md, and rewrites the table under each.

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { format, resolveConfig } from "prettier";
import { init } from "../../www/lib/index.js";
import { boyle, siphon } from "./air.js";
import { chart } from "./chart.js";
import { surgeFront, wallPressure } from "./dam-breaks.js";
import { archimedes, sloshing, slot } from "./inviscid.js";
import { channel, cylinder, film } from "./viscous.js";

const STUDIES = [surgeFront, wallPressure, sloshing, archimedes, slot, film, channel, cylinder, boyle, siphon];
const PAGE = fileURLToPath(new URL("../../docs/validation.md", import.meta.url));

const [names, wanted] = [STUDIES.map(({ name }) => name), process.argv.slice(2)];
const unknown = wanted.find((name) => !names.includes(name));
if (unknown) throw new Error(`there is no study called ${unknown}, only ${names.join(", ")}`);

await init();
let page = readFileSync(PAGE, "utf8");
for (const study of STUDIES.filter(({ name }) => wanted.length === 0 || wanted.includes(name))) {
  const results = study.counts.map((count) => study.run(count));
  const image = `images/${study.name}.svg`;
  writeFileSync(
    new URL(`../../docs/${image}`, import.meta.url),
    chart(
      study,
      results.map(({ curve }) => curve),
    ),
  );

  const head = [`Particles across ${study.resolution}`, ...study.counts];
  const rows = Object.keys(results[0].figures).map((name) => [name, ...results.map(({ figures }) => figures[name])]);
  const table = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join("");
  console.log(`${study.name}\n${table}`);
  page = page.replace(new RegExp(`(\\(${image}\\)\\n\\n)(\\|.*\\n)*`), `$1${table}`);
}
writeFileSync(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }));

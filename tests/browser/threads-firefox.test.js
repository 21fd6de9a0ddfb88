// Threads in a Firefox that nothing drives. While WebDriver BiDi watches its workers, Firefox 153 now and then never
// returns from `new Worker` in a worker, even on an empty page. So a script in the page reports by a request.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathOf } from "../../tools/browsers.js";
import { hostSite } from "../../tools/site.js";
import { BROWSERS } from "./support.js";
import { DAM, inWorker, stepDam } from "./threaded-dam.js";

/** Firefox looks up no name, and shows no page of its own. */
const PREFERENCES = {
  "network.dns.disabled": true,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
};

async function sandboxThreads() {
  const isPlaying = () => document.querySelector("canvas")?.dataset.time > 0.3;
  while (!isPlaying() || !document.getElementById("step-time").title) await new Promise((go) => setTimeout(go, 50));
  return document.getElementById("step-time").title;
}

/** Opens a `page` that believes it has six cores, and returns the value of an expression in it or the `next` one. */
async function evaluate(t, expression, { page = "index.html", next, isIsolated = true, missing } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "meniscus-firefox-"));
  const [copy, profile] = ["site", "profile"].map((name) => join(folder, name));
  cpSync(new URL("../../dist", import.meta.url), copy, { recursive: true });
  const script = `<script>
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 6 });
    (async () => ${expression})().catch(String).then((value) => fetch("report?" + encodeURIComponent(JSON.stringify(value))));
  </script>`;
  for (const name of [page, next].filter(Boolean)) {
    const html = readFileSync(join(copy, name), "utf8").replace(/<meta charset.*?>/, (meta) => meta + script);
    writeFileSync(join(copy, name), html);
  }
  mkdirSync(profile);
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});\n`);
  writeFileSync(join(profile, "user.js"), lines.join(""));

  const site = await hostSite(copy, 0, isIsolated);
  if (missing) site.missing.add(missing);
  const firefox = spawn(pathOf("firefox"), ["--headless", "--profile", profile, site.url + page], { stdio: "ignore" });
  const exit = once(firefox, "exit");
  t.after(async () => {
    firefox.kill("SIGKILL");
    await exit;
    site.close();
    rmSync(folder, { recursive: true, maxRetries: 10 });
  });
  for (;;) {
    const report = site.requested.find((path) => path.includes("/report?"));
    if (report) return JSON.parse(decodeURIComponent(report.split("?")[1]));
    await sleep(50, undefined, { signal: t.signal });
  }
}

describe("firefox's threads", { skip: !BROWSERS.includes("firefox") && "only in the full run" }, () => {
  const limit = { timeout: 120_000 };

  test(
    "a worker of an isolated page has them, with the bits of the main thread and of a plain page",
    limit,
    async (t) => {
      const given = `new URL(".", location).href, ${JSON.stringify(DAM)}`;
      const both = `[await (${inWorker})(String(${stepDam}), ${given}), await (${stepDam})(${given})]`;
      const found = [];
      for (const isIsolated of [true, false])
        found.push(...(await evaluate(t, both, { page: "benchmark.html", isIsolated })));
      assert.deepEqual(
        found,
        [3, 1, 1, 1].map((count) => [count, found[0][1], "Ça coule"]),
      );
    },
  );

  test("the sandbox takes them where the host sends the headers", limit, async (t) => {
    assert.equal(await evaluate(t, `(${sandboxThreads})()`), "On 3 threads");
  });

  test("it goes on with one if their files are missing", limit, async (t) => {
    assert.equal(await evaluate(t, `(${sandboxThreads})()`, { missing: "threads/worker.js" }), "On one thread");
  });

  test("on a static host it has them from the second visit, and no other page is changed", limit, async (t) => {
    /** Visits the sandbox twice, and then the `next` page. What it has found goes along in the address. */
    async function tour(sandboxThreads, next) {
      const found = new URLSearchParams(location.search).getAll("found");
      if (found.length === 2) {
        while (!document.querySelector("meniscus-liquid")?.world) await new Promise((go) => setTimeout(go, 50));
        return [...found, crossOriginIsolated];
      }
      found.push(await sandboxThreads());
      await navigator.serviceWorker.ready;
      location.href = `${found.length === 2 ? next : ""}?${new URLSearchParams(found.map((each) => ["found", each]))}`;
      return new Promise(() => {});
    }
    const next = "examples/plain.html";
    const found = await evaluate(t, `(${tour})(${sandboxThreads}, "${next}")`, { next, isIsolated: false });
    assert.deepEqual(found, ["On one thread", "On 3 threads", false]);
  });
});

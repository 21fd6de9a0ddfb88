// The built site in WebKitGTK, which has Safari's engine. It needs a display, such as the one that `xvfb-run` gives.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { Builder } from "selenium-webdriver";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { hostSite } from "../../tools/site.js";
import { replay, script } from "../determinism/script.js";

/** Milliseconds. A busy machine with no graphics card is slow to draw. */
const PATIENCE = 120_000;

const site = await hostSite();
const service = new DriverService.Builder("WebKitWebDriver").setHostname("127.0.0.1").build();
let driver;

before(async () => {
  const server = await service.start();
  driver = await new Builder().usingServer(server).withCapabilities({ browserName: "MiniBrowser" }).build();
  await driver.manage().setTimeouts({ script: PATIENCE });
});

after(async () => {
  await driver?.quit();
  await service.kill();
  site.close();
});

test("WebKit agrees with Node after every command", async () => {
  await driver.get(`${site.url}examples/index.html`);
  const inWebKit = await driver.executeScript(replay, `${site.url}www/lib/index.js`, script);
  assert.deepEqual(inWebKit, await replay(new URL("../../pkg/index.js", import.meta.url).href, script));
});

test("the page plays its opening scene in WebKit", async () => {
  await driver.get(site.url);
  const read = (key) => driver.executeScript((key) => Number(document.querySelector("canvas").dataset[key]), key);
  await driver.wait(async () => (await read("time")) > 0.3, PATIENCE);
  assert.ok((await read("particles")) > 1000);
});

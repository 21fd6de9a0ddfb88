// One open page, and what a visitor can do there.

import assert from "node:assert/strict";
import { parseDraft, sceneOf } from "../../www/app/draft.js";
import {
  findControl,
  measureTank,
  neverAdapt,
  reachControl,
  setUp,
  untilViewIsSharp,
  untilViewRests,
  watchWorker,
} from "./in-page.js";
import { decode, difference, worldIn } from "./pixels.js";

export class Visit {
  constructor(page, { url, requested, missing }) {
    this.page = page;
    this.origin = new URL(url).origin;
    this.requested = requested;
    this.missing = missing;
  }

  data(key) {
    return this.page.evaluate((key) => Number(document.querySelector("canvas").dataset[key]), key);
  }

  text(selector) {
    return this.page.evaluate((selector) => document.querySelector(selector).textContent, selector);
  }

  until(time) {
    return this.page.waitForFunction((time) => document.querySelector("canvas").dataset.time >= time, {}, time);
  }

  /** Lets frames pass, each once the worker has answered. After three, all that was done before is on the screen. */
  frames(count = 3) {
    return this.page.evaluate(async (count) => {
      for (let i = 0; i < count; i++) {
        await window.answered();
        await new Promise(requestAnimationFrame);
      }
    }, count);
  }

  /** Clicks what a selector names. */
  async clickOn(selector) {
    await this.#clickControl(await this.page.$(selector));
  }

  /** Gives the focus to what a selector names, and presses keys there. */
  async pressIn(selector, ...keys) {
    const control = await this.page.$(selector);
    await this.#withDrawerOf(control, async () => {
      await control.focus();
      for (const key of keys) await this.page.keyboard.press(key);
    });
  }

  #clickControl(control) {
    return this.#withDrawerOf(control, () => this.#tap(control));
  }

  async #tap(control) {
    const { mouse, touchscreen } = this.page;
    const place = await control.evaluate(reachControl);
    await (this.page.viewport().hasTouch ? touchscreen.tap(...place) : mouse.click(...place));
  }

  /** If a control is in a closed drawer, that is opened for an action and closed again. */
  async #withDrawerOf(control, action) {
    const id = await control.evaluate((control) => control.closest(".drawer:not(.open)")?.id);
    if (id) await this.#tap(await this.page.$(`[aria-controls="${id}"]`));
    await action();
    const close = id && (await this.page.$(`body:not(:has(dialog[open])) #${id}.open [data-close]`));
    if (close) await this.#tap(close);
    else if (id) await this.page.$eval(`#${id} [data-close]`, (button) => button.click());
    await this.frames();
  }

  /** Runs a function in the sandbox's worker, with the package's `World`. Only Chromium lets a test in. */
  inWorker(action, ...given) {
    const world = `(await import("../../lib/index.js")).World`;
    return this.page.workers()[0].evaluate(`(async () => (${action})(${world}, ...${JSON.stringify(given)}))()`);
  }

  /** Clicks the button or label that starts with exactly this text. Only an open dialog's count, if there is one. */
  async click(text) {
    await this.#clickControl(await this.page.evaluateHandle(findControl, text));
  }

  async scene(name) {
    await this.page.$eval(`[href="?scene=${name}"]`, (link) =>
      link.dispatchEvent(new MouseEvent("click", { cancelable: true })),
    );
    await this.page.waitForSelector(`[href="?scene=${name}"][aria-current="true"]`);
    await this.frames();
  }

  async secondTab() {
    const page = await this.page.browserContext().newPage();
    await page.setViewport(this.page.viewport());
    await page.evaluateOnNewDocument(setUp, true);
    await page.evaluateOnNewDocument(watchWorker);
    await page.goto(this.page.url());
    await page.waitForSelector("body.ready");
    return new Visit(page, { url: page.url() });
  }

  async reload() {
    await this.frames();
    await this.page.reload();
    await this.page.evaluate(neverAdapt);
    await this.page.waitForSelector("body.ready");
  }

  async blank(size = [4, 4]) {
    await this.click("New");
    await this.page.click(`[data-size="${size.join(" ")}"]`);
    await this.click("Create");
  }

  /** Presses at the first point, drags through the rest, and lets go when `meanwhile` is done. */
  async stroke(points, meanwhile) {
    await this.page.evaluate(() => scrollTo(0, 0));
    const places = await this.places(points);
    const pressed = await this.page.evaluate(([x, y]) => document.elementFromPoint(x, y)?.localName, places[0]);
    assert.equal(pressed, "canvas", `${points[0]} is covered, or out of view`);
    await this.drag(places, meanwhile);
  }

  /** The same for places on the page. */
  async drag([first, ...rest], meanwhile) {
    const { mouse, touchscreen } = this.page;
    const finger = this.page.viewport().hasTouch && (await touchscreen.touchStart(...first));
    if (!finger) await mouse.move(...first).then(() => mouse.down());
    for (const place of rest) await (finger || mouse).move(...place);
    await meanwhile?.();
    await (finger ? finger.end() : mouse.up());
    await this.frames();
  }

  hold(x, y, seconds) {
    return this.stroke([[x, y]], async () => this.until((await this.data("time")) + seconds));
  }

  /** Hands the page a file, and waits until it has answered. It is bytes or text, or a `start` and `megabytes` of spaces. */
  async give(name, contents, way = "pick") {
    await this.page.evaluate(
      (name, start, megabytes, way) => {
        document.getElementById("status-close").click();
        const bytes = Uint8Array.from(atob(start), (letter) => letter.charCodeAt(0));
        const transfer = new DataTransfer();
        transfer.items.add(new File([bytes, ...Array(megabytes).fill(new Blob([" ".repeat(1 << 20)]))], name));
        const input = document.getElementById("scene-file");
        if (way === "pick") input.files = transfer.files;
        const event = new Event(way === "pick" ? "change" : way, { bubbles: true, cancelable: true });
        (way === "pick" ? input : document.body).dispatchEvent(
          Object.assign(event, { dataTransfer: transfer, clipboardData: transfer }),
        );
      },
      name,
      Buffer.from(contents.start ?? contents).toString("base64"),
      contents.megabytes ?? 0,
      way,
    );
    await this.page.waitForSelector("#status.shown, dialog[open]");
    await this.frames();
  }

  /** The bytes that a choice of the Save dialog gives. */
  async download(choice) {
    await this.page.evaluate(() => (window.downloaded = ""));
    await this.click("Save");
    // The view glides back from beside the panel.
    await this.page.evaluate(untilViewRests);
    await this.click(choice);
    return this.downloaded();
  }

  /** The bytes of the file that the page hands over. */
  async downloaded() {
    await this.page.waitForFunction(() => window.downloaded);
    const url = await this.page.evaluate(async () => {
      const reader = new FileReader();
      reader.readAsDataURL(await (await fetch(window.downloaded)).blob());
      return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
    });
    return Buffer.from(url.split("base64,")[1], "base64");
  }

  async share() {
    await this.click("Share");
    const link = await this.page.waitForFunction(() => document.getElementById("link").value);
    await this.click("Close");
    return link.jsonValue();
  }

  /** The scene that the browser kept last: a blank world or a file if one is on show, or else the newest work. */
  async kept() {
    const entries = await this.page.evaluate(async () => {
      await window.answered();
      return Object.values(history.state.opened ? sessionStorage : localStorage);
    });
    const [entry] = entries.sort((a, b) => JSON.parse(b).saved - JSON.parse(a).saved);
    return entry && JSON.parse(JSON.stringify(sceneOf(parseDraft(entry))));
  }

  /** Pauses, and goes back to the start of the scene. */
  async restart() {
    if ((await this.text("#pause")) === "Pause") await this.click("Pause");
    await this.click("Reset");
  }

  /** Where a point is on the page, in tenths of the world, which are the ring's metres. */
  async place(x, y) {
    return (await this.places([[x, y]]))[0];
  }

  async places(points) {
    const world = await this.worldBox();
    return points.map(([x, y]) => [world.x + (world.width * x) / 10, world.y + world.height * (1 - y / 10)]);
  }

  /** Where the whole world is on the page, once the view is at rest. */
  async worldBox() {
    await this.page.evaluate(untilViewRests);
    return (await this.page.evaluate(measureTank)).world;
  }

  /** The picture of as much of the world as is in view. */
  async pixels() {
    await this.frames();
    await this.page.evaluate(untilViewIsSharp);
    return this.pixelsNow();
  }

  async pixelsNow() {
    return worldIn(await this.#canvasNow(), await this.page.evaluate(measureTank));
  }

  /** The same with what is around the world. */
  async canvasPixels() {
    await this.frames();
    await this.page.evaluate(untilViewIsSharp);
    return this.#canvasNow();
  }

  async #canvasNow() {
    return decode(await this.page.$eval("canvas", (canvas) => canvas.toDataURL()));
  }

  async steps(count) {
    await this.page.$eval("#step", (button, count) => Array.from({ length: count }, () => button.click()), count);
    await this.frames();
  }

  /** Takes steps with the button until the time is `time`, and returns the picture. */
  async pictureAt(time) {
    await this.steps(1);
    await this.steps(Math.ceil(60 * (time - 1e-3 - (await this.data("time")))));
    return this.pixels();
  }

  /**
   * The share of the picture that `gesture` changes. The ring is played once with it and once without,
   * and both are compared at the same simulated moment.
   */
  async effectOf(gesture) {
    await this.restart();
    // Foam depends on when the frames fell, and dots do not.
    await this.click("Particles");
    await this.click("Play");
    await gesture();
    await this.frames();
    const stirred = await this.pictureAt((await this.data("time")) + 0.3);
    const time = await this.data("time");
    await this.click("Reset");
    const calm = await this.pictureAt(time);
    await this.click("Play");
    return difference(stirred, calm);
  }
}

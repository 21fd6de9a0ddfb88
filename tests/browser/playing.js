// Plays a game through its real inputs, on a clock that only the test winds. So no run depends on the machine's speed.

/** Runs in the page. Animation frames come only from `advance`, and are as long as a player makes up for. */
export function stopClock() {
  const waiting = new Map();
  const realFrame = requestAnimationFrame.bind(window);
  let [now, lastId] = [0, 0];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => (waiting.set(++lastId, callback), lastId);
  window.cancelAnimationFrame = (id) => waiting.delete(id);

  /** Lets frames pass until `isDone`, and returns whether it was so within so many simulated seconds. */
  window.advance = async (seconds, isDone, stepsPerFrame = 4) => {
    // Observers of size and sight report in real frames, and so do moves of a pointer.
    await new Promise((resolve) => realFrame(() => realFrame(resolve)));
    for (let steps = 0; steps < 60 * seconds; steps += stepsPerFrame) {
      now += (1000 * stepsPerFrame) / 60;
      for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(now);
      if (isDone?.()) return true;
    }
    return false;
  };
}

/** An open game, whose page has run `stopClock`. */
export class Game {
  constructor(page) {
    this.page = page;
  }

  /** Waits until it has loaded, and has said what to do. */
  async start() {
    while (!(await this.page.evaluate(() => window.advance(0.1, () => document.querySelector("output").value))));
    return this;
  }

  wait(seconds) {
    return this.page.evaluate((seconds) => window.advance(seconds), seconds);
  }

  /** Plays until an expression in `progress` and `message` holds, and throws if that takes more simulated seconds. */
  async until(condition, seconds) {
    const isDone = `() => {
      const [progress, message] = [document.querySelector("progress").value, document.querySelector("p").textContent];
      return ${condition};
    }`;
    if (await this.page.evaluate(`advance(${seconds}, ${isDone})`)) return;
    throw new Error(`not ${condition} within ${seconds} s, but ${JSON.stringify(await this.status())}`);
  }

  status() {
    return this.page.evaluate(() => ({
      progress: document.querySelector("progress").value,
      message: document.querySelector("p").textContent,
      score: document.querySelector("output").value,
    }));
  }

  /** Holds a key during an action. On a touch screen, a finger holds the button that stands for it. */
  async holding(key, action) {
    const { keyboard, touchscreen } = this.page;
    const finger =
      this.page.viewport().hasTouch && (await touchscreen.touchStart(...(await this.middleOf(`[data-key=${key}]`))));
    if (!finger) await keyboard.down(key);
    await action();
    await (finger ? finger.end() : keyboard.up(key));
  }

  middleOf(selector) {
    return this.page.$eval(selector, (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    });
  }

  async tap(selector) {
    const [{ mouse, touchscreen }, place] = [this.page, await this.middleOf(selector)];
    await (this.page.viewport().hasTouch ? touchscreen.tap(...place) : mouse.click(...place));
  }
}

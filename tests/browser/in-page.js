// What the tests put into a page before its own scripts run. Each function is sent there as text.

export function setUp(paused) {
  const match = window.matchMedia;
  window.matchMedia = (query) => (paused && query.includes("reduced-motion") ? { matches: true } : match(query));
  // With more, the page would set up its service worker, and differ from one test to the next.
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
  // Downloads are caught here, since each browser would put them somewhere else.
  HTMLAnchorElement.prototype.click = function () {
    window.downloaded = this.href;
  };
}

/** Gives the page `answered()`, which waits until the sandbox's worker has answered all that it has been sent so far. */
export function watchWorker() {
  const waiting = [];
  let last;
  window.answered = () => last;
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      if (!String(url).endsWith("app/worker/main.js")) return;
      this.addEventListener("message", ({ data }) => {
        window.workerTime = data.result?.time ?? window.workerTime;
        // After the page's own listener.
        setTimeout(waiting.shift());
      });
      this.postMessage = (...request) => {
        super.postMessage(...request);
        last = new Promise((resolve) => waiting.push(resolve));
      };
    }
  };
}

/** Scrolls to the button or label that starts with exactly this text, and gives its middle. An open dialog's come first. */
export function reachControl(text) {
  const controls = (document.querySelector("dialog[open]") ?? document.querySelector("main")).querySelectorAll(
    "button, label",
  );
  const textsOf = (control) => [control, [...control.childNodes].find((node) => node instanceof Text)];
  const control = [...controls].find((each) => textsOf(each).some((node) => node?.textContent.trim() === text));
  if (!control?.getClientRects().length) throw new Error(`no control that can be seen says “${text}”`);
  control.scrollIntoView({ block: "center" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** On a busy machine, the page would start its scene again with fewer particles in the middle of a test. */
export async function neverAdapt() {
  const { ParticleBudget } = await import(new URL("www/app/particle-budget.js", location.href));
  ParticleBudget.prototype.record = () => {};
}

/** Stops the animation frames. From then on `tick()` runs one, a sixtieth of a second after the last. */
export async function takeOverFrames() {
  const [request, callbacks] = [window.requestAnimationFrame, new Map()];
  let id = 1e9;
  window.requestAnimationFrame = (callback) => callbacks.set(++id, callback) && id;
  window.cancelAnimationFrame = (id) => callbacks.delete(id);
  let now = await new Promise(request);
  window.tick = () => {
    now += 1000 / 60;
    for (const [id, callback] of [...callbacks]) if (callbacks.delete(id)) callback(now);
  };
}

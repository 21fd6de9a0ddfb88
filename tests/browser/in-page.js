// What the tests put into a page before its own scripts run. Each function is sent there as text.

export function setUp(paused) {
  const match = window.matchMedia;
  window.matchMedia = (query) => (paused && query.includes("reduced-motion") ? { matches: true } : match(query));
  // With more, the page would set up its service worker, and differ from one test to the next.
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
  new MutationObserver(() => (window.viewMoved = performance.now())).observe(document, {
    subtree: true,
    attributeFilter: ["data-region"],
  });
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
        window.worldSize = data.news?.settings?.size ?? window.worldSize;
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

/** The button or label that starts with exactly this text. An open dialog's come first. */
export function findControl(text) {
  const controls = (document.querySelector("dialog[open]") ?? document.querySelector("main")).querySelectorAll(
    "button, label",
  );
  const textsOf = (control) => [control, [...control.childNodes].find((node) => node instanceof Text)];
  const control = [...controls].find((each) => textsOf(each).some((node) => node?.textContent.trim() === text));
  if (!control) throw new Error(`no control says “${text}”`);
  return control;
}

/** Scrolls to a control, and gives its middle. */
export function reachControl(control) {
  control.scrollIntoView({ block: "center" });
  const { x, y, width, height } = control.getBoundingClientRect();
  if (width === 0) throw new Error(`“${control.textContent.trim()}” cannot be seen`);
  return [x + width / 2, y + height / 2];
}

/** Where the canvas is on the page, and where all of its world is or would be. */
export function measureTank() {
  const canvas = document.querySelector("canvas");
  const box = canvas.getBoundingClientRect().toJSON();
  if (!canvas.dataset.region) return { box, world: box };
  const [left, bottom, , top] = canvas.dataset.region.split(" ").map(Number);
  const scale = box.height / (top - bottom);
  const [width, height] = window.worldSize.map((side) => side * scale);
  return { box, world: { x: box.x - left * scale, y: box.y + top * scale - height, width, height } };
}

/** Waits until the sandbox's camera, if there is one, has stood still for a few frames. */
export async function untilViewRests() {
  const { dataset } = document.querySelector("canvas");
  for (let [last, still] = [dataset.region, 0]; last && still < 2; last = dataset.region) {
    await new Promise(requestAnimationFrame);
    still = dataset.region === last ? still + 1 : 0;
  }
}

/** Waits until the view has been at rest for long enough that its still layers have been made just for it. */
export async function untilViewIsSharp() {
  if (!window.viewMoved) return;
  while (performance.now() - window.viewMoved < 200) await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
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

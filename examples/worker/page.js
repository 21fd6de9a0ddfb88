// Asks the worker for a frame whenever the last one has been drawn.

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const [picture] = document.getElementsByTagName("svg");
/** @type {number[] | undefined} */
let splash;
let last = performance.now();

function ask() {
  const now = performance.now();
  worker.postMessage({ seconds: Math.min((now - last) / 1000, 1 / 30), splash });
  [last, splash] = [now, undefined];
}

worker.addEventListener("message", (/** @type {MessageEvent<Record<string, Float32Array[]>>} */ { data }) => {
  for (const [material, loops] of Object.entries(data)) {
    const path = loops.map((points) => `M${Array.from(points, (metres) => metres.toFixed(3))}Z`);
    document.getElementById(material)?.setAttribute("d", path.join(""));
  }
  requestAnimationFrame(ask);
});

picture.addEventListener("pointerdown", ({ clientX, clientY }) => {
  const { left, bottom, width } = picture.getBoundingClientRect();
  splash = [(4 * (clientX - left)) / width, (4 * (bottom - clientY)) / width];
});
ask();

// Code that the tests of threads run in a page.

export const DAM = { size: [4, 4], spacing: 0.01, liquids: [{ shape: { type: "box", center: [1, 1], size: [2, 2] } }] };

/** Steps the dam break with `meniscus/threads`, wherever it is called. */
export async function stepDam(url, scene) {
  const { init, World } = await import(`${url}www/lib/threads/index.js`);
  await init(undefined, { threads: 3 });
  const world = new World({ ...scene, title: "Ça coule" });
  world.step(0.1);
  return [world.threadCount, String(world.stateHash()), world.toScene().title];
}

export function inWorker(work, ...given) {
  const code = `(${work})(...${JSON.stringify(given)}).catch(String).then((result) => postMessage(result))`;
  const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { type: "module" });
  return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
}

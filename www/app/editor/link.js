// A scene in a link's fragment: `#s=`, a count of characters, a dot, and that many of URL-safe Base64. Those
// hold the scene's JSON in a zlib stream. The count tells a link that was cut short from one that is damaged.
// What is special about the view follows, as in `&view=pressure&field=1`.

import { VIEW_NAMES } from "../../lib/internal.js";

/** @import { Display } from "../../lib/player/index.js" */

/** The longest fragment that is made. Chat apps may cut links that are far shorter. */
export const LONGEST = 32_000;

/** The most bytes that a link may unpack to, so that a short link cannot fill the memory. */
const MOST_UNPACKED_BYTES = 8 << 20;

const START = "#s=";

/** @param {string} fragment */
export const isLink = (fragment) => fragment.startsWith(START);

/**
 * How the page shows a scene unless it is told otherwise.
 * @type {Readonly<Display>}
 */
export const PAGE_DISPLAY = Object.freeze({ view: "liquid", surface: true, field: false, filtered: true });

/**
 * @param {string} fragment
 * @returns {Display}
 */
export function displayIn(fragment) {
  // Only letters and digits, since the end of a sentence may follow.
  const valueOf = (/** @type {string} */ key) => fragment.match(new RegExp(`&${key}=([a-z\\d]+)`))?.[1];
  const [surface, field, filtered] = /** @type {const} */ (["surface", "field", "filtered"]).map((key) =>
    valueOf(key) ? valueOf(key) !== "0" : PAGE_DISPLAY[key],
  );
  return { view: VIEW_NAMES.find((name) => name === valueOf("view")) ?? PAGE_DISPLAY.view, surface, field, filtered };
}

/**
 * @param {string} text
 * @param {Display} display
 * @returns {Promise<string | undefined>} Nothing if it is too large for a link.
 */
export async function toFragment(text, display = PAGE_DISPLAY) {
  const source = new Blob([text]);
  if (source.size > MOST_UNPACKED_BYTES) return undefined;
  const packed = await new Response(source.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  if (packed.byteLength > LONGEST) return undefined;
  const letters = btoa(String.fromCharCode(...new Uint8Array(packed)))
    .replace(/=+$/, "")
    .replaceAll("+", "-")
    .replaceAll("/", "_");
  const view = Object.entries(display)
    .filter(([key, value]) => value !== Reflect.get(PAGE_DISPLAY, key))
    .map(([key, value]) => `&${key}=${typeof value === "boolean" ? Number(value) : value}`);
  const fragment = `${START}${letters.length}.${letters}${view.join("")}`;
  return fragment.length <= LONGEST ? fragment : undefined;
}

/**
 * @param {string} fragment
 * @returns {Promise<string>} The scene's text.
 */
export async function fromFragment(fragment) {
  const [start, count] = fragment.match(/^#s=(\d{1,9})\./) ?? [];
  if (!start) throw new Error(`It is ${/^#s=\d*$/.test(fragment) ? "cut short" : "damaged"} just after “${START}”.`);
  // Anything after those is the view, or the end of a sentence that the link stood in.
  const letters = fragment.slice(start.length, start.length + Number(count));
  const stray = letters.search(/[^\w-]/);
  if (letters.length < Number(count)) {
    const have = stray < 0 ? letters.length : stray;
    throw new Error(`It was cut short after ${have} of its ${count} characters. Ask for the scene as a file.`);
  }
  if (stray >= 0) throw new Error(`It is damaged at character ${stray + 1} of its ${count}.`);
  const damaged = new Error(`It is damaged somewhere in its ${count} characters: they do not unpack.`);
  if (letters.length % 4 === 1) throw damaged;

  const packed = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
    letter.charCodeAt(0),
  );
  const reader = inPieces(packed).pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let bytes = 0; ;) {
    const { done, value } = await reader.read().catch(() => Promise.reject(damaged));
    if (done) return new Blob(parts).text();
    parts.push(value);
    bytes += value.length;
    if (bytes > MOST_UNPACKED_BYTES) {
      reader.cancel().catch(() => {});
      throw new Error(`It unpacks to more than the limit of ${MOST_UNPACKED_BYTES >> 20} MB.`);
    }
  }
}

/**
 * A browser unpacks all that it is given at once, and a kilobyte can hold a megabyte.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {ReadableStream<BufferSource>}
 */
function inPieces(bytes) {
  let at = 0;
  return new ReadableStream({
    pull: (stream) => (at < bytes.length ? stream.enqueue(bytes.slice(at, (at += 1024))) : stream.close()),
  });
}

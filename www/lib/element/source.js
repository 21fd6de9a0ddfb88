// Finds the scene of a `<meniscus-liquid>`.

/**
 * The text at its `src`, or else that of the JSON script inside it.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 * @returns {Promise<string | undefined>} Nothing if it has neither.
 */
export async function sceneText(element, signal) {
  const src = element.getAttribute("src");
  if (src) return fetchText(src, signal);
  if (element.ownerDocument.readyState === "loading") {
    // The parser may not have reached its children yet.
    await new Promise((resolve) => element.ownerDocument.addEventListener("DOMContentLoaded", resolve, { signal }));
  }
  return element.querySelector(':scope > script[type="application/json"]')?.textContent ?? undefined;
}

/**
 * @param {string} src
 * @param {AbortSignal} signal
 */
async function fetchText(src, signal) {
  const response = await fetch(src, { signal }).catch((cause) => {
    throw new Error(`src: ${src} could not be fetched; it may be unreachable, or on a host without CORS`, { cause });
  });
  if (!response.ok) throw new Error(`src: ${src} answered ${response.status}`);
  return response.text();
}

/**
 * Text that is the same for a scene and a copy of it.
 * @param {unknown} scene
 * @returns {string | undefined} Nothing if there is no such text. The engine then says what is wrong.
 */
export function contentOf(scene) {
  try {
    return typeof scene === "string" ? scene : JSON.stringify(scene);
  } catch {
    return undefined;
  }
}

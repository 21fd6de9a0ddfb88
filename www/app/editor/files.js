// Reads what a visitor gives, by its contents and not by its name, and hands files back.

import { element } from "../dom.js";
import { isWhole } from "./truncation.js";

/** In megabytes. The first is the engine's own limit. */
const LARGEST = { scene: 128, picture: 32, svg: 4 };

/** @type {[string, RegExp][]} */
const SIGNATURES = [
  ["image/png", /^\x89PNG/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/webp", /^RIFF[^]{4}WEBP/],
];

/**
 * UTF-8, or UTF-16 in either order, with or without a byte order mark.
 * @param {Uint8Array} bytes
 */
export function decodeText(bytes) {
  const [first, second] = bytes;
  const isLittle = (first === 0xff && second === 0xfe) || (first > 0 && second === 0);
  const isBig = (first === 0xfe && second === 0xff) || (first === 0 && second > 0);
  return new TextDecoder(isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8").decode(bytes);
}

/**
 * @param {File} file
 * @returns {Promise<{ kind: "scene" | "svg", text: string } | { kind: "picture", blob: Blob }>}
 */
export async function readFile(file) {
  const head = new Uint8Array(await file.slice(0, 4096).arrayBuffer());
  const type = SIGNATURES.find(([, signature]) => signature.test(String.fromCharCode(...head.subarray(0, 12))))?.[0];
  const opening = decodeText(head).trimStart();
  if (!type && opening === "") throw new Error("It is empty.");
  const isScene = /^[{[]/.test(opening) || (/\.json$/i.test(file.name) && opening[0] !== "<");
  const kind = type ? "picture" : opening[0] === "<" ? "svg" : isScene ? "scene" : undefined;
  if (!kind) throw new Error("Its first bytes are not those of a PNG, JPEG, WebP or SVG picture, nor of a scene.");
  if (file.size > LARGEST[kind] << 20) {
    throw new Error(`It has ${Math.ceil(file.size / 2 ** 20)} MB, and the limit for its kind is ${LARGEST[kind]} MB.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (kind !== "picture") return { kind, text: decodeText(bytes) };
  if (!isWhole(bytes, type ?? "")) throw new Error(`It is cut short after ${bytes.length.toLocaleString("en")} bytes.`);
  return { kind, blob: new Blob([bytes], { type }) };
}

/**
 * @param {Blob} blob
 * @param {string | undefined} title
 * @param {string} ending
 */
export function download(blob, title, ending) {
  const name =
    (title ?? "")
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .slice(0, 60) || "meniscus";
  const href = URL.createObjectURL(blob);
  element("a", [], { href, download: name + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * One line for each key, and for each entry of a list.
 * @param {object} scene
 */
export function sceneText(scene) {
  const entries = Object.entries(scene).filter(([, value]) => value !== undefined);
  const lines = entries.map(([key, value]) => {
    const items =
      Array.isArray(value) && typeof value[0] === "object" && value.map((item) => `\n    ${JSON.stringify(item)}`);
    return `\n  ${JSON.stringify(key)}: ${items ? `[${items}\n  ]` : JSON.stringify(value)}`;
  });
  return `{${lines}\n}\n`;
}

// Turns a file or a word into a canvas of modest size. An SVG is only ever shown through an image element,
// where it can run no script and fetch nothing.

import { boundsOf, strengthOf } from "../masks.js";

/** Pixels along the longer side of the result: twice a mask's, so that thin lines survive. */
const SIDE = 768;

/** A picture takes four bytes for each while it is read, so this is 256 MB. */
const MOST_PIXELS = 64e6;

/** The user units that an SVG without a size is first drawn across, to find what is in it. */
const WIDEST_SVG = 32_768;

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {number} width
 * @param {number} height
 */
export function blankCanvas(width, height) {
  const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side)));
  const canvas = Object.assign(document.createElement("canvas"), { width: across, height: down });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser gave no canvas to draw it on.");
  context.imageSmoothingQuality = "high";
  return context;
}

/**
 * A box of a picture at another size. It is shrunk by halves, since Firefox skips pixels in a larger step.
 * @param {CanvasImageSource} source
 * @param {number[]} box
 * @param {number} width
 * @param {number} height
 * @returns {CanvasRenderingContext2D}
 */
export function scaled(source, box, width, height) {
  const half =
    box[2] > 2 * width && width * height < 4e6 && Math.min(width, height) >= 1
      ? scaled(source, box, 2 * width, 2 * height).canvas
      : undefined;
  const [left, top, across, down] = half ? [0, 0, half.width, half.height] : box;
  const context = blankCanvas(width, height);
  context.drawImage(half ?? source, left, top, across, down, 0, 0, context.canvas.width, context.canvas.height);
  return context;
}

/**
 * An image element turns a photo the way that its camera noted.
 * @param {Blob} blob
 */
export async function drawPicture(blob) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  try {
    // Its size is known once it has loaded, before it is decoded.
    await new Promise((resolve, reject) => {
      image.onload = resolve;
      image.onerror = () =>
        reject(new Error("It begins as a picture does, but the rest is damaged or too large to read."));
    });
    const { naturalWidth: width, naturalHeight: height } = image;
    if (width * height > MOST_PIXELS) {
      throw new Error(`It has ${width} × ${height} pixels, and the limit is ${MOST_PIXELS / 1e6} million.`);
    }
    const scale = SIDE / Math.max(width, height);
    return scaled(image, [0, 0, width, height], width * scale, height * scale);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** @param {string} text */
export async function drawSvg(text) {
  const named = /\sxmlns\s*=/.test(text) ? text : text.replace("<svg", `<svg xmlns="${SVG}"`);
  const page = new DOMParser().parseFromString(named.trimStart(), "image/svg+xml");
  const [root, fault] = [page.documentElement, page.querySelector("parsererror")];
  if (fault) {
    const place = fault.textContent?.match(/line (?:number )?(\d+)(?: at|,) column (\d+)/i);
    throw new Error(`It is no well-formed SVG${place ? `: see line ${place[1]}, column ${place[2]}` : ""}.`);
  }
  if (root.localName !== "svg")
    throw new Error(`It is no picture: it begins with <${root.localName.slice(0, 40)}>, not <svg>.`);

  const box =
    root
      .getAttribute("viewBox")
      ?.trim()
      .split(/[\s,]+/)
      .map(Number)
      .slice(2) ?? [];
  const isSize = (/** @type {number[]} */ sides) =>
    sides.length === 2 && sides.every((side) => side > 0 && side < Infinity);
  if (isSize(box)) return drawSvgAt(root, box);
  const size = [pixelsOf(root, "width"), pixelsOf(root, "height")];
  if (isSize(size)) return drawPart(root, [0, 0, ...size]);
  // A background of 100% would cover only a quarter of a box around the origin, so that is for those that need it.
  const { context, bounds } = await closeIn(root, 0.5);
  const hasNegative = bounds && Math.min(bounds[0], bounds[1]) < 0.49 * SIDE;
  return hasNegative ? context : (await closeIn(root, 0)).context;
}

/**
 * An SVG is never laid out in the page, so only its pixels tell how far it reaches. Each round closes in on them.
 * @param {Element} root
 * @param {number} origin How far across the picture that lies, as a share.
 */
async function closeIn(root, origin) {
  for (let side = WIDEST_SVG; ;) {
    const context = await drawPart(root, [-origin * side, -origin * side, side, side]);
    const levels = strengthOf(context.getImageData(0, 0, SIDE, SIDE));
    const bounds = levels && boundsOf(levels, 0);
    const edges = bounds ? [bounds[0], bounds[1], bounds[0] + bounds[2], bounds[1] + bounds[3]] : [];
    const reaches = edges.map((edge) => Math.abs(edge / SIDE - origin) / (1 - origin));
    const share = Math.max(1.1 * Math.max(...reaches), 1 / 16);
    if (share > 0.8 || side < 1) return { context, bounds };
    side *= share;
  }
}

/**
 * @param {Element} root
 * @param {number[]} box In its user units.
 */
function drawPart(root, box) {
  root.setAttribute("viewBox", box.join(" "));
  return drawSvgAt(root, box.slice(2));
}

/**
 * @param {Element} root
 * @param {number[]} size Of its view box.
 */
function drawSvgAt(root, size) {
  ["width", "height"].forEach((side, axis) =>
    root.setAttribute(side, String(Math.ceil(SIDE * (size[axis] / Math.max(...size))))),
  );
  return drawPicture(new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" }));
}

/**
 * NaN if it is not given, or depends on a page, as `%` and `em` do.
 * @param {Element} root
 * @param {string} side
 */
function pixelsOf(root, side) {
  const [, number, unit] = root.getAttribute(side)?.match(/^\s*([\d.e+]*\d)\s*([a-z]*)\s*$/) ?? [];
  return Number(number) * ({ "": 1, px: 1, mm: 3.78, cm: 37.8, in: 96, pt: 4 / 3, pc: 16 }[unit] ?? NaN);
}

/**
 * In black, but for emoji.
 * @param {string} word
 */
export function drawWord(word) {
  const font = (/** @type {number} */ size) => `800 ${size}px system-ui, sans-serif`;
  const ruler = Object.assign(blankCanvas(1, 1), { font: font(100) });
  const size = Math.min(SIDE / 2.5, (0.9 * SIDE * 100) / (ruler.measureText(word).width + 1));
  const context = blankCanvas(SIDE, 2 * size);
  Object.assign(context, { font: font(size), textAlign: "center", textBaseline: "middle" });
  context.fillText(word, SIDE / 2, size);
  return context;
}

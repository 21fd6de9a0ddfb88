// Finds the part of a page's element that can be seen.

import { layoutParent } from "../render/transform.js";
import { lengthOf } from "../render/viewport.js";

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Edges In the viewport, in CSS pixels. */

/** @type {Edges} */
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** @type {Edges} */
const NOWHERE = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

/** Any of these makes an element the containing block of its fixed descendants, as `contain` can. */
const HOLDS_FIXED = ["transform", "translate", "rotate", "scale", "perspective", "filter", "backdrop-filter"];

/** It keeps what it reads of the layout, so it is good for one frame. */
export class Visibility {
  /** @type {Map<string, Map<Element, Map<Element, Edges>>>} */
  #known = new Map(["static", "absolute", "fixed"].map((position) => [position, new Map()]));
  #shared;

  /** @param {Element} liquid What clips or fades this as well hides nothing from it. */
  constructor(liquid) {
    this.#shared = this.#clipsAround(liquid, getComputedStyle(liquid).position);
  }

  /**
   * @param {Element} element
   * @param {DOMRect} box Its bounding box.
   * @returns {DOMRect | undefined} What is left of that, if it is a pixel or more.
   */
  partOf(element, box) {
    const style = getComputedStyle(element);
    // The content of a closed `<details>` has a box, and only `checkVisibility` tells.
    if (style.visibility !== "visible" || element.checkVisibility?.() === false) return undefined;
    const around = [...this.#clipsAround(element, style.position)].filter(([by]) => !this.#shared.has(by));
    const own = paintClip(element, style) ?? EVERYWHERE;
    const { left, top, right, bottom } = [own, ...around.map(([, clip]) => clip)].reduce(intersect, box);
    return right - left >= 1 && bottom - top >= 1 ? new DOMRect(left, top, right - left, bottom - top) : undefined;
  }

  /**
   * The ancestors that clip an element, and to what.
   * @param {Element} element
   * @param {string} position Its own, or that of a descendant which it does not contain.
   * @returns {Map<Element, Edges>}
   */
  #clipsAround(element, position) {
    const parent = layoutParent(element);
    if (!parent) return new Map();
    const known = this.#known.get(position) ?? this.#known.get("static");
    let clips = known?.get(parent);
    if (clips) return clips;
    const style = getComputedStyle(parent);
    const holds = contains(style, position);
    clips = new Map(this.#clipsAround(parent, holds ? style.position : position));
    const own = [paintClip(parent, style), holds ? overflowClip(parent, style) : undefined].filter((clip) => !!clip);
    if (own.length > 0) clips.set(parent, own.reduce(intersect));
    known?.set(parent, clips);
    return clips;
  }
}

/** @type {(a: Edges, b: Edges) => Edges} */
const intersect = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

/**
 * Whether a descendant with that `position` is laid out in an element, and so is subject to its `overflow`.
 * @param {CSSStyleDeclaration} style The element's.
 * @param {string} position
 */
function contains(style, position) {
  if (style.display === "contents") return false;
  if (position !== "absolute" && position !== "fixed") return true;
  if (position === "absolute" && style.position !== "static") return true;
  return (
    HOLDS_FIXED.some((name) => (style.getPropertyValue(name) || "none") !== "none") ||
    /layout|paint|strict|content/.test(style.contain) ||
    /transform/.test(style.willChange)
  );
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @returns {Edges | undefined}
 */
function overflowClip(element, style) {
  const isContained = /paint|strict|content/.test(style.contain);
  const [x, y] = [style.overflowX, style.overflowY].map((overflow) => isContained || overflow !== "visible");
  if (!(x || y) || style.display === "inline") return undefined;
  // The root's `overflow` is that of the viewport, and so is the body's where the root has none.
  const { documentElement: root, body } = element.ownerDocument;
  if (element === root || (element === body && getComputedStyle(root).overflow === "visible")) return undefined;
  const box = element.getBoundingClientRect();
  const [across, down] = [x ? box : EVERYWHERE, y ? box : EVERYWHERE];
  return { left: across.left, right: across.right, top: down.top, bottom: down.bottom };
}

/**
 * What `opacity` and a `clip-path` of `inset()` leave of an element and all its descendants.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @returns {Edges | undefined}
 */
function paintClip(element, style) {
  if (style.opacity === "0") return NOWHERE;
  const insets = style.clipPath.match(/^inset\((.*?)(?: round .*)?\)$/)?.[1].match(/calc\(.*?\)|\S+/g);
  if (!insets) return undefined;
  const [[top, right = top, bottom = top, left = right], box] = [insets, element.getBoundingClientRect()];
  return {
    left: box.left + lengthOf(left, box.width),
    top: box.top + lengthOf(top, box.height),
    right: box.right - lengthOf(right, box.width),
    bottom: box.bottom - lengthOf(bottom, box.height),
  };
}

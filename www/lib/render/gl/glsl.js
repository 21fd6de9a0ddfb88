// What the shaders that compose the layers and the liquid share.

import { CLEARNESS, GLARE, HAZE, SEE_THROUGH } from "../optics.js";

/** The samplers, in the order of their texture units. */
export const TEXTURES = /** @type {const} */ ([
  "backdrop",
  "foreground",
  "shapes",
  "colours",
  "effects",
  "bubbles",
  "dots",
  "sprite",
  "packedFields",
]);

/**
 * A number or a list of them, as a constant.
 * @param {number | number[]} value
 */
export const constant = (value) => (Array.isArray(value) ? `vec${value.length}(${value})` : `float(${value})`);

export const HEADER = `#version 300 es
precision highp float;
precision highp int;
uniform highp sampler2D ${TEXTURES.join(", ")};

// From 1 down to 0. A smoothstep whose edges are the other way round is undefined.
float fade(float start, float end, float value) {
  return 1.0 - smoothstep(start, end, value);
}`;

/** Each map takes a place in the view, from 0 to 1 and from the top down, to one in an image: a scale and an offset. */
export const TILES = `#version 300 es
uniform vec4 layerMap, fieldMap;
layout(location = 0) in vec2 corner;
out vec2 at, inLayer, inField;
void main() {
  at = corner;
  inLayer = at * layerMap.xy + layerMap.zw;
  inField = at * fieldMap.xy + fieldMap.zw;
  gl_Position = vec4(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0);
}`;

/**
 * Each mix of images has a shader of its own, which samples only those.
 * @typedef {object} Variant
 * @property {boolean} [hasDots] Whether they come as a bitmap.
 * @property {boolean} [hasDotImage] Whether they come as an image of a region of its own.
 * @property {boolean} isSeeThrough Whether there is no backdrop.
 * @property {boolean} [isFlat]
 * @property {boolean} [isMixed] Whether the liquid has several colours.
 */

/**
 * @param {Variant} variant
 * @param {string} [liquid] Defines `vec4 withLiquid(vec4 seen)`, if there is any.
 */
export const composition = (
  { hasDots = false, hasDotImage = false, isSeeThrough, isFlat = false, isMixed = false },
  liquid = "",
) => `${HEADER}
#define SEE_THROUGH ${Number(isSeeThrough)}
#define FLAT ${Number(isFlat)}
#define MIXED ${Number(isMixed)}
uniform vec4 worldBox, dotMap;
uniform vec2 refraction;
uniform float pixelsPerTexel, exposure, ink;
in vec2 at, inLayer, inField;
out vec4 pixel;

// Liquid of a colour, with so much of what is behind it showing through.
vec4 transmitted(vec3 body, vec3 behind, float clear) {
#if SEE_THROUGH
  return vec4(min(body, 1.0), 1.0) * (1.0 - clear * ${constant(SEE_THROUGH)});
#else
  vec3 light = behind * exposure / (1.0 + ${constant(GLARE)} * behind.g * exposure);
  return vec4(min(body + (light * (body + ${constant(HAZE)}) - body * ${constant(CLEARNESS)}) * clear, 1.0), 1.0);
#endif
}
${liquid}

vec4 under(vec4 below, vec4 above) {
  return below * (1.0 - above.a) + above;
}

void main() {
#if SEE_THROUGH
  vec4 seen = vec4(0.0);
#else
  vec4 seen = textureLod(backdrop, inLayer, 0.0);
#endif
#if ${Number(liquid !== "" && !isFlat && !isSeeThrough)}
  seen = under(seen, textureLod(bubbles, inField, 0.0));
#endif
#if ${Number(liquid !== "")}
  seen = withLiquid(seen);
#endif
#if ${Number(hasDots)}
  seen = under(seen, texelFetch(dots, ivec2(at * vec2(textureSize(dots, 0))), 0));
#endif
#if ${Number(hasDotImage)}
  vec2 inDots = at * dotMap.xy + dotMap.zw;
  seen = under(seen, textureLod(dots, inDots, 0.0) * float(inDots == clamp(inDots, 0.0, 1.0)));
#endif
#if SEE_THROUGH
  // No ground hides what reaches past the world's edges.
  seen *= float(at == clamp(at, worldBox.xy, worldBox.zw));
#endif
  pixel = under(seen, textureLod(foreground, inLayer, 0.0));
}`;

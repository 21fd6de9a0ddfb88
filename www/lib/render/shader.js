// The one full-screen pass of the WebGL renderer. `canvas2d.js` does the same per pixel.

import { CLEARNESS, FOAM, GLARE, RIM, RIM_DEPTH, TINT } from "./look.js";

/** The samplers, in the order of their texture units. */
export const TEXTURES = /** @type {const} */ (["backdrop", "foreground", "colour", "sheen", "dots"]);

export const VERTEX = `#version 300 es
out vec2 at;
void main() {
  at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0);
}`;

/**
 * Each mix of images has a shader of its own, because a software renderer pays for skipped branches too.
 * @param {boolean} hasWater
 * @param {boolean} hasDots
 */
export const fragment = (hasWater, hasDots) => `#version 300 es
precision highp float;
uniform sampler2D ${TEXTURES.join(", ")};
uniform vec2 refraction;
uniform float sharpness;
in vec2 at;
out vec4 pixel;

vec3 under(vec3 below, vec4 above) {
  return below * (1.0 - above.a) + above.rgb;
}

void main() {
#if ${Number(hasWater)}
  vec4 body = texture(colour, at);
  vec4 gloss = texture(sheen, at);
  float depth = body.a - 0.5;
  float cover = clamp(0.5 + depth * sharpness, 0.0, 1.0);
  vec3 behind = texture(backdrop, at + (gloss.xy - 0.5) * refraction * cover).rgb;
  vec3 through = behind * vec3(${TINT}) / (1.0 + behind.g * float(${GLARE}));
  vec3 water = body.rgb + (through - body.rgb * float(${CLEARNESS})) * gloss.a;
  float rim = clamp(1.0 - depth / float(${RIM_DEPTH}), 0.0, 1.0);
  water = mix(water, vec3(${FOAM}), min(gloss.b + rim * rim * float(${RIM}), 1.0));
  vec3 seen = mix(behind, water, cover);
#else
  vec3 seen = texture(backdrop, at).rgb;
#endif
  seen = under(seen, texture(foreground, at));
#if ${Number(hasDots)}
  seen = under(seen, texture(dots, at));
#endif
  pixel = vec4(seen, 1.0);
}`;

// The one full-screen pass of the WebGL renderer. `canvas2d.js` does the same per pixel.

import { CLEARNESS, FOAM, GLARE, RIM, RIM_DEPTH, RIM_GAIN, TINT } from "./look.js";

/** The samplers, in the order of their texture units. */
export const TEXTURES = /** @type {const} */ (["backdrop", "foreground", "colour", "sheen", "sprites"]);

export const VERTEX = `#version 300 es
out vec2 at;
void main() {
  at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0);
}`;

/**
 * Each mix of images has a shader of its own, which samples only those.
 * @param {boolean} hasPool
 * @param {boolean} hasSprites
 */
export const fragment = (hasPool, hasSprites) => `#version 300 es
precision highp float;
uniform sampler2D ${TEXTURES.join(", ")};
uniform vec2 refraction;
uniform float sharpness;
in vec2 at;
out vec4 pixel;

vec3 under(vec3 below, vec4 above) {
  return below * (1.0 - above.a) + above.rgb;
}

vec3 shadePool(vec4 body) {
  vec4 gloss = textureLod(sheen, at, 0.0);
  vec3 behind = textureLod(backdrop, at + (gloss.xy - 0.5) * refraction, 0.0).rgb;
  vec3 through = behind * vec3(${TINT}) / (1.0 + behind.g * float(${GLARE}));
  vec3 water = body.rgb + (through - body.rgb * float(${CLEARNESS})) * gloss.a;
  float rim = clamp(1.0 - (body.a - 0.5) / float(${RIM_DEPTH}), 0.0, 1.0);
  return mix(water, vec3(${FOAM}), min(gloss.b + rim * rim * min(gloss.a * float(${RIM_GAIN}), float(${RIM})), 1.0));
}

void main() {
  vec4 front = textureLod(foreground, at, 0.0);
  vec3 seen = vec3(0.0);
  // Without a GPU, each lookup that a branch saves is felt.
  if (front.a < 1.0) {
    seen = textureLod(backdrop, at, 0.0).rgb;
#if ${Number(hasPool)}
    vec4 body = textureLod(colour, at, 0.0);
    float cover = min(0.5 + (body.a - 0.5) * sharpness, 1.0);
    if (cover > 0.0) seen = mix(seen, shadePool(body), cover);
#endif
  }
  seen = under(seen, front);
#if ${Number(hasSprites)}
  seen = under(seen, texelFetch(sprites, ivec2(at * vec2(textureSize(sprites, 0))), 0));
#endif
  pixel = vec4(seen, 1.0);
}`;

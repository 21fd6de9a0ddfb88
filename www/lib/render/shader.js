// The one full-screen pass of the WebGL renderer. `canvas2d.js` does the same per pixel.

import { CLEARNESS, FOAM, GLARE, GLOW, RIM, RIM_DEPTH, RIM_GAIN, SEE_THROUGH, TINT } from "./look.js";

/** The samplers, in the order of their texture units. */
export const TEXTURES = /** @type {const} */ (["backdrop", "foreground", "colour", "effects", "sprites"]);

export const VERTEX = `#version 300 es
out vec2 at;
void main() {
  at = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0);
}`;

/**
 * Each mix of images has a shader of its own, which samples only those.
 * @param {boolean} hasLiquid
 * @param {boolean} hasSprites
 * @param {boolean} isSeeThrough Whether there is no backdrop.
 */
export const fragment = (hasLiquid, hasSprites, isSeeThrough) => `#version 300 es
precision highp float;
uniform sampler2D ${TEXTURES.join(", ")};
uniform vec2 refraction;
uniform float sharpness;
in vec2 at;
out vec4 pixel;

vec4 under(vec4 below, vec4 above) {
  return below * (1.0 - above.a) + above;
}

vec4 shadeLiquid(vec4 body) {
  vec4 effect = textureLod(effects, at, 0.0);
#if ${Number(isSeeThrough)}
  vec3 through = vec3(${GLOW});
  float opacity = 1.0 - effect.a * float(${SEE_THROUGH});
#else
  vec3 behind = textureLod(backdrop, at + (effect.xy - 0.5) * refraction, 0.0).rgb;
  vec3 through = behind * vec3(${TINT}) / (1.0 + behind.g * float(${GLARE}));
  float opacity = 1.0;
#endif
  vec4 water = vec4(min(body.rgb + (through - body.rgb * float(${CLEARNESS})) * effect.a, 1.0), 1.0) * opacity;
  float rim = clamp(1.0 - (body.a - 0.5) / float(${RIM_DEPTH}), 0.0, 1.0);
  return mix(water, vec4(${FOAM}, 1.0), min(effect.b + rim * rim * min(effect.a * float(${RIM_GAIN}), float(${RIM})), 1.0));
}

void main() {
  vec4 front = textureLod(foreground, at, 0.0);
  vec4 seen = vec4(0.0);
  // Without a GPU, each lookup that a branch saves is felt.
  if (front.a < 1.0) {
#if ${Number(!isSeeThrough)}
    seen = textureLod(backdrop, at, 0.0);
#endif
#if ${Number(hasLiquid)}
    vec4 body = textureLod(colour, at, 0.0);
    float cover = min(0.5 + (body.a - 0.5) * sharpness, 1.0);
    if (cover > 0.0) seen = mix(seen, shadeLiquid(body), cover);
#endif
  }
  seen = under(seen, front);
#if ${Number(hasSprites)}
  seen = under(seen, texelFetch(sprites, ivec2(at * vec2(textureSize(sprites, 0))), 0));
#endif
  pixel = seen;
}`;

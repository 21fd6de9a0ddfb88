// The liquid of the cheap tier, from the images of `texel-lighting.js`. `canvas2d.js` does the same without WebGL.

import { CLEARNESS, FOAM, HAZE, LEVEL_SLOPE, RIM, RIM_DEPTH, RIM_GAIN, SEE_THROUGH } from "../optics.js";
import { constant } from "./glsl.js";

export const CHEAP_LIQUID = `
uniform vec2 refraction;
uniform float pixelsPerTexel, exposure;

vec4 shade(vec4 body) {
#if FLAT
  return vec4(body.rgb, 1.0);
#else
  vec4 effect = textureLod(effects, inField, 0.0);
#if SEE_THROUGH
  vec4 liquid = vec4(body.rgb, 1.0) * (1.0 - effect.a * ${constant(SEE_THROUGH)});
#else
  vec3 behind = textureLod(backdrop, inLayer + (effect.xy - 0.5) * refraction, 0.0).rgb;
  vec3 through = behind * (body.rgb + ${constant(HAZE)}) * exposure - body.rgb * ${constant(CLEARNESS)};
  vec4 liquid = vec4(min(body.rgb + through * effect.a, 1.0), 1.0);
#endif
  float rim = clamp(1.0 - (body.a - 0.5) / ${constant(RIM_DEPTH)}, 0.0, 1.0);
  float white = effect.b + rim * rim * min(effect.a * ${constant(RIM_GAIN)}, ${constant(RIM)});
  return mix(liquid, vec4(${constant(FOAM)}, 1.0), min(white, 1.0));
#endif
}

vec4 withLiquid(vec4 seen) {
  vec4 body = textureLod(colours, inField, 0.0);
  float cover = min(0.5 + (body.a - 0.5) * pixelsPerTexel / ${constant(LEVEL_SLOPE)}, 1.0);
  if (cover > 0.0) seen = mix(seen, shade(body), cover);
  return seen;
}`;

// The liquid of the cheap tier, from the images of `texel-lighting.js`. `canvas2d.js` does the same without WebGL.

import { FOAM, INK, LEVEL_SLOPE, RIM, RIM_DEPTH, RIM_GAIN } from "../optics.js";
import { constant } from "./glsl.js";

export const CHEAP_LIQUID = `
vec4 shade(vec4 body) {
#if FLAT
  return vec4(body.rgb, 1.0);
#else
  vec4 effect = textureLod(effects, inField, 0.0);
  vec3 behind = textureLod(backdrop, inLayer + (effect.xy - 0.5) * refraction, 0.0).rgb;
  vec4 liquid = mix(transmitted(body.rgb, behind, effect.a), vec4(${constant(FOAM)}, 1.0), effect.b);
  float rim = clamp(1.0 - (body.a - 0.5) * ${constant(1 / RIM_DEPTH)}, 0.0, 1.0);
  vec4 line = vec4(mix(${constant(FOAM)}, body.rgb * ${constant(INK)}, ink), 1.0);
  return mix(liquid, line, rim * rim * min(effect.a * ${constant(RIM_GAIN)}, ${constant(RIM)}));
#endif
}

vec4 withLiquid(vec4 seen) {
  vec4 body = textureLod(colours, inField, 0.0);
  return mix(seen, shade(body), clamp(0.5 + (body.a - 0.5) * pixelsPerTexel * ${constant(1 / LEVEL_SLOPE)}, 0.0, 1.0));
}`;

// Turns the image of `../packed-fields.js` into the textures that the best tier samples, without leaving the GPU.

import { FULL_SCALE, MAX_LEVEL, PIXELS_PER_TEXEL } from "../packed-fields.js";
import { constant, HEADER } from "./glsl.js";

/** One triangle that covers the target. */
export const WHOLE_TARGET = `#version 300 es
void main() {
  gl_Position = vec4(4.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0, 0.0, 1.0);
}`;

export const UNPACK_FIELDS = `${HEADER}
uniform float columns;
layout(location = 0) out vec4 shape;
layout(location = 1) out vec4 colour;
layout(location = 2) out vec4 effect;

vec2 pairIn(vec3 channels) {
  ivec3 bytes = ivec3(255.0 * channels + 0.5);
  return vec2(bytes.r | (bytes.g & 15) << 8, bytes.g >> 4 | bytes.b << 4) / ${constant(FULL_SCALE)};
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  int first = ${PIXELS_PER_TEXEL} * (texel.y * int(columns) + texel.x), width = textureSize(packedFields, 0).x;
  vec3 pixels[${PIXELS_PER_TEXEL}];
  for (int each = 0; each < ${PIXELS_PER_TEXEL}; each++) {
    pixels[each] = texelFetch(packedFields, ivec2(first % width + each, first / width), 0).rgb;
  }
  shape = vec4(pairIn(pixels[0]) * vec2(${constant(MAX_LEVEL)}, 1.0), pairIn(pixels[1]));
  colour = vec4(pixels[2], pixels[4].r);
  effect = vec4(pixels[3], pixels[4].g);
}`;

// The image of `../bubbles.js`, for fields that never reach the CPU. A flood fill does not suit a GPU, so each texel of
// enclosed air casts rays instead. In a convex bubble they find the same area and the same perimeter from anywhere.

import * as bubbles from "../bubbles.js";
import { constant, HEADER } from "./glsl.js";

const { OPEN, ENCLOSED, LEAST_WETTED, WETTED, THIN_WALL, THICK_WALL, BUBBLE_AREA, CHAMBER_AREA } = bubbles;
const { MOST_NEAR, MIDDLE_OPACITY, RIM_OPACITY, RIM_PALLOR, SHEER_OPACITY, LIGHT, SPAN } = bubbles;

/** With fewer, a small opening would show as spokes. */
const RAYS = 24;

/** Each step along a ray is longer by this factor, so a large bubble costs little more than a small one. */
const GROWTH = 1.18;

export const FIND_BUBBLES = `${HEADER}
uniform float reach, ink;
out vec4 film;

vec4 shapeAt(ivec2 texel) {
  return texelFetch(shapes, clamp(texel, ivec2(0), textureSize(shapes, 0) - 1), 0);
}

// Of one channel, to the right and downward, across twice the span.
vec2 riseAt(ivec2 texel, int channel, int span) {
  ivec2 right = ivec2(span, 0), down = ivec2(0, span);
  return vec2((shapeAt(texel + right) - shapeAt(texel - right))[channel], (shapeAt(texel + down) - shapeAt(texel - down))[channel]);
}

// The area of the air around a texel in square reaches, and the share of its perimeter that is liquid. The air has no
// colour, so it takes that of the liquid around, most from the nearest.
vec2 survey(ivec2 texel, out vec3 colour) {
  vec4 sum = vec4(0.0, 0.0, 0.0, 1e-6);
  float longest = 2.0 * sqrt(${constant(CHAMBER_AREA)} / 3.1416) * reach, squares = 0.0, perimeter = 0.0, wet = 0.0;
  for (int ray = 0; ray < ${RAYS}; ray++) {
    float angle = 6.2832 * float(ray) / ${constant(RAYS)}, travelled = 0.0;
    vec2 way = vec2(cos(angle), sin(angle));
    vec4 shape;
    ivec2 end;
    do {
      travelled = max(travelled + 1.0, travelled * ${constant(GROWTH)});
      end = clamp(texel + ivec2(round(travelled * way)), ivec2(0), textureSize(shapes, 0) - 1);
      shape = shapeAt(end);
    } while (shape.x < 0.5 && shape.z > ${constant(OPEN)} && travelled < longest);
    squares += travelled * travelled;
    perimeter += travelled;
    wet += travelled * step(0.5, shape.x) * smoothstep(${constant(THIN_WALL)}, ${constant(THICK_WALL)}, shape.z);
    sum += vec4(texelFetch(colours, end, 0).rgb, 1.0) * step(0.5, shape.x) / travelled;
  }
  colour = sum.rgb / sum.a;
  return vec2(3.1416 * squares / (${constant(RAYS)} * reach * reach), wet / perimeter);
}

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy), air = texel;
  // The film reaches under the liquid, whose edge is sharper than a texel.
  for (int side = 0; side < 4; side++) {
    ivec2 other = texel + ivec2(side & 1, 1 - (side & 1)) * ((side & 2) - 1);
    if (shapeAt(air).x >= 0.5 && shapeAt(other).x < 0.5) air = other;
  }
  vec4 shape = shapeAt(air);
  float enclosure = shape.z - reach / ${constant(2 * SPAN)} * length(riseAt(air, 2, ${SPAN}));
  film = vec4(0.0);
  if (shape.x >= 0.5 || shape.y > ${constant(MOST_NEAR)} || enclosure <= ${constant(OPEN)}) return;

  vec3 colour;
  vec2 found = survey(air, colour);
  float strength = fade(${constant(BUBBLE_AREA)}, ${constant(CHAMBER_AREA)}, found.x) * smoothstep(${constant(LEAST_WETTED)}, ${constant(WETTED)}, found.y);
  float amount = strength * max(smoothstep(${constant(OPEN)}, ${constant(ENCLOSED)}, enclosure), smoothstep(${constant(WETTED)}, 1.0, found.y));
  float near = shapeAt(texel).y, rim = min(2.0 * near, 1.0);
  vec2 rise = riseAt(texel, 1, 1);
  float facing = dot(${constant(LIGHT)}, rise) / (length(rise) + 1e-3);
  float highlight = amount * (smoothstep(0.05, 0.11, near) - smoothstep(0.26, 0.4, near)) * smoothstep(0.72, 0.92, facing);
  float opacity = amount * mix(mix(${constant(MIDDLE_OPACITY)}, ${constant(SHEER_OPACITY)}, ink), ${constant(RIM_OPACITY)}, rim);
  vec3 pale = mix(sqrt(colour), vec3(1.0), ${constant(RIM_PALLOR)} * rim);
  film = mix(vec4(pale, 1.0) * opacity, vec4(1.0), highlight);
}`;

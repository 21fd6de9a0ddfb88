// What is drawn over the liquid: dots as points, and sprites as quads. Places are in pixels, from the top.

import { HEADER } from "./glsl.js";

const PLACING = `#version 300 es
uniform vec2 canvasSize;
uniform vec4 layerMap;
vec4 placed(vec2 place) {
  return vec4((2.0 * place / canvasSize - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}`;

/** How much of a pixel the ground and the static bodies leave free. */
const UNCOVERED = `
uniform highp vec2 canvasSize;
uniform highp vec4 layerMap;
float uncovered() {
  vec2 at = vec2(gl_FragCoord.x, canvasSize.y - gl_FragCoord.y) / canvasSize;
  return 1.0 - textureLod(foreground, at * layerMap.xy + layerMap.zw, 0.0).a;
}`;

/** As `Dot` is laid out in `src/raster/dots.rs`. */
export const DOT_VERTEX = `${PLACING}
layout(location = 0) in vec4 centerAndTrail;
layout(location = 1) in vec2 radiusAndKind;
layout(location = 2) in vec4 colour;
flat out vec4 segment, own;
flat out vec2 manner;
void main() {
  segment = centerAndTrail + vec4(0.5, 0.5, 0.0, 0.0);
  manner = radiusAndKind;
  own = colour;
  // Some GPUs drop a point whose centre is off the canvas. Moved to the edge, it still covers all that is in view.
  gl_Position = placed(clamp(segment.xy, vec2(0.5), canvasSize - 0.5));
  gl_PointSize = 2.0 * (max(abs(segment.z), abs(segment.w)) + manner.x) + 1.0;
}`;

/** @param {boolean} isLit */
export const dotFragment = (isLit) => `${HEADER}
${UNCOVERED}
flat in vec4 segment, own;
flat in vec2 manner;
uniform float ink;
out vec4 pixel;
const float GRAIN = 1.0, DROPLET = 2.0, BUBBLE = 3.0, BEAD = 4.0;
void main() {
  float radius = manner.x, kind = manner.y;
  vec2 apart = vec2(gl_FragCoord.x, canvasSize.y - gl_FragCoord.y) - segment.xy;
  float along = clamp(dot(apart, segment.zw) / (dot(segment.zw, segment.zw) + 1e-6), -1.0, 1.0);
  apart -= along * segment.zw;
  // It tapers toward its tail.
  radius -= (1.0 - along) * min(0.3 * length(segment.zw), 0.35 * radius);
  float cover = clamp(radius + 0.5 - length(apart), 0.0, 1.0) * own.a;
  vec3 colour = own.rgb;
  // A point of the disc, from its centre, and how near that is to where the light is mirrored.
  vec2 way = apart / radius;
  float glint = fade(0.45 - max(0.2, 1.0 / radius), 0.45, distance(way, vec2(-0.25, -0.42)));
  if (kind == BUBBLE) cover *= max(0.12 + 0.88 * smoothstep(0.7 - 1.0 / radius, 0.95, length(way)), glint);
#if ${Number(isLit)}
  float facing = -dot(way, vec2(0.4, 0.92));
  if (kind == GRAIN) {
    // Five sides, turned by the chance that is in its shade.
    float turn = atan(way.y, way.x + 1e-6) + 90.0 * own.g + 53.0 * own.r;
    float side = 1.2566 * (floor(turn / 1.2566) + 0.5) - turn, outward = length(way) * cos(side);
    cover = clamp((0.9 - outward) * radius + 0.5, 0.0, 1.0);
    colour *= 1.02 + 0.17 * facing - 0.16 * outward * outward;
  }
  if (kind == DROPLET) colour = mix(colour * mix(vec3(1.12), colour, dot(way, way) * (0.2 + 0.5 * ink - 0.3 * facing)), vec3(1.0), 0.85 * glint);
  if (kind == BEAD) colour = mix(colour * (1.0 + 0.3 * facing - 0.15 * dot(way, way)), vec3(1.0), 0.6 * glint);
#endif
  pixel = vec4(min(colour, 1.0), 1.0) * cover * uncovered();
}`;

export const SPRITE_VERTEX = `${PLACING}
layout(location = 0) in vec4 corner;
out vec2 inSprite;
void main() {
  inSprite = corner.zw;
  gl_Position = placed(corner.xy);
}`;

/** @param {boolean} isBehind Whether the ground hides it. */
export const spriteFragment = (isBehind) => `${HEADER}
${UNCOVERED}
in vec2 inSprite;
out vec4 pixel;
void main() {
  pixel = textureLod(sprite, inSprite, 0.0)${isBehind ? " * uncovered()" : ""};
}`;

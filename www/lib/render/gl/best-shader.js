// The liquid of the best tier, lit for each pixel from the fields of `src/raster/liquid_fields.rs`.

import { FOAM, INK, LEAN, LUMA, RELIEF, SHAFTS } from "../optics.js";
import { constant } from "./glsl.js";

/** The shapes, through a cubic B-spline, with their slopes to the right and downward, for each texel. */
const SHAPE = `
struct Shape { vec4 value, right, down; };

vec4 splineWeights(float t) {
  float s = 1.0 - t;
  return vec4(s * s * s, 4.0 + t * t * (3.0 * t - 6.0), 4.0 + s * s * (3.0 * s - 6.0), t * t * t) / 6.0;
}

vec4 splineSlopes(float t) {
  float s = 1.0 - t;
  return vec4(-s * s, t * (3.0 * t - 4.0), s * (4.0 - 3.0 * s), t * t) / 2.0;
}

Shape shapeAt(vec2 place) {
  ivec2 first = ivec2(floor(place)) - 1, last = textureSize(shapes, 0) - 1;
  vec2 past = fract(place);
  vec4 across = splineWeights(past.x), slopes = splineSlopes(past.x);
  mat4 values, rights;
  for (int row = 0; row < 4; row++) {
    mat4 texels;
    for (int column = 0; column < 4; column++) {
      texels[column] = texelFetch(shapes, clamp(first + ivec2(column, row), ivec2(0), last), 0);
    }
    values[row] = texels * across;
    rights[row] = texels * slopes;
  }
  vec4 along = splineWeights(past.y);
  return Shape(values * along, rights * along, values * splineSlopes(past.y));
}`;

/**
 * A coherence-enhancing shock filter (Weickert, 2003). Colour is smoothed along a swirl, which hides the particles, and
 * where one colour runs into another, each takes its own side.
 */
const COLOUR = `
vec4 tap(vec2 offset) {
  return textureLod(colours, inField + offset / vec2(textureSize(colours, 0)), 0.0);
}

vec4 stroke(vec2 offset, vec2 along) {
  vec4 inner = tap(offset - 0.8 * along) + tap(offset + 0.8 * along);
  return 0.26 * tap(offset) + 0.23 * inner + 0.14 * (tap(offset - 1.8 * along) + tap(offset + 1.8 * along));
}

vec4 colourHere() {
  // The structure tensor, summed over four places around this one.
  vec4 middle = tap(vec2(0.0));
  vec3 tensor = vec3(0.0);
  for (int each = 0; each < 4; each++) {
    vec2 corner = 1.3 * (2.0 * vec2(each & 1, each >> 1) - 1.0);
    vec3 diagonal = (tap(corner) - middle).rgb, skew = (tap(vec2(corner.x, 0.0)) - tap(vec2(0.0, corner.y))).rgb;
    vec3 x = (diagonal + skew) * sign(corner.x), y = (diagonal - skew) * sign(corner.y);
    tensor += vec3(dot(x, x), dot(y, y), dot(x, y));
  }
  if (tensor.x + tensor.y < 1e-3) return middle;
  float angle = 0.5 * atan(2.0 * tensor.z, tensor.x - tensor.y + 1e-9);
  vec2 across = vec2(cos(angle), sin(angle)), along = vec2(-across.y, across.x);
  vec4 own = stroke(vec2(0.0), along), from = stroke(-1.2 * across, along), change = stroke(1.2 * across, along) - from;
  float contrast = dot(change.rgb, change.rgb), share = dot(own.rgb - from.rgb, change.rgb) / (contrast + 1e-4);
  float soft = clamp(0.5 / pixelsPerTexel, 0.05, 0.5), sharp = smoothstep(0.5 - soft, 0.5 + soft, share);
  return clamp(own + change * (sharp - clamp(share, 0.0, 1.0)) * smoothstep(0.02, 0.25, contrast), 0.0, 1.0);
}`;

const PATTERNS = `
vec2 hash(vec2 cell) {
  uvec2 bits = uvec2(ivec2(cell)) * uvec2(1597334673u, 3812015801u);
  return vec2((bits.x ^ bits.y) * uvec2(1597334673u, 3812015801u)) / 4294967296.0;
}

// Worley noise: the distances to the nearest two of a lattice's points, which circle as the phase goes on.
vec2 worley(vec2 place, float phase) {
  vec2 cell = floor(place), nearest = vec2(8.0);
  for (int each = 0; each < 9; each++) {
    vec2 other = cell + vec2(each % 3, each / 3) - 1.0;
    float apart = distance(place, other + 0.5 + 0.38 * sin(6.283 * hash(other) + phase));
    nearest = vec2(min(nearest.x, apart), clamp(apart, nearest.x, nearest.y));
  }
  return nearest;
}

// The web of light that ripples focus.
float caustics(vec2 place) {
  place += 0.007 * sin(place.yx * vec2(97.0, 71.0) + time * vec2(1.3, -1.1));
  place += 0.002 * sin(place.yx * vec2(260.0, 230.0) - time * vec2(1.9, -2.3));
  vec2 cells = worley(place * vec2(24.0, 46.0), 0.9 * time);
  // Brightest where three cells meet, and in patches that drift.
  float patches = 0.6 + 0.4 * sin(23.0 * place.x + 0.6 * time) * sin(31.0 * place.y - 0.4 * time);
  return 1.9 * patches * cells.x * cells.x * (exp(-14.0 * (cells.y - cells.x)) + 0.4 * exp(-4.0 * (cells.y - cells.x)));
}

float shafts(vec2 place) {
  float across = place.x + ${constant(LEAN)} * place.y;
  float sum = 0.5 ${SHAFTS.map(([weight, crests, speed]) => `+ ${constant(weight)} * sin(dot(${constant([crests, speed])}, vec2(across, time)))`).join(" ")};
  return sum * sum * sum;
}

// Lace where there is a little foam, and froth where there is much. Two copies drift with the flow and take turns.
float froth(vec2 place, vec2 flow, float amount) {
  float lace = 0.0;
  for (int copy = 0; copy < 2; copy++) {
    float beat = 2.5 * time + 0.5 * float(copy), age = fract(beat) - 0.5;
    vec2 cells = worley((place - 0.11 * age * flow) * 190.0 + 17.0 * mod(floor(beat), 8.0) + 5.5 * float(copy), 0.0);
    // The walls between round bubbles, which thicken with the amount.
    float wall = max(cells.x - 0.72 + 0.5 * amount, 0.2 * amount - (cells.y - cells.x));
    lace += smoothstep(0.0, 1.0, 1.0 - 2.0 * abs(age)) * smoothstep(-0.03, 0.1, wall);
  }
  return amount * 0.34 + 0.52 * lace * smoothstep(0.03, 0.45, amount);
}`;

export const BEST_LIQUID = `
const vec2 LIGHT = vec2(0.4, 0.92);
uniform float texelsPerUnit, time;
uniform vec3 water[3];
// From the view to the world, in units.
uniform vec4 worldMap;
${SHAPE}
${COLOUR}
${PATTERNS}

// How far a swirl of colour faces the light, if the lighter colour is taken to stand higher.
float emboss() {
  vec3 rise = vec3(0.0);
  for (float reach = 0.7; reach < 3.0; reach += 1.0) rise += (tap(reach * LIGHT) - tap(-reach * LIGHT)).rgb;
  return dot(rise, ${constant(LUMA)}) / 3.0;
}

vec3 byDepth(vec3 deep, vec3 middle, vec3 shallow, float clearness) {
  // A quadratic through all three, which has no crease.
  return max(mix(deep, shallow, clearness) + (4.0 * middle - 2.0 * (deep + shallow)) * clearness * (1.0 - clearness), 0.0);
}

// The depth is in texels under the surface. Directions are to the right and downward.
vec4 shade(Shape shape, float depth, vec4 own) {
  vec2 place = at * worldMap.xy + worldMap.zw;
  vec4 effect = textureLod(effects, inField, 0.0);
  vec2 flow = 2.0 * effect.xy - 1.0;
  float near = shape.value.y, far = shape.value.z, daylight = shape.value.w;
  float watery = own.a, gloss = max(2.0 * effect.a - 1.0, 0.0), grain = max(1.0 - 2.0 * effect.a, 0.0);

  // The liquid is lit as a slab whose edge is rounded off.
  vec2 inward = normalize(vec2(shape.right.x, shape.down.x) + 1e-6);
  vec2 slope = 4.6 * vec2(shape.right.y, shape.down.y) + 1.3 * inward * exp(-2.2 * depth);
  vec2 lens = 0.7 * max(0.03 * texelsPerUnit, 3.4) * vec2(shape.right.z, shape.down.z);
  vec3 normal = normalize(vec3(-slope - 1.2 * gloss * lens, 1.0));
  float facing = dot(-normal.xy, LIGHT);

  float clearness = clamp(0.5 * daylight + 0.95 * (1.0 - far) + 0.2 * (1.0 - near), 0.0, 1.0);
  vec3 pale = mix(own.rgb, sqrt(own.rgb), 0.45 - 0.2 * gloss);
  vec3 dyed = byDepth(own.rgb * (0.42 + 0.52 * own.rgb), own.rgb * (0.88 + 0.14 * own.rgb), pale, clearness);
  vec3 body = mix(dyed, byDepth(water[0], water[1], water[2], clearness), watery);
  vec2 bend = 0.1 * slope + lens + 0.25 * flow;
  float rays = shafts(place) * (0.26 + 0.26 * watery) + (0.2 + 0.22 * watery) * daylight * caustics(place + 0.03 * bend * vec2(1.0, -1.0));
  // Light that has passed through a thick liquid gathers on its far side.
  float glow = gloss * (0.75 * fade(-0.6, -0.05, facing) * smoothstep(0.1, 1.2, depth) + 0.2 * daylight);
  body += (rays * daylight * far * (1.0 - gloss) + glow) * (pale + 0.25 * watery);
#if MIXED
  body *= 1.0 + ${constant(RELIEF)} * emboss();
#endif
  body = mix(body, own.rgb * (0.5 + 0.2 * clearness + 0.2 * facing), grain);

  float clear = (0.3 + 0.7 * clearness) * (0.7 + 0.3 * watery) * (1.0 - 0.45 * gloss) * (1.0 - grain);
  // Blue is bent a little more than red.
  bend *= refraction;
  vec3 behind = vec3(
    textureLod(backdrop, inLayer + 0.94 * bend, 0.0).r,
    textureLod(backdrop, inLayer + bend, 0.0).g,
    textureLod(backdrop, inLayer + 1.06 * bend, 0.0).b);
  vec4 liquid = transmitted(body, behind, clear);
  float foam = effect.z > 0.02 ? froth(place, flow * vec2(1.0, -1.0), effect.z) : 0.0;
  liquid = mix(liquid, vec4(mix(${constant(FOAM)}, pale, clamp(0.08 - 0.45 * facing + 0.2 * ink, 0.0, 1.0)), 1.0), foam);

  // Under the line along the surface, the rounded edge mirrors the depths. Higher up on it there is a glint.
  float edge = max(0.2, 1.1 / pixelsPerTexel), upward = dot(inward, vec2(0.25, 0.97));
  float mirror = exp(-1.5 * depth) * (0.3 + 0.7 * fade(-0.3, 0.8, upward - gloss));
  liquid.rgb *= mix(vec3(1.0), 0.25 + 0.6 * body, mirror * (0.75 - 0.3 * foam) * (1.0 - grain));
  float highlight = max(dot(normal, normalize(vec3(-0.3, -0.62, 0.72))), 0.0);
  float glint = (0.55 + 0.35 * gloss) * smoothstep(0.965, 0.985, highlight) + 0.14 * pow(highlight, 9.0) * length(normal.xy);
  liquid = mix(liquid, vec4(1.0), glint * (1.0 - grain));
  float line = fade(0.6 * edge, 1.5 * edge, depth) * (1.0 - 0.8 * gloss) * (1.0 - grain);
  vec4 colour = vec4(mix(${constant(FOAM)}, body * ${constant(INK)}, ink), 1.0);
  return mix(liquid, colour, line * mix(0.3 + 0.6 * smoothstep(-0.3, 0.8, upward), 0.7, ink));
}

vec4 withLiquid(vec4 seen) {
  if (textureLod(shapes, inField, 0.0).x < 0.25) return seen;
  vec2 size = vec2(textureSize(shapes, 0));
  Shape shape = shapeAt(inField * size - 0.5);
  float above = shape.value.x - 0.5, steepness = length(vec2(shape.right.x, shape.down.x));
  float cover = clamp(0.5 + pixelsPerTexel * above / max(steepness, 0.02), 0.0, 1.0);
  if (cover == 0.0) return seen;
#if MIXED
  vec4 own = colourHere();
#else
  vec4 own = tap(vec2(0.0));
#endif
#if FLAT
  return mix(seen, vec4(own.rgb, 1.0), cover);
#else
  return mix(seen, shade(shape, max(above, 0.0) / clamp(steepness, 0.12, 0.4), own), cover);
#endif
}`;

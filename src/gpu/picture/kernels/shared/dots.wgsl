// Draws a particle as a disc along a segment, as `raster/dots.rs` and `www/lib/render/gl/mark-shaders.js` do.
//
// Alpha is a pixel's high byte, so the most opaque dot takes it. Blending would flicker, since the particles' order
// changes at every sort.

// RGBA, premultiplied.
var<storage, read_write> dots: array<atomic<u32>>;

const PLAIN = 0u;
const DROPLET = 1u;
const BUBBLE = 2u;

// The `exposure` is in seconds, and the radius in spacings.
fn draw_dot(kind: u32, particle: Particle, exposure: f32, spacings: f32, colour: vec4f) {
    let center = place_of(shot.pixels, particle);
    let radius = clamp(spacings * world.spacing * shot.pixels.per_metre, LEAST_RADIUS, MOST_REACH);
    let longest = min(MOST_TRAIL * radius, MOST_REACH - radius);
    let half_trail = clamp_length(in_image(shot.pixels, particle.velocity * exposure / 2.0), longest);
    let extent = abs(half_trail) + radius + 0.5;
    let size = vec2f(shot.pixels.size);
    let first = vec2i(clamp(ceil(center - extent), vec2(0.0), size));
    let end = vec2i(clamp(ceil(center + extent), vec2(0.0), size));
    for (var row = first.y; row < end.y; row++) {
        for (var column = first.x; column < end.x; column++) {
            let seen = shade_dot(kind, vec2f(vec2(column, row)) - center, half_trail, radius, colour);
            if seen.a > 0.0 {
                atomicMax(&dots[row * shot.dots_stride + column], pack4x8unorm(seen));
            }
        }
    }
}

fn shade_dot(kind: u32, from_center: vec2f, half_trail: vec2f, full_radius: f32, own: vec4f) -> vec4f {
    let along = clamp(dot(from_center, half_trail) / (dot(half_trail, half_trail) + 1e-6), -1.0, 1.0);
    let apart = from_center - along * half_trail;
    // It tapers toward its tail.
    let radius = full_radius - (1.0 - along) * min(0.3 * length(half_trail), 0.35 * full_radius);
    var cover = saturate(radius + 0.5 - length(apart)) * own.a;
    var colour = own.rgb;
    if kind != PLAIN {
        let way = apart / radius;
        let glint = 1.0 - smoothstep(0.45 - max(0.2, 1.0 / radius), 0.45, distance(way, vec2(-0.25, -0.42)));
        if kind == BUBBLE {
            cover *= max(0.12 + 0.88 * smoothstep(0.7 - 1.0 / radius, 0.95, length(way)), glint);
        } else if shot.is_best != 0u {
            let rim = dot(way, way) * (0.2 + 0.5 * shot.ink + 0.3 * dot(way, vec2(0.4, 0.92)));
            colour = mix(colour * mix(vec3(1.12), colour, rim), vec3(1.0), 0.85 * glint);
        }
    }
    return vec4(saturate(colour), 1.0) * cover;
}

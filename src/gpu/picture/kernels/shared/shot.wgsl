// What every kernel of the picture is told. `uniform.rs` explains each field.
//
// As in `src/raster`, images run from the top down, and the middles of their texels lie on whole numbers.

struct Finish {
    tint: vec4f,
    weights: vec4f,
}

struct Style {
    finish: Finish,
    foaminess: f32,
    @size(12) is_uncoloured: u32,
}

struct Projection {
    anchor: vec2f,
    size: vec2i,
    @size(16) per_metre: f32,
}

struct Shot {
    texels: Projection,
    pixels: Projection,
    lag: f32,
    elapsed: f32,
    per_speed: f32,
    area: f32,
    far_reach: f32,
    absorption: f32,
    view: u32,
    is_best: u32,
    range: f32,
    pascals_per_unit: f32,
    sample_stride: i32,
    ink: f32,
    materials: u32,
    has_dye: u32,
    ray_count: i32,
    dots_stride: i32,
    blur: vec4f,
    dye_blur: vec4f,
    ramp: array<vec4f, 5>,
    styles: array<Style, MATERIALS>,
}

var<uniform> shot: Shot;

fn in_image(image: Projection, vector: vec2f) -> vec2f {
    return vector * vec2(image.per_metre, -image.per_metre);
}

// Where a particle was at the moment that is shown.
fn place_of(image: Projection, particle: Particle) -> vec2f {
    return in_image(image, particle.position - image.anchor - particle.velocity * shot.lag);
}

// In the world.
fn point_of(texel: vec2f) -> vec2f {
    return shot.texels.anchor + vec2(texel.x, -texel.y) / shot.texels.per_metre;
}

fn has_texel(texel: vec2i) -> bool {
    return all(texel >= vec2(0)) && all(texel < shot.texels.size);
}

// The nearest stands in for one that is beyond the image.
fn texel_index(texel: vec2i) -> u32 {
    let at = clamp(texel, vec2(0), shot.texels.size - 1);
    return u32(at.y * shot.texels.size.x + at.x);
}

// The four nodes around a place, from the first, and the weight of each at so far `past` that.
fn corner_of(first: vec2i, corner: i32) -> vec2i {
    return first + vec2(corner % 2, corner / 2);
}

fn bilinear_weight(past: vec2f, corner: i32) -> f32 {
    let weights = select(1.0 - past, past, corner_of(vec2(0), corner) == vec2(1));
    return weights.x * weights.y;
}

// As in `tint.rs`.
fn light_of(dye: vec4f, plain: vec4f) -> vec3f {
    let absorbed = dye.rgb + plain.rgb * (1.0 - dye.w);
    return (1.0 - absorbed * HAZE) / (absorbed + 1.0);
}

fn along_ramp(share: f32) -> vec3f {
    let along = clamp(4.0 * share, 0.0, 3.999);
    return mix(shot.ramp[u32(along)], shot.ramp[u32(along) + 1u], fract(along)).rgb;
}

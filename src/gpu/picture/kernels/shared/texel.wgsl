// What is known of each texel, and the image that the fields leave the device in.

struct Texel {
    // Over the open share.
    density: f32,
    open: f32,
    level: f32,
    near: f32,
}

var<storage, read_write> texels: array<Texel>;

// Opaque pixels, PIXELS_PER_TEXEL to a texel. `www/lib/render/packed-fields.js` has their layout.
var<storage, read_write> packed_fields: array<u32>;

// From 0 to 1 each.
fn store_pair(texel: vec2i, pixel: u32, pair: vec2f) {
    let bits = vec2u(saturate(pair) * 4095.0 + 0.5);
    packed_fields[PIXELS_PER_TEXEL * texel_index(texel) + pixel] = 0xff000000u | bits.x | (bits.y << 12u);
}

fn store_shape(texel: vec2i, shape: vec4f) {
    store_pair(texel, 0u, vec2(shape.x / MAX_LEVEL, shape.y));
    store_pair(texel, 1u, shape.zw);
}

fn store_colour(texel: vec2i, colour: vec4f, effects: vec4f, is_empty: bool) {
    let first = PIXELS_PER_TEXEL * texel_index(texel);
    packed_fields[first + 2u] = pack4x8unorm(vec4(colour.rgb, 1.0));
    packed_fields[first + 3u] = pack4x8unorm(vec4(effects.rgb, 1.0));
    packed_fields[first + 4u] = pack4x8unorm(vec4(colour.a, effects.a, f32(is_empty), 1.0));
}

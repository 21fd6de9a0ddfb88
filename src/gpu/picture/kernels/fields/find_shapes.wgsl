// Finds each texel's level, as `level` in `raster/liquid_fields.rs` does, and stores its shape.

var<storage, read> surroundings: array<vec4f>;
var<storage, read> covers: array<u32>;

@compute @workgroup_size(TILE, TILE)
fn find_shapes(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    if !has_texel(texel) {
        return;
    }
    let own = texels[texel_index(texel)];
    let around = surroundings[texel_index(texel)];
    let near = around.x / around.y;
    let thinness = saturate(1.0 - 2.2 * near);
    let measured = own.density * (1.0 + THIN_GAIN * thinness) + (0.5 - SURFACE) + saturate(4.0 * near - 3.0);
    let wall = saturate(2.0 * (1.0 - around.y));
    let meniscus = MENISCUS * wall * wall * (1.0 - thinness);
    let level = clamp(mix(near, measured, saturate(3.0 * own.open)) + meniscus, 0.0, MAX_LEVEL);
    texels[texel_index(texel)] = Texel(own.density, own.open, level, near);

    let ceiling = MAX_LEVEL * (1.0 - unpack2x16unorm(covers[cut_index(texel)]).x);
    store_shape(texel, vec4(min(level, ceiling), near, around.z / around.w, daylight_at(texel)));
}

// Cuts the bodies out of the open space, and the hidden ones out of the liquid. A workgroup takes one tile of one body.

struct BodyTile {
    outline: Outline,
    first: vec2i,
    padding: f32,
    is_hidden: u32,
}

var<storage, read> cover_tiles: array<BodyTile>;
var<storage, read_write> covers: array<atomic<u32>>;

@compute @workgroup_size(TILE, TILE)
fn cover_bodies(
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_id) thread: vec3u,
) {
    let tile = cover_tiles[group.y * groups.x + group.x];
    let texel = tile.first + vec2i(thread.xy);
    if !has_texel(texel) {
        return;
    }
    let distance = nearest_on_outline(tile.outline, point_of(vec2f(texel))).distance;
    atomicMax(&covers[cover_index(texel)], pack2x16unorm(vec2(1.0 - open_share(distance - tile.padding), 0.0)));
    if tile.is_hidden != 0u {
        let ceiling = 0.5 + (distance * shot.texels.per_metre + UNDERLAP) * LEVEL_SLOPE;
        atomicMax(&covers[cut_index(texel)], pack2x16unorm(vec2(1.0 - ceiling / MAX_LEVEL, 0.0)));
    }
}

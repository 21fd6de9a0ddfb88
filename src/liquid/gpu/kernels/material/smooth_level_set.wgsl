// One step of the diffusion that smooths the level set for surface tension, as in `material/tension.rs`.

// Its place among the steps, which write the two lanes of the plane in turn. The last writes the second.
var<uniform> argument: u32;
var<storage, read> grid: array<Cell>;
var<storage, read_write> level_sets: array<array<f32, 2>>;

@compute @workgroup_size(TILE, TILE)
fn smooth_level_set(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u) {
    if !is_live(vec2i(tile.xy)) {
        return;
    }
    let cell = vec2i(id.xy);
    let open = open_faces(cell);
    var laplacian = 0.0;
    for (var side = 0; side < 4; side++) {
        laplacian += open[side] * (level_at(neighbour(cell, side)) - level_at(cell));
    }
    level_sets[index_of(cell)][argument % 2u] = select(0.0, level_at(cell) + laplacian * SMOOTHING, is_active(vec2i(tile.xy)));
}

fn level_at(cell: vec2i) -> f32 {
    if argument == 0u {
        return saturate((abs(grid[index_of(cell)].fill) - HALF_FULL) * STEEPENING + 0.5);
    }
    return level_sets[index_of(cell)][1u - argument % 2u];
}

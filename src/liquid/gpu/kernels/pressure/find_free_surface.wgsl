// Works out each cell's fill fraction, as `pressure/free_surface.rs` does, and which cells separate from their walls.
//
// The CPU finds those after a solve, and solves again if many have changed. Here that would double what is queued. So
// the active set is found beforehand, by one projected Jacobi step from the last pressure.

var<storage, read> last_fills: array<f32>;
var<storage, read> solutions: array<f32>;
var<storage, read_write> grid: array<Cell>;

@compute @workgroup_size(TILE, TILE)
fn find_free_surface(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u) {
    let cell = vec2i(id.xy);
    if !is_active(vec2i(tile.xy)) || !has_active_faces(cell) {
        return;
    }
    let open = open_faces(cell);
    if total(open) > 0.0 {
        let fill = fill_fraction(cell, open);
        grid[index_of(cell)].fill = select(fill, -fill, fill > HALF_FULL && separates(cell, open));
    }
}

// The density and the volume fraction.
fn contents(cell: vec2i) -> vec2f {
    return vec2(grid[index_of(cell)].density, volume_fraction(cell));
}

fn fill_fraction(cell: vec2i, open: vec4f) -> f32 {
    let level_weights = 1.0 - (1.0 - OFF_LEVEL_WEIGHT) * substep.down * substep.down;
    let own = contents(cell);
    var around = own;
    var level = own * OFF_LEVEL_WEIGHT;
    var last_around = 0.0;
    for (var side = 0; side < 4; side++) {
        let near = contents(neighbour(cell, side)) * open[side];
        around += near;
        level += near * level_weights[side % 2];
        last_around += abs(last_fills[index_of(neighbour(cell, side))]) * open[side];
    }
    let crevice = vec2(last_around / max(total(open), 1e-3), 1.0) * CREVICE_VOLUME;
    around += crevice;
    level += crevice;
    return max(own.x + (1.0 - own.y) * level.x / level.y, min((around.x / around.y - PINHOLE_FILL) * 2.0, 1.0));
}

fn separates(cell: vec2i, open: vec4f) -> bool {
    let body_outflow = grid[index_of(cell)].coefficient.x;
    let is_at_solid = any(open < vec4(BOUNDARY_FACE_FRACTION)) || body_outflow != 0.0;
    if !is_at_solid || excess_density(cell) > OVERFULL || compression_at(cell) > 0.0 {
        return false;
    }
    var pushes: vec4f;
    for (var side = 0; side < 4; side++) {
        pushes = with_side(pushes, side, solutions[slot_of(0u, neighbour(cell, side))]);
    }
    // What would flow in if its own pressure were zero.
    let inflow = dot(open, inward_velocities(cell) + pushes / material_at(cell).relative_density) - body_outflow;
    let was_separated = last_fills[index_of(cell)] < 0.0;
    return inflow < substep.separation_threshold * select(-total(open), 1.0, was_separated);
}

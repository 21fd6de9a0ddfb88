// Gives each face its coefficient, by the ghost fluid method, and each liquid cell the pressure that its solve starts
// from. It follows `pressure/free_surface.rs` and `pressure/fresh_cells.rs`.

var<storage, read> solutions: array<f32>;
var<storage, read_write> grid: array<Cell>;
var<storage, read_write> last_fills: array<f32>;
// The warm start is the first direction of the search.
var<storage, read_write> preconditioned: array<f32>;

@compute @workgroup_size(TILE, TILE)
fn classify_cells(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u) {
    if !is_live(vec2i(tile.xy)) {
        return;
    }
    let cell = vec2i(id.xy);
    grid[index_of(cell)].coefficient = vec2(face_coefficient(0, cell), face_coefficient(1, cell));
    preconditioned[slot_of(0u, cell)] = select(0.0, warm_pressure(cell), is_liquid(cell));
    last_fills[index_of(cell)] = grid[index_of(cell)].fill;
}

fn face_coefficient(axis: i32, cell: vec2i) -> f32 {
    let fills = vec2(grid[index_of(cell - unit(axis))].fill, grid[index_of(cell)].fill);
    if all(fills <= vec2(HALF_FULL)) || face_fractions(cell)[axis] == 0.0 {
        return 0.0;
    }
    let levels = abs(fills) - HALF_FULL;
    let in_liquid = max(max(levels.x, 0.0) + max(levels.y, 0.0), MIN_OVER_HALF);
    let in_air = -(min(levels.x, 0.0) + min(levels.y, 0.0));
    return (in_liquid + in_air) / (in_liquid * face_density(axis, cell));
}

// A cell that a body has just uncovered has none of its own, and takes the mean of its neighbours.
fn warm_pressure(cell: vec2i) -> f32 {
    if last_fills[index_of(cell)] != 0.0 {
        return solutions[slot_of(0u, cell)];
    }
    var pressures: vec4f;
    for (var side = 0; side < 4; side++) {
        pressures = with_side(pressures, side, solutions[slot_of(0u, neighbour(cell, side))]);
    }
    let weights = select(vec4(0.0), open_faces(cell), pressures != vec4(0.0));
    return dot(weights, pressures) / max(total(weights), 1e-6);
}

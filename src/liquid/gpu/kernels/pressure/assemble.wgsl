// Assembles the Poisson equation of `pressure/projection.rs`, with the outflow of `pressure/chord.rs`.

var<storage, read> grid: array<Cell>;
var<storage, read> preconditioned: array<f32>;
var<storage, read> pressure_jumps: array<vec2f>;
var<storage, read_write> matrix: array<f32>;
var<storage, read_write> residuals: array<f32>;
var<storage, read_write> solutions: array<f32>;

@compute @workgroup_size(TILE, TILE)
fn assemble(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u) {
    if !is_live(vec2i(tile.xy)) {
        return;
    }
    let cell = vec2i(id.xy);
    var couplings = vec4(0.0);
    var dirichlet = 0.0;
    var rhs = 0.0;
    if is_liquid(cell) {
        let open = open_faces(cell);
        let weights = face_weights(cell, open);
        couplings = off_diagonal(cell, weights);
        dirichlet = dirichlet_term(weights, couplings);
        let jumps = vec4(jump(0, cell), jump(1, cell), -jump(0, cell + unit(0)), -jump(1, cell + unit(1)));
        rhs = chord_outflow(cell, open) + dot(open, inward_velocities(cell)) + dot(weights, jumps);
    }
    let entry = entry_of(0u, cell);
    matrix[entry] = couplings.x;
    matrix[entry + 4u] = couplings.y;
    matrix[entry + 8u] = dirichlet;
    residuals[slot_of(0u, cell)] = rhs;
    solutions[slot_of(0u, cell)] = 0.0;
}

fn jump(axis: i32, cell: vec2i) -> f32 {
    if has(HAS_TENSION) {
        return pressure_jumps[index_of(cell)][axis];
    }
    return 0.0;
}

// The velocity that the last pressure would give the face before a cell.
fn predicted(axis: i32, cell: vec2i) -> f32 {
    let fall = preconditioned[slot_of(0u, cell - unit(axis))] - preconditioned[slot_of(0u, cell)] + jump(axis, cell);
    return grid[index_of(cell)].velocity[axis] + grid[index_of(cell)].coefficient[axis] * fall;
}

// ∂u/∂y ∂v/∂x at the bottom left corner of a cell.
fn cross_term(cell: vec2i) -> f32 {
    let others = vec2(grid[index_of(cell - unit(1))].coefficient.x, grid[index_of(cell - unit(0))].coefficient.y);
    let is_wet = all(min(grid[index_of(cell)].coefficient, others) > vec2(0.0));
    return f32(is_wet) * (predicted(0, cell) - predicted(0, cell - unit(1))) * (predicted(1, cell) - predicted(1, cell - unit(0)));
}

fn chord_outflow(cell: vec2i, open: vec4f) -> f32 {
    // A closed face has no velocity, so the stretch towards it is taken to undo the other.
    let is_open = min(open.xy, open.zw) > vec2(0.0);
    let differences = vec2(predicted(0, cell + unit(0)) - predicted(0, cell), predicted(1, cell + unit(1)) - predicted(1, cell));
    let known = select(vec2(0.0), differences, is_open);
    let stretch = select(-known.yx, known, is_open);
    let cross_terms = cross_term(cell) + cross_term(cell + unit(0)) + cross_term(cell + unit(1)) + cross_term(cell + 1);
    let cells_per_speed = max(substep.seconds * world.per_metre, 1e-20);
    let most = MAX_AREA_CHANGE / cells_per_speed;
    return -clamp((stretch.x * stretch.y - 0.25 * cross_terms) * cells_per_speed, -most, most) * 0.25 * total(open);
}

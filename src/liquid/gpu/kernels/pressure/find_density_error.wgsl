// The right-hand side of the density correction, as in `pressure/density.rs`. It sums the first r·r.
//
// It also takes the bodies out of the matrix, since they stand still in this solve. Liquid that they seal in then has no
// Dirichlet term, and what the V-cycle makes of its errors is to even them out.

var<storage, read> grid: array<Cell>;
var<storage, read_write> matrix: array<f32>;
var<storage, read_write> residuals: array<f32>;
var<storage, read_write> solutions: array<f32>;
var<storage, read_write> r_dot_r: array<atomic<i32>>;

@compute @workgroup_size(TILE, TILE)
fn find_density_error(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    if !is_live(vec2i(tile.xy)) {
        return;
    }
    let cell = vec2i(id.xy);
    var error = 0.0;
    if is_liquid(cell) {
        let open = open_faces(cell);
        let weights = face_weights(cell, open);
        matrix[entry_of(0u, cell) + 8u] = dirichlet_term(weights, off_diagonal(cell, weights));
        let deficit = max(volume_fraction(cell) - grid[index_of(cell)].density, 0.0);
        // A sliver of a cell has little volume to correct, and narrow faces to do it through.
        error = (clamp(excess_density(cell), 0.0, MAX_EXCESS) - deficit * submersion(cell, open)) * 0.25 * total(open) * substep.correction_share;
        // A sealed region that is compressed can only be evened out, so it is measured against its own mean.
        if compression_at(cell) > 0.0 && has_null_space(cell) {
            let excess = excess_density(cell) + grid[index_of(cell)].density * (1.0 / compression_at(cell) - 1.0);
            error = min(excess, MAX_EXCESS) * volume_fraction(cell) * substep.correction_share;
        }
    }
    residuals[slot_of(0u, cell)] = error;
    solutions[potential_offset() + slot_of(0u, cell)] = 0.0;
    let sum = digits_of(sum_for_first(vec4(error * error), thread).x);
    for (var digit = 0; digit < 3 && thread == 0u; digit++) {
        atomicAdd(&r_dot_r[FIRST_DENSITY_ITERATION * DIGITS + sum.first + digit], sum.values[digit]);
    }
}

// 1 well under the surface, and 0 beside air.
fn submersion(cell: vec2i, open: vec4f) -> f32 {
    var emptiest = 1.0;
    for (var side = 0; side < 4; side++) {
        emptiest = min(emptiest, select(1.0, grid[index_of(neighbour(cell, side))].fill, open[side] > 0.0));
    }
    return saturate((emptiest - SURFACE_FILL) * SUBMERSION_SLOPE);
}

// One row of the matrix, without any body's terms, as in `pressure/projection.rs`.

// For each face of a cell, how readily liquid flows through it.
fn face_weights(cell: vec2i, open: vec4f) -> vec4f {
    let after = vec2(grid[index_of(cell + unit(0))].coefficient.x, grid[index_of(cell + unit(1))].coefficient.y);
    return open * vec4(grid[index_of(cell)].coefficient, after);
}

// Those of the `weights` that tie it to another unknown.
fn off_diagonal(cell: vec2i, weights: vec4f) -> vec4f {
    let is_unknown = vec4(is_liquid(cell - unit(0)), is_liquid(cell - unit(1)), is_liquid(cell + unit(0)), is_liquid(cell + unit(1)));
    return select(vec4(0.0), weights, is_unknown);
}

// The rest of them. In sealed liquid this must be exactly zero, which a difference would not be if a compiler fused it
// with the product in `weights`.
fn dirichlet_term(weights: vec4f, couplings: vec4f) -> f32 {
    return total(select(weights, vec4(0.0), couplings > vec4(0.0)));
}

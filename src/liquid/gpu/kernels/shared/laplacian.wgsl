// One row of the matrix, without any body's terms, as in `pressure/projection.rs`.

// For each face of a cell, how readily liquid flows through it.
fn face_weights(cell: vec2i, open: vec4f) -> vec4f {
    let after = vec2(grid[index_of(cell + unit(0))].coefficient.x, grid[index_of(cell + unit(1))].coefficient.y);
    return open * vec4(grid[index_of(cell)].coefficient, after);
}

// Those of the `weights` that tie it to another unknown. The rest make its Dirichlet term.
fn off_diagonal(cell: vec2i, weights: vec4f) -> vec4f {
    var couplings: vec4f;
    for (var side = 0; side < 4; side++) {
        couplings[side] = select(0.0, weights[side], is_liquid(neighbour(cell, side)));
    }
    return couplings;
}

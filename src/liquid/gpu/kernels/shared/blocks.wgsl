// The layout of the solver's vectors and matrix: level after level, in blocks of 2×2 cells. A block is one vec4, which
// runs bottom left, bottom right, top left, top right, and is one cell of the next level.

// Of a block, without the minus signs. The matrix is zero where there is no unknown.
struct Couplings {
    // Across the face to the left of each cell, and the one below it.
    across: vec4f,
    up: vec4f,
    dirichlet: vec4f,
}

fn has_block(level: u32, block: vec2i) -> bool {
    return all(block >= vec2(0)) && all(block < world.levels[level].blocks);
}

fn block_index(level: u32, block: vec2i) -> u32 {
    let shape = world.levels[level];
    let at = clamp(block, vec2(0), shape.blocks - 1);
    return shape.first_block + u32(at.y * shape.blocks.x + at.x);
}

fn lane_of(cell: vec2i) -> u32 {
    return u32((cell.y & 1) * 2 + (cell.x & 1));
}

// Of a cell in a vector that is declared as an array of f32.
fn slot_of(level: u32, cell: vec2i) -> u32 {
    return 4u * block_index(level, cell >> vec2(1u)) + lane_of(cell);
}

// The same in the matrix, for its entry across. The one for up is 4 later, and the Dirichlet term 8.
fn entry_of(level: u32, cell: vec2i) -> u32 {
    return 12u * block_index(level, cell >> vec2(1u)) + lane_of(cell);
}

// `solutions` has the pressure, and then the potential of the density correction.
fn potential_offset() -> u32 {
    return u32(world.cells.x * world.cells.y);
}

// The solver works on tiles of its own, which are SOLVER_TILE blocks wide.
fn solver_tile_index(level: u32, tile: vec2i) -> u32 {
    let shape = world.levels[level];
    return shape.first_tile + u32(tile.y * ((shape.blocks.x + SOLVER_TILE - 1) / SOLVER_TILE) + tile.x);
}

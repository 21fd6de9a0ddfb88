// A workgroup of 16×16 takes one of the solver's tiles, a block to a thread. The outermost threads hold a halo, which
// is enough for two sweeps of a stencil.

// For each tile of each level, the number of the last substep in which it had an unknown.
var<storage, read> solver_tiles: array<u32>;

fn has_unknowns(level: u32, tile: vec3u) -> bool {
    return solver_tiles[solver_tile_index(level, vec2i(tile.xy))] == substep.number;
}

fn block_of(tile: vec3u, thread: vec3u) -> vec2i {
    return vec2i(tile.xy) * SOLVER_TILE + vec2i(thread.xy) - 1;
}

// Whether a thread's block is in its tile, and on the grid.
fn is_own(level: u32, block: vec2i, thread: vec3u) -> bool {
    return all(thread.xy >= vec2(1u)) && all(thread.xy <= vec2(SOLVER_TILE)) && has_block(level, block);
}

// Two levels of a V-cycle on the way down, for those that are too small to be worth a dispatch each. The second has a
// halo of its own, so a workgroup's tile is smaller: DOUBLE_TILE blocks of the first.

@compute @workgroup_size(16, 16)
fn restrict_twice(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_id) id: vec3u) {
    let level = this_level();
    let first = vec2i(tile.xy) * DOUBLE_TILE;
    if !has_unknowns_from(level, first) || has_converged() {
        return;
    }
    let thread = vec2i(id.xy);
    let block = first - 3 + thread;
    let restricted = smooth_and_restrict(level, block, rhs_of(level, block), is_within(level, block, first, DOUBLE_TILE), thread);
    publish(vec4(restricted), thread);
    let coarse = first / 2 - 1 + thread;
    let owns = is_within(level + 1u, coarse, first / 2, DOUBLE_TILE / 2);
    // The threads past those 7 blocks have none.
    smooth_and_restrict(level + 1u, select(vec2(-1), coarse, all(thread < vec2(7))), published_block(2 * thread + 1), owns, thread);
}

// Whether a block is on the grid, and in the square of this `side` from the `first`.
fn is_within(level: u32, block: vec2i, first: vec2i, side: i32) -> bool {
    return all(block >= first) && all(block < first + side) && has_block(level, block);
}

// In any of the solver's tiles that this one overlaps.
fn has_unknowns_from(level: u32, first: vec2i) -> bool {
    let low = vec2u(first / SOLVER_TILE);
    let high = vec2u(min(first + DOUBLE_TILE - 1, world.levels[level].blocks - 1) / SOLVER_TILE);
    return has_unknowns(level, vec3(low, 0u)) || has_unknowns(level, vec3(high.x, low.y, 0u))
        || has_unknowns(level, vec3(low.x, high.y, 0u)) || has_unknowns(level, vec3(high, 0u));
}

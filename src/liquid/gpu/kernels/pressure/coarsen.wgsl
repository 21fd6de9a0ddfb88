// Builds the multigrid's hierarchy, as `pressure/multigrid.rs` does, and marks the tiles that have unknowns. A workgroup
// takes 16×16 blocks of one level down to a single cell, five levels on.

var<storage, read_write> matrix: array<f32>;
var<storage, read_write> solver_tiles: array<atomic<u32>>;

// The entries across and up, and the Dirichlet term, of each cell that was last made.
var<workgroup> merged: array<vec3f, 256>;

@compute @workgroup_size(16, 16)
fn coarsen(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) id: vec3u) {
    let first_level = this_level();
    if first_level == 0u && !has_live_tile(vec2i(group.xy)) {
        return;
    }
    let thread = vec2i(id.xy);
    let block = 16 * vec2i(group.xy) + thread;
    var fine: array<vec3f, 4>;
    if has_block(first_level, block) {
        for (var lane = 0; lane < 4; lane++) {
            let entry = entry_of(first_level, 2 * block + vec2(lane % 2, lane / 2));
            fine[lane] = vec3(matrix[entry], matrix[entry + 4u], matrix[entry + 8u]);
        }
        mark(first_level, 2 * block, fine[0] + fine[1] + fine[2] + fine[3]);
    }
    var level = first_level + 1u;
    for (var side = 16; side > 0 && level < world.level_count; side /= 2) {
        // The faces inside a coarse cell drop out.
        let own = vec3(fine[0].x + fine[2].x, fine[0].y + fine[1].y, fine[0].z + fine[1].z + fine[2].z + fine[3].z);
        let cell = side * vec2i(group.xy) + thread;
        if all(thread < vec2(side)) && has_block(level, cell / 2) {
            let entry = entry_of(level, cell);
            matrix[entry] = own.x;
            matrix[entry + 4u] = own.y;
            matrix[entry + 8u] = own.z;
            mark(level, cell, own);
        }
        merged[16 * thread.y + thread.x] = own;
        workgroupBarrier();
        let corner = (32 * thread.y + 2 * thread.x) % 256;
        if all(thread < vec2(side / 2)) {
            fine = array(merged[corner], merged[corner + 1], merged[corner + 16], merged[corner + 17]);
        }
        workgroupBarrier();
        level++;
    }
}

// Of the four tiles of the band under a workgroup.
fn has_live_tile(group: vec2i) -> bool {
    let low = tile_of(32 * group);
    let high = tile_of(32 * group + TILE);
    return is_live(low) || is_live(vec2(high.x, low.y)) || is_live(vec2(low.x, high.y)) || is_live(high);
}

// A cell that has any `entries` is an unknown, and so may those be that they tie it to, on its left and below.
fn mark(level: u32, cell: vec2i, entries: vec3f) {
    for (var near = 0; near < 3 && any(entries > vec3(0.0)); near++) {
        let tile = max(cell - vec2(near % 2, near / 2), vec2(0)) / (2 * SOLVER_TILE);
        let index = solver_tile_index(level, tile);
        if (near == 0 || any(tile != cell / (2 * SOLVER_TILE))) && atomicLoad(&solver_tiles[index]) != substep.number {
            atomicStore(&solver_tiles[index], substep.number);
        }
    }
}

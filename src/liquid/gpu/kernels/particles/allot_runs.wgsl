// The second pass of the sort: gives each cell its run, and finds the next substep's narrow band. Tiles take their
// places in any order, so no prefix sum has to cross between workgroups.

var<storage, read> counts: array<u32>;
var<storage, read_write> runs: array<u32>;
var<storage, read_write> band: array<atomic<u32>>;

// Cells: how far the band reaches from one that has a particle. It holds all the faces that those can read or fill.
const BAND = 3;

var<workgroup> in_cells: array<u32, TILE * TILE>;
var<workgroup> before_rows: array<u32, TILE>;
// A bit for each of the 3×3 tiles around, if the band reaches it from this one.
var<workgroup> reached: atomic<u32>;

@compute @workgroup_size(TILE, TILE)
fn allot_runs(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let cell = vec2i(id.xy);
    let count = counts[index_of(cell)];
    in_cells[thread.y * TILE + thread.x] = count;
    if count > 0u {
        atomicOr(&reached, reached_from(cell));
    }
    workgroupBarrier();
    var in_row = 0u;
    for (var column = 0u; column < thread.x; column++) {
        in_row += in_cells[thread.y * TILE + column];
    }
    if thread.x == TILE - 1u {
        before_rows[thread.y] = in_row + count;
    }
    workgroupBarrier();
    if all(thread == vec3(0u)) {
        allot_rows();
    }
    workgroupBarrier();
    runs[index_of(cell)] = pack_run(before_rows[thread.y] + in_row, count);
    if all(thread.xy < vec2(3u)) && ((atomicLoad(&reached) >> (3u * thread.y + thread.x)) & 1u) != 0u {
        atomicStore(&band[tile_index(tile_of(cell) + vec2i(thread.xy) - 1)], substep.next_number);
    }
}

fn reached_from(cell: vec2i) -> u32 {
    var bits = 0u;
    for (var corner = 0; corner < 4; corner++) {
        let near = tile_of(cell + (2 * vec2(corner % 2, corner / 2) - 1) * BAND) - tile_of(cell) + 1;
        bits |= 1u << u32(3 * near.y + near.x);
    }
    return bits;
}

// Turns the count of each row into the place of its first particle.
fn allot_rows() {
    var in_tile = 0u;
    for (var row = 0; row < TILE; row++) {
        in_tile += before_rows[row];
    }
    if in_tile > 0u {
        var place = atomicAdd(&population.sorted, in_tile);
        for (var row = 0; row < TILE; row++) {
            let count = before_rows[row];
            before_rows[row] = place;
            place += count;
        }
    }
}

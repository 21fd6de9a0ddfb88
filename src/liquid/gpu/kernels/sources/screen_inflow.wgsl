// Turns away what a tap pours where the liquid has no room to give. It follows `sources/inflow.rs`.

var<storage, read> grid: array<Cell>;
var<storage, read> uncovered: array<vec2u>;
var<storage, read> compartments: array<u32>;
var<storage, read_write> rooms: array<atomic<i32>>;

@compute @workgroup_size(256)
fn screen_inflow(@builtin(global_invocation_id) id: vec3u) {
    if id.x < candidates.count {
        let cell = index_of(cell_of(candidates.list[id.x].position));
        let is_packed = grid[cell].density > MAX_DENSITY * unpack2x16unorm(uncovered[cell].y).y;
        give_verdict(id.x, !is_packed && compartments[cell] > 0u && atomicSub(&rooms[compartments[cell]], 1) > 0);
    }
}

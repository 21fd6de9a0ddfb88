// Takes the dot products that the search along the warm start needs, and that the goal is a share of.

var<storage, read> residuals: array<vec4f>;
var<storage, read> preconditioned: array<vec4f>;
var<storage, read_write> r_dot_r: array<atomic<i32>>;
var<storage, read_write> r_dot_z: array<atomic<i32>>;

@compute @workgroup_size(16, 16)
fn begin_solve(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_id) thread: vec3u, @builtin(local_invocation_index) index: u32) {
    if !has_unknowns(0u, tile) {
        return;
    }
    let block = block_of(tile, thread);
    let r = select(vec4(0.0), residuals[block_index(0u, block)], is_own(0u, block, thread));
    let sums = sum_for_first(vec4(dot(r, r), dot(r, preconditioned[block_index(0u, block)]), 0.0, 0.0), index);
    if index == 0u {
        let squares = digits_of(sums.x);
        let products = digits_of(sums.y);
        for (var digit = 0; digit < 3; digit++) {
            atomicAdd(&r_dot_r[squares.first + digit], squares.values[digit]);
            atomicAdd(&r_dot_z[products.first + digit], products.values[digit]);
        }
    }
}

// One level of a V-cycle on the way up: the prolongation of the coarser level's solution, and two sweeps of the smoother.
// On the finest level that gives z = M⁻¹r, and it sums r·z.

var<storage, read> residuals: array<vec4f>;
var<storage, read> smoothed: array<vec4f>;
var<storage, read_write> preconditioned: array<vec4f>;
var<storage, read_write> r_dot_z: array<atomic<i32>>;

@compute @workgroup_size(16, 16)
fn prolong_correction(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_id) thread: vec3u, @builtin(local_invocation_index) index: u32) {
    let level = this_level();
    if !has_unknowns(level, tile) || has_converged() {
        return;
    }
    let block = block_of(tile, thread);
    let place = block_index(level, block);
    let correction = preconditioned[block_index(level + 1u, block / 2)][lane_of(block)];
    let z = postsmooth(stencil_of(level, block), smoothed[place], correction, residuals[place], vec2i(thread.xy));
    var product = 0.0;
    if is_own(level, block, thread) {
        preconditioned[place] = z;
        product = dot(residuals[place], z);
    }
    if level == 0u {
        let sum = digits_of(sum_for_first(vec4(product), index).x);
        for (var digit = 0; digit < 3 && index == 0u; digit++) {
            atomicAdd(&r_dot_z[i32(this_iteration()) * DIGITS + sum.first + digit], sum.values[digit]);
        }
    }
}

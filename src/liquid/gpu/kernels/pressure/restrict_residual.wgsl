// One level of a V-cycle on the way down: two sweeps of the smoother, and the restriction of what they leave.

var<storage, read_write> residuals: array<f32>;
var<storage, read_write> smoothed: array<vec4f>;

@compute @workgroup_size(16, 16)
fn restrict_residual(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let level = this_level();
    if !has_unknowns(level, tile) || has_converged() {
        return;
    }
    let block = block_of(tile, thread);
    let stencil = stencil_of(level, block);
    let first = 4u * block_index(level, block);
    let rhs = vec4(residuals[first], residuals[first + 1u], residuals[first + 2u], residuals[first + 3u]);
    let x = presmooth(stencil, rhs, vec2i(thread.xy));
    let left = residual(stencil, x, rhs, vec2i(thread.xy));
    if is_own(level, block, thread) {
        smoothed[block_index(level, block)] = x;
        residuals[slot_of(level + 1u, block)] = total(left);
    }
}

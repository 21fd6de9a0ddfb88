// One level of a V-cycle on the way down: two sweeps of the smoother, and the restriction of what they leave.

@compute @workgroup_size(16, 16)
fn restrict_residual(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let level = this_level();
    if has_unknowns(level, tile) && !has_converged() {
        let block = block_of(tile, thread);
        smooth_and_restrict(level, block, rhs_of(level, block), is_own(level, block, thread), vec2i(thread.xy));
    }
}

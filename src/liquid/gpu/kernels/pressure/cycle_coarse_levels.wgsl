// The bottom of a V-cycle: all the levels that fit into one workgroup, down and up again.

var<storage, read> residuals: array<vec4f>;
var<storage, read_write> preconditioned: array<vec4f>;

// From 16×16 blocks down to one.
const MAX_COARSE_LEVELS = 5;

@compute @workgroup_size(16, 16)
fn cycle_coarse_levels(@builtin(local_invocation_id) id: vec3u) {
    if has_converged() {
        return;
    }
    let thread = vec2i(id.xy);
    let top = world.first_coarse_level;
    var rhs: array<vec4f, MAX_COARSE_LEVELS>;
    var smoothed: array<vec4f, MAX_COARSE_LEVELS>;
    var restricted = residuals[block_index(top, thread)];
    for (var level = top; level < world.level_count; level++) {
        let stencil = stencil_of(level, thread);
        let x = presmooth(stencil, restricted, thread);
        rhs[level - top] = restricted;
        smoothed[level - top] = x;
        if level + 1u < world.level_count {
            publish(vec4(total(residual(stencil, x, restricted, thread))), thread);
            restricted = published_block(2 * thread);
        }
    }
    var correction = 0.0;
    for (var level = world.level_count - 1u; level >= top; level--) {
        let x = postsmooth(stencil_of(level, thread), smoothed[level - top], correction, rhs[level - top], thread);
        if level > top {
            publish(x, thread);
            correction = published(thread / 2)[lane_of(thread)];
        } else if has_block(top, thread) {
            preconditioned[block_index(top, thread)] = x;
        }
    }
}

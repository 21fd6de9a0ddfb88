// A V-cycle on the way up: the prolongation of the coarser level's solution, and two sweeps of the smoother. On the
// finest level that gives z = M⁻¹r, and it sums r·z.
//
// The levels between the second and the coarse ones are too small to be worth a dispatch each. So a workgroup of the
// second works out for itself the little that it needs of those.

var<storage, read> residuals: array<vec4f>;
var<storage, read> smoothed: array<vec4f>;
var<storage, read_write> preconditioned: array<vec4f>;
var<storage, read_write> r_dot_z: array<atomic<i32>>;

@compute @workgroup_size(16, 16)
fn prolong_correction(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_id) id: vec3u, @builtin(local_invocation_index) index: u32) {
    let goal = this_level();
    if !has_unknowns(goal, tile) || has_converged() {
        return;
    }
    let thread = vec2i(id.xy);
    let corner = block_of(tile, vec3(0u));
    var level = select(world.first_coarse_level - 1u, 0u, goal == 0u);
    var block = corner_above(corner, level - goal) + thread;
    var correction = preconditioned[block_index(level + 1u, block >> vec2(1u))][lane_of(block)];
    for (; level > goal; level--) {
        // The 16 blocks of the level below are 9 of these, and the halo makes 11.
        publish(smooth_block(level, select(vec2(-1), block, all(thread < vec2(11))), correction, thread), thread);
        block = corner_above(corner, level - 1u - goal) + thread;
        correction = published((block >> vec2(1u)) - corner_above(corner, level - goal))[lane_of(block)];
    }
    let z = smooth_block(goal, block, correction, thread);
    var product = 0.0;
    if is_own(goal, block, id) {
        preconditioned[block_index(goal, block)] = z;
        product = dot(residuals[block_index(goal, block)], z);
    }
    if goal == 0u {
        let sum = digits_of(sum_for_first(vec4(product), index).x);
        for (var digit = 0; digit < 3 && index == 0u; digit++) {
            atomicAdd(&r_dot_z[i32(this_iteration()) * DIGITS + sum.first + digit], sum.values[digit]);
        }
    }
}

// The first thread's block, so many `levels` coarser than where it is `corner`. Each level adds a block of halo.
fn corner_above(corner: vec2i, levels: u32) -> vec2i {
    return ((corner + 2) >> vec2(levels)) - 2;
}

fn smooth_block(level: u32, block: vec2i, correction: f32, thread: vec2i) -> vec4f {
    let place = block_index(level, block);
    return postsmooth(stencil_of(level, block), smoothed[place], correction, residuals[place], thread);
}

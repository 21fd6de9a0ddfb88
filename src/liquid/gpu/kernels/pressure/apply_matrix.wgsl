// The next direction of conjugate gradients, d = z + βd, and its product q = Ad = Az + βq. It sums d·q.

var<uniform> r_dot_z: array<Accumulator, ITERATIONS>;
var<storage, read> preconditioned: array<vec4f>;
var<storage, read_write> directions: array<vec4f>;
var<storage, read_write> products: array<vec4f>;
var<storage, read_write> d_dot_q: array<atomic<i32>>;

@compute @workgroup_size(16, 16)
fn apply_matrix(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_id) thread: vec3u, @builtin(local_invocation_index) index: u32) {
    let iteration = this_iteration();
    if !has_unknowns(0u, tile) || value_of(r_dot_z[iteration]) <= NEGLIGIBLE {
        return;
    }
    let block = block_of(tile, thread);
    var curvature = 0.0;
    if is_own(0u, block, thread) {
        let place = block_index(0u, block);
        var d = z_at(block);
        var q = apply(stencil_of(0u, block), d, Around(z_at(block - unit(0)), z_at(block - unit(1)), z_at(block + unit(0)), z_at(block + unit(1))));
        // The warm start is not conjugate to anything, so the search begins again after it.
        if iteration > 1u && iteration != FIRST_DENSITY_ITERATION {
            let beta = value_of(r_dot_z[iteration]) / max(value_of(r_dot_z[iteration - 1u]), NEGLIGIBLE);
            d += beta * directions[place];
            q += beta * products[place];
        }
        directions[place] = d;
        products[place] = q;
        curvature = dot(d, q);
    }
    let sum = digits_of(sum_for_first(vec4(curvature), index).x);
    for (var digit = 0; digit < 3 && index == 0u; digit++) {
        atomicAdd(&d_dot_q[i32(iteration) * DIGITS + sum.first + digit], sum.values[digit]);
    }
}

fn z_at(block: vec2i) -> vec4f {
    return preconditioned[block_index(0u, block)];
}

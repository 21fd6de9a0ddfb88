// x += αd and r −= αq, with α = r·z / d·q. It sums the new r·r.

var<uniform> r_dot_z: array<Accumulator, ITERATIONS>;
var<uniform> d_dot_q: array<Accumulator, ITERATIONS>;
var<storage, read> directions: array<vec4f>;
var<storage, read> products: array<vec4f>;
var<storage, read_write> solutions: array<vec4f>;
var<storage, read_write> residuals: array<vec4f>;
var<storage, read_write> r_dot_r: array<atomic<i32>>;
// The most that a pressure solve of this slice has taken.
var<storage, read_write> iteration_count: u32;

// The longest step of the density correction. Its errors need not sum to zero in a sealed region, and what they sum to
// cannot be solved for, but lengthens the step. With the multigrid, a sound one is near 1.
const MAX_DENSITY_STEP = 2.0;

@compute @workgroup_size(16, 16)
fn line_search(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_id) thread: vec3u, @builtin(local_invocation_index) index: u32) {
    let iteration = this_iteration();
    let slope = value_of(r_dot_z[iteration]);
    // Without a warm start, the first has nothing to search along, but must hand on r·r.
    if slope <= NEGLIGIBLE && iteration > 0u {
        return;
    }
    if all(tile == vec3(0u)) && index == 0u && !is_for_density() {
        iteration_count = max(iteration_count, iteration);
    }
    if !has_unknowns(0u, tile) {
        return;
    }
    let curvature = value_of(d_dot_q[iteration]);
    var alpha = select(0.0, slope / max(curvature, NEGLIGIBLE / MAX_STEP), slope > NEGLIGIBLE && curvature > slope / MAX_STEP);
    var offset = 0u;
    if is_for_density() {
        alpha = min(alpha, MAX_DENSITY_STEP);
        offset = potential_offset() / 4u;
    }
    let block = block_of(tile, thread);
    var r = vec4(0.0);
    if is_own(0u, block, thread) {
        let place = block_index(0u, block);
        r = residuals[place] - alpha * products[place];
        residuals[place] = r;
        solutions[offset + place] += alpha * directions[place];
    }
    let sum = digits_of(sum_for_first(vec4(dot(r, r)), index).x);
    for (var digit = 0; digit < 3 && index == 0u; digit++) {
        atomicAdd(&r_dot_r[i32(iteration + 1u) * DIGITS + sum.first + digit], sum.values[digit]);
    }
}

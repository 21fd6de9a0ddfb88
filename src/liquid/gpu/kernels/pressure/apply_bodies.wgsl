// Turns the preconditioner's matrix times z into the true one's, by each body's J M⁻¹ Jᵀ z, and mends d·q for that.

var<uniform> r_dot_z: array<Accumulator, ITERATIONS>;
var<storage, read> preconditioned: array<f32>;
var<storage, read> directions: array<f32>;
// Two bodies may share a cell.
var<storage, read_write> products: array<atomic<u32>>;
var<storage, read_write> d_dot_q: array<atomic<i32>>;

@compute @workgroup_size(256)
fn apply_bodies(@builtin(workgroup_id) body: vec3u, @builtin(local_invocation_index) thread: u32) {
    let inverse_mass = bodies[body.x].inverse_mass;
    if all(inverse_mass == vec3(0.0)) || value_of(r_dot_z[this_iteration()]) <= NEGLIGIBLE {
        return;
    }
    let own = facets_of(body.x);
    var impulse = vec3(0.0);
    for (var index = own.x + thread; index < own.y; index += 256u) {
        impulse += facets[index].jacobian * preconditioned[slot_of(0u, facets[index].cell)];
    }
    let change = workgroup_sum(vec4(impulse, 0.0), thread).xyz * inverse_mass;
    var curvature = 0.0;
    for (var index = own.x + thread; index < own.y; index += 256u) {
        let slot = slot_of(0u, facets[index].cell);
        let term = dot(facets[index].jacobian, change) - facets[index].preconditioning * preconditioned[slot];
        curvature += term * directions[slot];
        // An atomic sum of floats, as in `couple_bodies`.
        for (var rest = term; rest != 0.0;) {
            let sum = rest + bitcast<f32>(atomicExchange(&products[slot], 0u));
            rest = bitcast<f32>(atomicExchange(&products[slot], bitcast<u32>(sum)));
        }
    }
    let sum = digits_of(sum_for_first(vec4(curvature), thread).x);
    for (var digit = 0; digit < 3 && thread == 0u; digit++) {
        atomicAdd(&d_dot_q[i32(this_iteration()) * DIGITS + sum.first + digit], sum.values[digit]);
    }
}

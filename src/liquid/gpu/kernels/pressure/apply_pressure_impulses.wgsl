// Gives each body its share of the pressure, Jᵀp, for the host to hear of later. `coupling.rs` tells how.

var<storage, read> solutions: array<f32>;
var<storage, read_write> slips: array<vec3f>;

@compute @workgroup_size(256)
fn apply_pressure_impulses(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let own = facets_of(group.x);
    var impulse = vec3(0.0);
    for (var index = own.x + thread; index < own.y; index += 256u) {
        impulse += facets[index].jacobian * solutions[slot_of(0u, facets[index].cell)];
    }
    impulse = sum_for_first(vec4(impulse, 0.0), thread).xyz;
    storageBarrier();
    if thread == 0u {
        let body = bodies[group.x];
        let is_pushed = couplings[group.x].wet_facets > 0.0;
        let gain = select(vec3(0.0), body.solve_velocity + impulse * body.inverse_mass - body.own_velocity, is_pushed);
        slips[body.slot] += gain - body.predicted - body.absorbed;
        couplings[group.x].gain += gain;
        couplings[group.x].impulse += impulse;
        atomicStore(&couplings[group.x].facet_count, 0u);
    }
}

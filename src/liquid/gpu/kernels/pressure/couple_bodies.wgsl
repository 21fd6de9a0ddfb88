// Adds each body to the matrix and its right-hand side, as `pressure/body_coupling.rs` does, and measures how it lies in
// the liquid for `pressure/buoyancy_correction.rs`.

var<storage, read> grid: array<Cell>;
var<storage, read> preconditioned: array<f32>;
var<uniform> slips: array<vec3f, SHAPES>;
// Two bodies may share a cell.
var<storage, read_write> matrix: array<atomic<u32>>;
var<storage, read_write> residuals: array<atomic<u32>>;

@compute @workgroup_size(256)
fn couple_bodies(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let body = bodies[group.x];
    let own = facets_of(group.x);
    let velocity = body.solve_velocity + slips[body.slot] - body.absorbed;
    let down = normalize_or(substep.down, vec2(0.0, -1.0));
    var buoyancy = vec4(0.0);
    var areas = vec4(0.0);
    var counts = vec4(0.0);
    for (var index = own.x + thread; index < own.y; index += 256u) {
        let facet = facets[index];
        let last_pressure = clamp(preconditioned[slot_of(0u, facet.cell)], 0.0, MAX_DEPTH * length(substep.gravity_step));
        let wetness = saturate(WETNESS_SLOPE * abs(grid[index_of(facet.cell)].fill) - WETNESS_OFFSET);
        let is_wet = f32(is_liquid(facet.cell));
        buoyancy += vec4(facet.jacobian * dot(facet.arm, down), -dot(facet.jacobian.xy, down) * last_pressure);
        areas += vec4(1.0, wetness, is_wet, is_wet * material_at(facet.cell).relative_density) * facet.area;
        counts += vec4(is_wet, f32(facet.is_beside_wall), 0.0, 0.0);
        if is_wet > 0.0 {
            let preconditioning = PRECONDITIONER_WEIGHT * dot(facet.jacobian * facet.jacobian, body.inverse_mass);
            add_to_matrix(entry_of(0u, facet.cell) + 8u, COMPLIANCE * facet.area + preconditioning);
            add_to_residual(slot_of(0u, facet.cell), COMPLIANCE * facet.area * last_pressure - dot(facet.jacobian, velocity));
            facets[index].preconditioning = preconditioning;
        } else {
            facets[index].jacobian = vec3(0.0);
        }
    }
    buoyancy = sum_for_first(buoyancy, thread);
    areas = sum_for_first(areas, thread);
    counts = sum_for_first(counts, thread);
    if thread == 0u {
        couplings[group.x].full_buoyancy = buoyancy.xyz;
        couplings[group.x].lift = buoyancy.w;
        couplings[group.x].areas = areas;
        couplings[group.x].wet_facets = counts.x;
        couplings[group.x].beside_walls = counts.y;
    }
}

// WebGPU has no atomic floats. A thread that takes the number leaves zero, so what others add meanwhile is found again.
fn add_to_matrix(index: u32, term: f32) {
    for (var rest = term; rest != 0.0;) {
        let sum = rest + bitcast<f32>(atomicExchange(&matrix[index], 0u));
        rest = bitcast<f32>(atomicExchange(&matrix[index], bitcast<u32>(sum)));
    }
}

fn add_to_residual(index: u32, term: f32) {
    for (var rest = term; rest != 0.0;) {
        let sum = rest + bitcast<f32>(atomicExchange(&residuals[index], 0u));
        rest = bitcast<f32>(atomicExchange(&residuals[index], bitcast<u32>(sum)));
    }
}

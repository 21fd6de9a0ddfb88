// Mends what the grid gets wrong between a body and a wall: it floods the gaps of a submerged body, as
// `pressure/free_surface.rs` does, and lets water seep into the seams, as `solid/facet.rs` does.

var<storage, read_write> grid: array<Cell>;

@compute @workgroup_size(256)
fn close_gaps(@builtin(workgroup_id) body: vec3u, @builtin(local_invocation_index) thread: u32) {
    let own = facets_of(body.x);
    flood_gaps(own, thread);
    seep_into_seam(own, any(bodies[body.x].inverse_mass > vec3(0.0)), thread);
}

fn flood_gaps(own: vec2u, thread: u32) {
    var sides = vec4(0.0);
    for (var index = own.x + thread; index < own.y; index += 256u) {
        let facet = facets[index];
        if facet.is_beside_wall == 0u {
            sides += vec4(1.0, f32(abs(grid[index_of(facet.cell)].fill) > HALF_FULL), 0.0, 0.0) * facet.area;
        }
    }
    sides = workgroup_sum(sides, thread);
    for (var index = own.x + thread; index < own.y && sides.y > SUBMERGED * sides.x; index += 256u) {
        let cell = facets[index].cell;
        if facets[index].is_beside_wall != 0u && has_active_faces(cell) {
            grid[index_of(cell)].fill = select(1.0, -1.0, grid[index_of(cell)].fill < 0.0);
        }
    }
}

fn seep_into_seam(own: vec2u, has_finite_mass: bool, thread: u32) {
    var sums = vec4(0.0);
    for (var index = own.x + thread; index < own.y; index += 256u) {
        sums += vec4(facets[index].jacobian, facets[index].seam_end);
    }
    sums = workgroup_sum(sums, thread);
    let exposed = sums.xyz;
    let ends = max(sums.w, 1e-6);
    let along = -perp(normalize_or(exposed.xy, vec2(0.0)));

    var moments = vec4(0.0);
    for (var index = own.x + thread; index < own.y; index += 256u) {
        let place = dot(facets[index].arm, along);
        moments += vec4(place, place * place, 0.0, 0.0) * facets[index].seam_end / ends;
    }
    moments = workgroup_sum(moments, thread);
    if !has_finite_mass || ends < MIN_SEAM_ENDS || length(exposed.xy) < MIN_SEAM_LENGTH {
        return;
    }
    let mean = moments.x;
    let variance = max(moments.y - mean * mean, 0.0);
    let most = MAX_SEAM_OFFSET * sqrt(variance);
    let tilt = clamp(exposed.z / length(exposed.xy) - mean, -most, most) / (variance + world.cell * world.cell);
    for (var index = own.x + thread; index < own.y; index += 256u) {
        facets[index].jacobian -= exposed * (facets[index].seam_end / ends * (1.0 + tilt * (dot(facets[index].arm, along) - mean)));
    }
}

// Viscosity, as one of several explicit steps that share a substep. That serves for liquids as thin as oil, whose stress
// is small beside their pressure: ρ ∂u/∂t = ∇·μ∇u, with no stress at the surface and no slip on static solids.

// Its place among the steps, which go from the grid to the spare plane and back.
var<uniform> argument: u32;
var<storage, read> uncovered: array<vec2u>;
var<storage, read_write> grid: array<Cell>;
var<storage, read_write> spare_velocities: array<vec2f>;

@compute @workgroup_size(TILE, TILE)
fn diffuse_velocity(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u) {
    if !is_active(vec2i(tile.xy)) {
        return;
    }
    let cell = vec2i(id.xy);
    let velocity = velocity_of(cell) + vec2(acceleration(0, cell), acceleration(1, cell)) * substep.diffusion_share;
    if argument % 2u == 0u {
        spare_velocities[index_of(cell)] = velocity;
    } else {
        grid[index_of(cell)].velocity = velocity;
    }
}

fn velocity_of(cell: vec2i) -> vec2f {
    if argument % 2u == 0u {
        return grid[index_of(cell)].velocity;
    }
    return spare_velocities[index_of(cell)];
}

// How much liquid the face before a cell has, from 0 to 1.
fn wetness(axis: i32, cell: vec2i) -> f32 {
    return saturate(0.5 * (grid[index_of(cell - unit(axis))].density + grid[index_of(cell)].density));
}

// With the capillary damping, without which drops would ring for minutes.
fn damped_viscosity(cell: vec2i) -> f32 {
    let material = material_at(cell);
    return viscosity_of(material) + CAPILLARY_DAMPING * sqrt(material.tension * material.relative_density * substep.seconds * world.per_metre);
}

fn acceleration(axis: i32, cell: vec2i) -> f32 {
    let wet = wetness(axis, cell);
    if wet == 0.0 || face_fractions(cell)[axis] == 0.0 {
        return 0.0;
    }
    let own = velocity_of(cell)[axis];
    var force = 0.0;
    for (var side = 0; side < 4; side++) {
        let near = neighbour(cell, side);
        if face_fractions(near)[axis] > 0.0 {
            let shared_part = min(wetness(axis, near) / wet, 1.0);
            force += min(damped_viscosity(cell), damped_viscosity(near)) * shared_part * (velocity_of(near)[axis] - own);
        } else if unpack2x16unorm(uncovered[index_of(near)].x)[axis] == 0.0 {
            // A wall that runs along the face is half a cell from it.
            force -= viscosity_of(material_at(cell)) * own * select(2.0, 1.0, side % 2 == axis);
        }
    }
    return force / face_density(axis, cell);
}

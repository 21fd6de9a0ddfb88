// Follows one ray of daylight down the picture. It follows `raster/daylight.rs`.

var<storage, read> grid: array<Cell>;
var<storage, read> runs: array<u32>;
var<storage, read> surroundings: array<vec4f>;

// Of the liquid that is above the picture.
const OVERHEAD_SAMPLES = 64;

@compute @workgroup_size(RAYS_PER_WORKGROUP)
fn follow_daylight(@builtin(global_invocation_id) id: vec3u) {
    let ray = i32(id.x);
    if ray >= shot.ray_count {
        return;
    }
    var light = exp(-depth_overhead(f32(ray)));
    daylight[ray] = light;
    for (var stop = 1; (stop - 1) * RAY_SPACING < shot.texels.size.y; stop++) {
        let row = (f32(stop) - 0.5) * RAY_SPACING;
        let column = column_of_ray(f32(ray), row);
        let left = vec2i(vec2(floor(column), row));
        let near = mix(surroundings[texel_index(left)].xy, surroundings[texel_index(left + unit(0))].xy, fract(column));
        // The border stands for the world's top edge, which casts no shadow.
        if row > BORDER {
            let air = near.y - near.x;
            let absorbed = shot.absorption * (near.x + 2.0 * (1.0 - near.y));
            for (var fallen = 0; fallen < RAY_SPACING; fallen++) {
                light = saturate(light * (1.0 - absorbed) + (1.0 - light) * 0.25 * air * air);
            }
        }
        daylight[stop * shot.ray_count + ray] = light;
    }
}

// The optical depth of the liquid between the ray's start and the sky, from the solver's grid.
fn depth_overhead(ray: f32) -> f32 {
    let apart = OVERHEAD / OVERHEAD_SAMPLES;
    var depth = 0.0;
    for (var taken = 0; taken < OVERHEAD_SAMPLES; taken++) {
        let row = BORDER - (f32(taken) + 0.5) * apart / shot.absorption;
        let point = point_of(vec2(column_of_ray(ray, row), row));
        depth += select(0.0, apart * min(density_in(index_of(cell_of(point))), 1.0), point.y < world.size.y);
    }
    return depth;
}

// A count of the cell's own particles would flicker, but it is all that there is before the first substep.
fn density_in(cell: u32) -> f32 {
    return select(grid[cell].density, f32(run_length(runs[cell])) / PARTICLES_PER_CELL, substep.seconds == 0.0);
}

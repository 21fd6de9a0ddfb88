// Surface tension, as the Young–Laplace jump in pressure across each face that the surface crosses. It follows
// `material/tension.rs`, but knows no drops: each cell has its own tension, and a small drop is told by its level set.

var<storage, read> level_sets: array<array<f32, 2>>;
var<storage, read_write> grid: array<Cell>;
var<storage, read_write> pressure_jumps: array<vec2f>;

// The smoothed level set at the rim of a drop of twelve cells. Below that, it goes about as the drop's radius.
const RESOLVED_LEVEL = 0.32;

@compute @workgroup_size(TILE, TILE)
fn find_pressure_jump(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u) {
    if !is_live(vec2i(tile.xy)) {
        return;
    }
    let cell = vec2i(id.xy);
    pressure_jumps[index_of(cell)] = vec2(jump(0, cell), jump(1, cell));
    grid[index_of(cell)].velocity += vec2(pull_on_strays(0, cell), pull_on_strays(1, cell));
}

fn level_at(cell: vec2i) -> f32 {
    return level_sets[index_of(cell)][1];
}

fn fills_around(axis: i32, cell: vec2i) -> vec2f {
    return abs(vec2(grid[index_of(cell - unit(axis))].fill, grid[index_of(cell)].fill));
}

// How much the level set falls across the face before a cell, as far as that is open.
fn fall(axis: i32, cell: vec2i) -> f32 {
    return face_fractions(cell)[axis] * (level_at(cell - unit(axis)) - level_at(cell));
}

// The part of the outward unit normal that crosses that face.
fn normal_part(axis: i32, cell: vec2i) -> f32 {
    let other = 1 - axis;
    let before = cell - unit(axis);
    let across = level_at(before) - level_at(cell);
    let along = 0.25 * (fall(other, before) + fall(other, before + unit(other)) + fall(other, cell) + fall(other, cell + unit(other)));
    return face_fractions(cell)[axis] * across * inverseSqrt(across * across + along * along + FLAT_SLOPE_SQUARED);
}

fn curvature_at(cell: vec2i) -> f32 {
    var outward = 0.0;
    for (var side = 0; side < 4; side++) {
        outward += normal_part(side % 2, cell + unit(side % 2) * (side / 2)) * f32(side / 2 * 2 - 1);
    }
    return clamp(outward, -MAX_CURVATURE, MAX_CURVATURE);
}

fn jump(axis: i32, cell: vec2i) -> f32 {
    let before = cell - unit(axis);
    let fills = fills_around(axis, cell);
    let inward = f32(fills.y > HALF_FULL) - f32(fills.x > HALF_FULL);
    if inward == 0.0 || face_fractions(cell)[axis] == 0.0 {
        return 0.0;
    }
    let crossing = saturate(abs(HALF_FULL - fills.x) / max(abs(fills.y - fills.x), 1e-6));
    let curvature = mix(curvature_at(before), curvature_at(cell), crossing);
    let level = mix(level_at(before), level_at(cell), crossing);
    // The smoothing hides ripples, so the surface is also drawn toward the smoothed one.
    let bulge = (HALF_FULL - level) / SMOOTHED_SLOPE;
    let resolved = saturate(level / RESOLVED_LEVEL);
    let tension = material_at(select(before, cell, inward > 0.0)).tension * resolved * resolved;
    return inward * tension * (curvature + bulge * (curvature * curvature * BULGE_GAIN + RIPPLE_CURVATURE));
}

// On particles near the surface, which the jump in pressure does not reach.
fn pull_on_strays(axis: i32, cell: vec2i) -> f32 {
    let fills = fills_around(axis, cell);
    if grid[index_of(cell)].coefficient[axis] != 0.0 || face_fractions(cell)[axis] == 0.0 {
        return 0.0;
    }
    let material = material_at(cell);
    let inward = level_at(cell) - level_at(cell - unit(axis));
    let emptiness = saturate(1.0 - (fills.x + fills.y) * STRAY_FADE);
    return STRAY_PULL * inward * emptiness * material.tension / (face_density(axis, cell) + viscosity_of(material));
}

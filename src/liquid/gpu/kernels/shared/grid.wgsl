// What every kernel knows: the world, the substep, and where things lie on the grid. `uniforms.rs` explains each field.
//
// Cells are numbered as on the CPU, so the one in the world's bottom left corner is (1, 1). A cell holds the face to its
// left and the one below it.

struct Level {
    blocks: vec2i,
    first_block: u32,
    first_tile: u32,
}

struct FieldLayout {
    samples: vec2i,
    first: u32,
    cell: f32,
    steepness: f32,
    @size(12) has_terrain: u32,
}

struct World {
    size: vec2f,
    cells: vec2i,
    cell: f32,
    per_metre: f32,
    spacing: f32,
    has_obstacles: u32,
    level_count: u32,
    @size(12) first_coarse_level: u32,
    fields: array<FieldLayout, 2>,
    levels: array<Level, MAX_LEVELS>,
}

struct CellMaterial {
    relative_density: f32,
    viscosity_root: f32,
    tension: f32,
    damping: f32,
}

struct Material {
    in_cell: CellMaterial,
    friction: f32,
    slip: f32,
    undamped: f32,
    pinning: f32,
    @size(16) restitution: f32,
}

struct Substep {
    gravity_step: vec2f,
    down: vec2f,
    seconds: f32,
    flip_ratio: f32,
    number: u32,
    next_number: u32,
    separation_threshold: f32,
    correction_share: f32,
    least_load: f32,
    outlier_speed: f32,
    drift_time_scale: f32,
    diffusion_share: f32,
    first_material: u32,
    features: u32,
    materials: array<Material, MATERIALS>,
}

var<uniform> world: World;
var<uniform> substep: Substep;

fn has(feature: u32) -> bool {
    return (substep.features & feature) != 0u;
}

fn unit(axis: i32) -> vec2i {
    return vec2(1 - axis, axis);
}

// The grid's border is closed and empty, so it can stand in for what lies beyond.
fn on_grid(cell: vec2i) -> vec2i {
    return clamp(cell, vec2(0), world.cells - 1);
}

fn index_of(cell: vec2i) -> u32 {
    let at = on_grid(cell);
    return u32(at.y * world.cells.x + at.x);
}

fn tile_index(tile: vec2i) -> u32 {
    return u32(tile.y * (world.cells.x / TILE) + tile.x);
}

fn tile_of(cell: vec2i) -> vec2i {
    return on_grid(cell) / TILE;
}

// A product alone cannot be fused with anything, so all kernels agree on it.
fn cell_of(position: vec2f) -> vec2i {
    return vec2i(clamp(position, vec2(0.0), world.size) * world.per_metre) + 1;
}

fn center_of(cell: vec2i) -> vec2f {
    return (vec2f(cell) - 0.5) * world.cell;
}

fn total(values: vec4f) -> f32 {
    return (values.x + values.y) + (values.z + values.w);
}

fn perp(vector: vec2f) -> vec2f {
    return vec2(-vector.y, vector.x);
}

fn normalize_or(vector: vec2f, fallback: vec2f) -> vec2f {
    let square = dot(vector, vector);
    return select(fallback, vector * inverseSqrt(max(square, 1e-30)), square > 1e-30);
}

fn clamp_length(vector: vec2f, most: f32) -> vec2f {
    return vector * min(1.0, most / max(length(vector), 1e-15));
}

// From the nearest point of an edge, which is its two ends, to `point`.
fn offset_from_edge(edge: vec4f, point: vec2f) -> vec2f {
    let along = edge.zw - edge.xy;
    return point - edge.xy - along * saturate(dot(point - edge.xy, along) / max(dot(along, along), 1e-30));
}

// Extrapolates the velocity into the static solids, which is the free-slip boundary condition. It follows
// `transfer/extrapolation.rs`, on the ghost faces that the host has found.

struct GhostFace {
    face: vec2i,
    source: vec2i,
    along: vec2i,
    across_weights: vec2f,
    along_weight: f32,
    axis: i32,
    // 1 if the face is listed again next, for the other side of a thin wall.
    is_repeated: u32,
    // 1 in that second entry. The thread of the first sees to it.
    is_repeat: u32,
}

var<storage, read> ghost_faces: array<GhostFace>;
var<storage, read> grid: array<Cell>;
// As numbers, since the two faces of a cell belong to different threads, and a write to part of a vector may write it all.
var<storage, read_write> updates: array<f32>;

@compute @workgroup_size(256)
fn fill_ghost_faces(@builtin(global_invocation_id) id: vec3u) {
    let ghost = ghost_faces[id.x];
    if ghost.is_repeat != 0u || !is_active(tile_of(ghost.face)) {
        return;
    }
    let own = update_of(ghost.axis, ghost.face);
    var update = extrapolated(ghost, own);
    if ghost.is_repeated != 0u {
        update = extrapolated(ghost_faces[id.x + 1u], update);
    }
    let index = index_of(ghost.face);
    updates[4u * index + u32(ghost.axis)] = update.x;
    updates[4u * index + 2u + u32(ghost.axis)] += update.y - own.y;
}

// The displacement of a face, and its new velocity.
fn update_of(axis: i32, face: vec2i) -> vec2f {
    return vec2(updates[4u * index_of(face) + u32(axis)], grid[index_of(face)].velocity[axis]);
}

fn extrapolated(ghost: GhostFace, otherwise: vec2f) -> vec2f {
    let along = update_of(ghost.axis, ghost.along);
    if !is_liquid(ghost.source) {
        // Where the surface meets a wall, it copies the face that was extrapolated into the air beside it.
        let is_at_surface = is_liquid(ghost.source - unit(ghost.axis)) || is_liquid(ghost.source + unit(ghost.axis));
        return select(otherwise, along, ghost.along_weight > ALONG_WALL && is_at_surface);
    }
    let other = 1 - ghost.axis;
    let across = mat2x2(update_of(other, ghost.source), update_of(other, ghost.source + unit(other))) * ghost.across_weights;
    let material = material_at(ghost.source);
    let no_slip = viscosity_of(material) / (viscosity_of(material) + material.relative_density * NO_SLIP_RATE * substep.seconds + 1e-20);
    return (along * ghost.along_weight + across) * (1.0 - NO_SLIP_MIRROR * no_slip);
}

// What the particles gather from the two faces of a cell. It follows `transfer/grid_to_particle.rs`.

struct FaceUpdate {
    // In metres.
    displacement: vec2f,
    // u_new − α u_old, with α the FLIP ratio.
    change: vec2f,
}

// A point among the faces of one axis: the face below and left of it, and its offset from there.
struct Location {
    face: vec2i,
    offset: vec2f,
}

fn locate(axis: i32, position: vec2f) -> Location {
    let at = position * world.per_metre + 1.0 - 0.5 * vec2f(unit(1 - axis));
    return Location(vec2i(at), fract(at));
}

// Of that face, the one to its right, the one above, and above right.
fn bilinear_weights(offset: vec2f) -> vec4f {
    return vec4(1.0 - offset.x, offset.x, 1.0 - offset.x, offset.x) * vec4(vec2(1.0 - offset.y), vec2(offset.y));
}

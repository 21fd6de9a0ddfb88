// The places at which a particle that has no room looks for some. It follows `solid/depenetration.rs`.

// Ever larger, and different for each particle.
fn ring_radius(id: u32, ring: i32) -> f32 {
    return world.spacing * (FIRST_RADIUS + jitter(id).x / 8.0) * pow(RADIUS_GROWTH, f32(ring));
}

fn ring_offset(id: u32, ring: i32, turn: i32) -> vec2f {
    let angle = radians(360.0) * (f32(turn) + jitter(id).y) / DIRECTIONS;
    return vec2(cos(angle), sin(angle)) * ring_radius(id, ring);
}

// How many rings lie within this share of the world's longer side.
fn ring_count(id: u32, share: f32) -> i32 {
    return i32(ceil(log(share * max(world.size.x, world.size.y) / ring_radius(id, 0)) / log(RADIUS_GROWTH)));
}

// The contact law of a material. It follows `solid/particle_collision.rs`.

// The share of its speed `along` a surface that a particle keeps, when it loses that much `into` it.
fn tangential_share(material: Material, along: f32, into: f32, friction: f32) -> f32 {
    return max(1.0 - friction * into / max(along, 1e-15), 0.0) * material.slip;
}

fn bounce(material: Material, stopped: vec2f) -> vec2f {
    return stopped * material.restitution * f32(length(stopped) > RESTITUTION_THRESHOLD * length(substep.gravity_step));
}

// Drags the particles near each segment toward a velocity, as `forces/stir.rs` does.

struct Stir {
    start: vec2f,
    end: vec2f,
    velocity: vec2f,
    radius: f32,
    // Its rate times the length of the slice.
    strength: f32,
}

struct Stirs {
    count: u32,
    @align(16) list: array<Stir>,
}

var<storage, read> stirs: Stirs;
var<storage, read_write> particles: array<Particle>;

@compute @workgroup_size(256)
fn apply_stirs(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= population.count {
        return;
    }
    let position = particles[id.x].position;
    for (var index = 0u; index < stirs.count; index++) {
        let stir = stirs.list[index];
        let offset = offset_from_edge(vec4(stir.start, stir.end), position);
        if length(offset) < stir.radius {
            let weight = saturate(1.0 - dot(offset / stir.radius, offset / stir.radius));
            particles[id.x].velocity = mix(stir.velocity, particles[id.x].velocity, exp(-stir.strength * weight));
        }
    }
}

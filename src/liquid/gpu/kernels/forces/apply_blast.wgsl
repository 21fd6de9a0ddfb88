// Opens a cavity in the liquid and throws the particles outward, as `forces/blast.rs` does.

struct Blast {
    position: vec2f,
    radius: f32,
    speed: f32,
    cavity: f32,
}

var<uniform> call: Blast;
var<storage, read> particles: array<Particle>;
var<storage, read_write> unsorted: array<Particle>;

@compute @workgroup_size(256)
fn apply_blast(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= population.count {
        return;
    }
    var particle = particles[id.x];
    let apart = distance(particle.position, call.position);
    if apart < call.radius && call.speed != 0.0 {
        let strength = 1.0 - apart / call.radius;
        let away = normalize_or(particle.position - call.position, vec2(0.0, 1.0));
        let farther = sqrt(apart * apart + call.cavity * call.cavity * strength) - apart;
        particle.position = nudge(particle.position, particle.position + away * farther, ALL_BODIES);
        particle.velocity = clamp_length(particle.velocity + away * call.speed * strength, SPEED);
    }
    unsorted[id.x] = particle;
}

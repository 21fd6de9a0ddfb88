// Accelerates the particles in each selection, as `forces/push.rs` does. They have been tallied, to share a force by mass.

// The relative density of each material.
var<storage, read> call: array<f32>;
var<storage, read> tallies: array<u32>;
var<storage, read_write> particles: array<Particle>;

@compute @workgroup_size(256)
fn apply_pushes(@builtin(global_invocation_id) id: vec3u) {
    for (var index = 0u; index < selections.count && id.x < population.count; index++) {
        if is_selected(index, particles[id.x].position, particles[id.x].kind) {
            var mass = 0.0;
            for (var material = 0u; material < MATERIALS; material++) {
                mass += f32(tallies[index * TALLIES + material]) * call[material];
            }
            let push = selections.list[index];
            let gain = clamp_length(push.gain + push.impulse / max(mass, 1e-3), 2.0 * SPEED);
            particles[id.x].velocity = clamp_length(particles[id.x].velocity + gain, SPEED);
        }
    }
}

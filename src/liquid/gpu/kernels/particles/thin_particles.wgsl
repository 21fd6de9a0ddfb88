// Copies out one particle in every so many.

// How many.
var<uniform> call: u32;
var<storage, read> particles: array<Particle>;
var<storage, read_write> thinned: array<Particle>;

@compute @workgroup_size(256)
fn thin_particles(@builtin(global_invocation_id) id: vec3u) {
    if id.x * call < population.count {
        thinned[id.x] = particles[id.x * call];
    }
}

// Begins an edit that moves none of the particles which are there.

var<storage, read> particles: array<Particle>;
var<storage, read_write> unsorted: array<Particle>;

@compute @workgroup_size(256)
fn copy_particles(@builtin(global_invocation_id) id: vec3u) {
    if id.x < population.count {
        unsorted[id.x] = particles[id.x];
    }
}

// Mixes dye between the particles of a cell, as fast as they move past one another. It follows `material/dye.rs`. Only
// those of the first one's material take part, and which is first is a matter of chance.

struct Diffusion {
    seconds: f32,
}

var<uniform> call: Diffusion;
var<storage, read> runs: array<u32>;
var<storage, read_write> particles: array<Particle>;

@compute @workgroup_size(TILE, TILE)
fn diffuse_dye(@builtin(global_invocation_id) id: vec3u) {
    let run = runs[index_of(vec2i(id.xy))];
    let end = run_start(run) + run_length(run);
    if run_length(run) < 2u {
        return;
    }
    let first = particles[run_start(run)];
    var tints = vec4(0.0);
    // Of 1, the velocity and its square. Velocities are taken from the first's, which keeps their digits.
    var moments = vec4(0.0);
    for (var index = run_start(run); index < end; index++) {
        if material_of(particles[index].kind) == material_of(first.kind) {
            let velocity = particles[index].velocity - first.velocity;
            tints += tint_of(particles[index].dye);
            moments += vec4(1.0, velocity, dot(velocity, velocity));
        }
    }
    let mean = moments / moments.x;
    let share = MIXING * call.seconds * (sqrt(abs(mean.w - dot(mean.yz, mean.yz))) * world.per_metre - RESTING_SPREAD);
    for (var index = run_start(run); index < end && share > 0.0 && total(tints) > 0.0; index++) {
        if material_of(particles[index].kind) == material_of(first.kind) {
            particles[index].dye = dye_of(mix(tint_of(particles[index].dye), tints / moments.x, share / (1.0 + share)));
        }
    }
}

// The last pass of the sort: puts each particle into the run of its cell.

var<storage, read> unsorted: array<Particle>;
var<storage, read> runs: array<u32>;
var<storage, read_write> counts: array<atomic<u32>>;
var<storage, read_write> particles: array<Particle>;

@compute @workgroup_size(256)
fn place_particles(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u {
        population.count = atomicLoad(&population.sorted);
        population.admitted = 0u;
    }
    if id.x >= population.unsorted {
        return;
    }
    var particle = unsorted[id.x];
    if (particle.kind & IS_GONE) == 0u {
        let cell = index_of(cell_of(particle.position));
        let rank = atomicSub(&counts[cell], 1u) - 1u;
        particle.kind = material_of(particle.kind) | select(0u, IS_SURPLUS, rank >= CLUMP);
        particles[run_start(runs[cell]) + rank] = particle;
    }
}

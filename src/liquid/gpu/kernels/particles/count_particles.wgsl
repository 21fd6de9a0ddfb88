// The first pass of the counting sort, which ends every substep and every edit: counts the particles of each cell.

var<storage, read> unsorted: array<Particle>;
// The last pass leaves them zero again.
var<storage, read_write> counts: array<atomic<u32>>;

@compute @workgroup_size(256)
fn count_particles(@builtin(global_invocation_id) id: vec3u) {
    let count = unsorted_count();
    if id.x == 0u {
        population.unsorted = count;
        atomicStore(&population.sorted, 0u);
    }
    if id.x >= count {
        return;
    }
    let kind = unsorted[id.x].kind;
    if (kind & IS_GONE) == 0u {
        atomicAdd(&counts[index_of(cell_of(unsorted[id.x].position))], 1u);
    } else if (kind & IS_CRUSHED) == IS_CRUSHED {
        atomicAdd(&population.crushed, 1u);
    }
}

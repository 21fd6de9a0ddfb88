// Adds the candidates that have room to the end of `unsorted`, as far as the limit on particles allows.

// As in `shared/census.wgsl`, but `admitted` changes here.
struct Population {
    count: u32,
    admitted: atomic<u32>,
    unsorted: u32,
    sorted: u32,
    with_room: atomic<u32>,
    most: u32,
}

var<storage, read_write> population: Population;
var<storage, read_write> unsorted: array<Particle>;

@compute @workgroup_size(256)
fn admit(@builtin(global_invocation_id) id: vec3u) {
    let is_refused = candidates.is_all_or_nothing != 0u && population.count + atomicLoad(&population.with_room) > population.most;
    if id.x < candidates.count && !is_refused && (candidates.list[id.x].kind & IS_GONE) == 0u {
        let place = population.count + atomicAdd(&population.admitted, 1u);
        if place < population.most {
            unsorted[place] = candidates.list[id.x];
        }
    }
}

// The same as `population.wgsl`, for kernels that change it. What every particle reads is not atomic, since on
// Direct3D even a load of that would be contended.

struct Population {
    count: u32,
    admitted: u32,
    unsorted: u32,
    sorted: atomic<u32>,
    with_room: atomic<u32>,
    most: u32,
    crushed: atomic<u32>,
}

var<storage, read_write> population: Population;

// The length of `unsorted`, with those that have been admitted since the last sort.
fn unsorted_count() -> u32 {
    return min(population.count + population.admitted, population.most);
}

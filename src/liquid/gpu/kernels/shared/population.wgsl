// How many particles there are, for kernels that only read that. `particles.rs` explains each field.

struct Population {
    count: u32,
    admitted: u32,
    unsorted: u32,
    sorted: u32,
    with_room: u32,
    most: u32,
}

var<uniform> population: Population;

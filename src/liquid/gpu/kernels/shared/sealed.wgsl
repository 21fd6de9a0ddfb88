// Sealed regions, as in `pressure/null_space.rs`. A flood fill has no place here, so they are looked for only among the
// compartments of the static solids. Whoever includes this declares `surveys`.

// For each cell, its compartment, counted from 1.
var<storage, read> compartments: array<u32>;

// A survey of a compartment's full cells has these integers.
const SURVEY = 8u;
// How many have a face to the air, and how many have separated.
const BESIDE_AIR = 0u;
const SEPARATED = 1u;
// The sums of their density, their greatest density and their volume fraction.
const DENSITY = 2u;
const MAX_DENSITY = 3u;
const VOLUME = 4u;
// The greatest `height_key`.
const HIGHEST = 5u;
// The sum of the right-hand side, of the pressure and then of the density correction.
const SOURCES = 6u;

// The fixed points of those sums. The sources nearly cancel, so they may wrap around on the way.
const PER_VOLUME = 256.0;
const PER_SOURCE = 4096.0;

fn survey_of(cell: vec2i) -> u32 {
    return compartments[index_of(cell)] * SURVEY;
}

// It differs for each cell, and rises with its height in 511 steps.
fn height_key(cell: vec2i) -> i32 {
    let height = dot(center_of(cell) - world.size / 2.0, -substep.down) / length(world.size) + 0.5;
    return (i32(saturate(height) * 511.0) << 22u) | i32(index_of(cell));
}

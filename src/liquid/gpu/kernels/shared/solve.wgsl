// Where a solve stands. Each iteration has its own accumulators: from 0 on for the pressure, and from
// FIRST_DENSITY_ITERATION on for the density correction.

// The iteration times MAX_LEVELS, plus the level.
var<uniform> argument: u32;

fn this_level() -> u32 {
    return argument % MAX_LEVELS;
}

fn this_iteration() -> u32 {
    return argument / MAX_LEVELS;
}

fn is_for_density() -> bool {
    return this_iteration() >= FIRST_DENSITY_ITERATION;
}

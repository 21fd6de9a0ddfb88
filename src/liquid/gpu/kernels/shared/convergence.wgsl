// The host queues more iterations than a solve is likely to need. Those after it has converged do nothing.

// Before each iteration.
var<uniform> r_dot_r: array<Accumulator, ITERATIONS>;

fn has_converged() -> bool {
    let goal = select(value_of(r_dot_r[0]) * RESIDUAL * RESIDUAL, 0.0, is_for_density());
    return value_of(r_dot_r[this_iteration()]) <= max(goal, NEGLIGIBLE);
}

// A block's part in a V-cycle on the way down.

var<storage, read_write> residuals: array<f32>;
var<storage, read_write> smoothed: array<vec4f>;

fn rhs_of(level: u32, block: vec2i) -> vec4f {
    let first = 4u * block_index(level, block);
    return vec4(residuals[first], residuals[first + 1u], residuals[first + 2u], residuals[first + 3u]);
}

// Returns the right-hand side of its cell on the next level. The thread that `owns` it stores that, and its solution so far.
fn smooth_and_restrict(level: u32, block: vec2i, rhs: vec4f, owns: bool, thread: vec2i) -> f32 {
    let stencil = stencil_of(level, block);
    let x = presmooth(stencil, rhs, thread);
    let restricted = total(residual(stencil, x, rhs, thread));
    if owns {
        smoothed[block_index(level, block)] = x;
        residuals[slot_of(level + 1u, block)] = restricted;
    }
    return restricted;
}

// The two halves of a V-cycle on one level, for a workgroup of 16×16 blocks. Every thread must call each function.

// Two sheets, which are used in turn, so that an exchange needs only one barrier.
var<workgroup> sheets: array<vec4f, 512>;
var<private> sheet: i32;

// Shows a thread's block to the others.
fn publish(x: vec4f, thread: vec2i) {
    sheet = 256 - sheet;
    sheets[sheet + 16 * thread.y + thread.x] = x;
    workgroupBarrier();
}

fn published(thread: vec2i) -> vec4f {
    return sheets[sheet + 16 * (thread.y & 15) + (thread.x & 15)];
}

// A block of the next level, from the numbers that the 2×2 threads from a `corner` on have published.
fn published_block(corner: vec2i) -> vec4f {
    return vec4(published(corner).x, published(corner + unit(0)).x, published(corner + unit(1)).x, published(corner + 1).x);
}

fn residual(stencil: Stencil, x: vec4f, rhs: vec4f, thread: vec2i) -> vec4f {
    publish(x, thread);
    let around = Around(published(thread - unit(0)), published(thread - unit(1)), published(thread + unit(0)), published(thread + unit(1)));
    return at_unknowns(stencil, rhs - apply(stencil, x, around));
}

fn jacobi(stencil: Stencil, x: vec4f, rhs: vec4f, weight: f32, thread: vec2i) -> vec4f {
    return x + residual(stencil, x, rhs, thread) * stencil.inverse_diagonal * weight;
}

fn presmooth(stencil: Stencil, rhs: vec4f, thread: vec2i) -> vec4f {
    return jacobi(stencil, rhs * stencil.inverse_diagonal * GENTLE_JACOBI_WEIGHT, rhs, STRONG_JACOBI_WEIGHT, thread);
}

// Adds the `correction` of the coarser level first. It mirrors `presmooth`, so the cycle is symmetric.
fn postsmooth(stencil: Stencil, x: vec4f, correction: f32, rhs: vec4f, thread: vec2i) -> vec4f {
    let corrected = at_unknowns(stencil, x + correction * OVERCORRECTION);
    return jacobi(stencil, jacobi(stencil, corrected, rhs, STRONG_JACOBI_WEIGHT, thread), rhs, GENTLE_JACOBI_WEIGHT, thread);
}

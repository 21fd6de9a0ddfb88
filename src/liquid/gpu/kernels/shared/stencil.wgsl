// The weighted five-point Laplacian on one block, and its smoother.

var<storage, read> matrix: array<Couplings>;

struct Stencil {
    left: vec4f,
    below: vec4f,
    right: vec4f,
    above: vec4f,
    dirichlet: vec4f,
    // 0 where there is no unknown.
    inverse_diagonal: vec4f,
}

// The blocks of a vector around one.
struct Around {
    left: vec4f,
    below: vec4f,
    right: vec4f,
    above: vec4f,
}

fn stencil_of(level: u32, block: vec2i) -> Stencil {
    if !has_block(level, block) {
        return Stencil();
    }
    let own = matrix[block_index(level, block)];
    let next = matrix[block_index(level, block + unit(0))].across * f32(has_block(level, block + unit(0)));
    let upper = matrix[block_index(level, block + unit(1))].up * f32(has_block(level, block + unit(1)));
    let right = vec4(own.across.y, next.x, own.across.w, next.z);
    let above = vec4(own.up.zw, upper.xy);
    let diagonal = own.dirichlet + own.across + own.up + right + above;
    let inverse_diagonal = select(vec4(0.0), 1.0 / max(diagonal, vec4(1e-20)), diagonal > vec4(0.0));
    return Stencil(own.across, own.up, right, above, own.dirichlet, inverse_diagonal);
}

// A x. It takes the differences first, which keeps their digits under deep water.
fn apply(stencil: Stencil, x: vec4f, around: Around) -> vec4f {
    return stencil.dirichlet * x
        + stencil.left * (x - vec4(around.left.y, x.x, around.left.w, x.z))
        + stencil.below * (x - vec4(around.below.zw, x.xy))
        + stencil.right * (x - vec4(x.y, around.right.x, x.w, around.right.z))
        + stencil.above * (x - vec4(x.zw, around.above.xy));
}

fn at_unknowns(stencil: Stencil, x: vec4f) -> vec4f {
    return select(vec4(0.0), x, stencil.inverse_diagonal > vec4(0.0));
}

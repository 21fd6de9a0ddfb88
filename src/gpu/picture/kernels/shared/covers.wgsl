// The layout of `covers`: for each texel, the most that any body takes of its open share, and the most that a hidden
// one takes off MAX_LEVEL, each as an unorm16.

fn cover_index(texel: vec2i) -> u32 {
    return 2u * texel_index(texel);
}

fn cut_index(texel: vec2i) -> u32 {
    return cover_index(texel) + 1u;
}

// The share of a texel's kernel that is outside a solid, whose surface is so many metres away.
fn open_share(distance: f32) -> f32 {
    let depth = clamp(distance * shot.texels.per_metre / BODY_SOFTNESS, -1.0, 1.0);
    return 0.5 + depth * (1.0 - 0.5 * abs(depth));
}

// The two ends of each side of the bodies in view, in the world.
var<storage, read> cover_edges: array<vec4f>;

fn edge_at(index: u32) -> vec4f {
    return cover_edges[index];
}

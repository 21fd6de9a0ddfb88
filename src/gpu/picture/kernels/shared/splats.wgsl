// The layout of `splats`: planes of texels, each with two sums in fixed point, so that one atomic adds to both.
//
// The first has density, and density times foam. The next has density times the flow, to the right and downward, where
// a half is none. If there is dye, two have density times the tint, with its colours over MAX_ABSORPTION. If there are
// several materials, the rest have the density of each.

const FLOW_PLANE = 1u;
const DYE_PLANE = 2u;

// The density that fills a sum's 16 bits. That of liquid at rest is 1.
const MAX_DENSITY = 32.0;

fn splat_index(plane: u32, texel: vec2i) -> u32 {
    return plane * u32(shot.texels.size.x * shot.texels.size.y) + texel_index(texel);
}

fn has_several_materials() -> bool {
    return countOneBits(shot.materials) > 1u;
}

// Its place among those that there are.
fn rank_of(material: u32) -> u32 {
    return countOneBits(shot.materials & ((1u << material) - 1u));
}

fn material_plane(material: u32) -> u32 {
    return DYE_PLANE + 2u * shot.has_dye + rank_of(material) / 2u;
}

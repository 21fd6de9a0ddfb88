// The narrow band: the tiles near any particle. The grid is zero outside it.

// For each tile, the number of the last substep that it was in the band for.
var<storage, read> band: array<u32>;

fn is_active(tile: vec2i) -> bool {
    return band[tile_index(tile)] == substep.number;
}

// Whether it is active or has just retired. One that has is worked on once more, which leaves it zero.
fn is_live(tile: vec2i) -> bool {
    return substep.number - band[tile_index(tile)] <= 1u;
}

// As those of a liquid cell must be.
fn has_active_faces(cell: vec2i) -> bool {
    return is_active(tile_of(cell)) && is_active(tile_of(cell + unit(0))) && is_active(tile_of(cell + unit(1)));
}

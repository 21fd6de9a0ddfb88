// What the last survey of the compartments found.

var<storage, read> surveys: array<i32>;

// The mean density over that of rest, in a region that is full to the brim and under pressure. Elsewhere it is 0.
fn compression_at(cell: vec2i) -> f32 {
    if !has(MAY_BE_SEALED) || surveys[survey_of(cell) + BESIDE_AIR] > 0 {
        return 0.0;
    }
    let compression = f32(surveys[survey_of(cell) + DENSITY]) / f32(max(surveys[survey_of(cell) + MAX_DENSITY], 1));
    return select(0.0, compression, compression > COMPRESSED);
}

// Whether every cell of its compartment is an unknown, so that a constant can be added to them all.
fn has_null_space(cell: vec2i) -> bool {
    return survey_of(cell) > 0u && surveys[survey_of(cell) + BESIDE_AIR] + surveys[survey_of(cell) + SEPARATED] == 0;
}

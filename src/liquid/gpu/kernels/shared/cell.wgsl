// A cell of the MAC grid. Whoever includes this declares `grid`.
//
// A vec4 of a cell's faces, or of its neighbours, runs left, below, right, above.

struct Cell {
    // On its two faces.
    velocity: vec2f,
    // The same: 1 / (ρ θ) for an open face of a liquid cell, and else 0.
    coefficient: vec2f,
    density: f32,
    // The fill fraction. It is negated in a cell that has separated from its wall.
    fill: f32,
    // Of its two faces, as two unorm16.
    face_fractions: u32,
    // Its volume fraction and its greatest density, likewise.
    volumes: u32,
}

fn neighbour(cell: vec2i, side: i32) -> vec2i {
    return cell + unit(side % 2) * (side / 2 * 2 - 1);
}

// Direct3D's older compiler cannot assign to `sides[side]`.
fn with_side(sides: vec4f, side: i32, value: f32) -> vec4f {
    return select(sides, vec4(value), vec4(0, 1, 2, 3) == vec4(side));
}

fn face_fractions(cell: vec2i) -> vec2f {
    return unpack2x16unorm(grid[index_of(cell)].face_fractions);
}

fn open_faces(cell: vec2i) -> vec4f {
    return vec4(face_fractions(cell), face_fractions(cell + unit(0)).x, face_fractions(cell + unit(1)).y);
}

fn volume_fraction(cell: vec2i) -> f32 {
    return unpack2x16unorm(grid[index_of(cell)].volumes).x;
}

// Over what the cell has room for.
fn excess_density(cell: vec2i) -> f32 {
    return grid[index_of(cell)].density - unpack2x16unorm(grid[index_of(cell)].volumes).y;
}

fn is_liquid(cell: vec2i) -> bool {
    return grid[index_of(cell)].fill > HALF_FULL;
}

// Into the cell, through each face, with gravity added.
fn inward_velocities(cell: vec2i) -> vec4f {
    let after = vec2(grid[index_of(cell + unit(0))].velocity.x, grid[index_of(cell + unit(1))].velocity.y);
    return vec4(grid[index_of(cell)].velocity + substep.gravity_step, -(after + substep.gravity_step));
}

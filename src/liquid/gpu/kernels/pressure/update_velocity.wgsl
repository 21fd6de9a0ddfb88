// Applies gravity and the pressure gradient to the faces, extrapolates that into the air, and leaves it for the particles
// to gather. It follows `pressure/velocity_update.rs`, and tallies the speeds for the CFL condition.

struct Speeds {
    // The bits of a positive float, which are in the same order as it.
    fastest: atomic<u32>,
    outliers: atomic<u32>,
    faces: atomic<u32>,
    tiles: atomic<u32>,
}

var<storage, read> solutions: array<f32>;
var<storage, read> pressure_jumps: array<vec2f>;
var<storage, read_write> grid: array<Cell>;
var<storage, read_write> updates: array<FaceUpdate>;
var<storage, read_write> speeds: Speeds;

var<workgroup> fastest_in_tile: atomic<u32>;
var<workgroup> outliers_in_tile: atomic<u32>;
var<workgroup> faces_in_tile: atomic<u32>;

@compute @workgroup_size(TILE, TILE)
fn update_velocity(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    if !is_active(vec2i(tile.xy)) {
        return;
    }
    let cell = vec2i(id.xy);
    let index = index_of(cell);
    let across = extrapolated(0, cell);
    let up = extrapolated(1, cell);
    let velocity = grid[index].velocity + substep.gravity_step + vec2(across.x, up.x);
    let kept = velocity * (1.0 - vec2(damping_loss(0, cell), damping_loss(1, cell)));
    grid[index].velocity = kept;
    updates[index] = FaceUpdate(velocity * substep.seconds + vec2(across.y, up.y) * world.cell, updates[index].change + kept);

    let is_known = grid[index].coefficient > vec2(0.0);
    if any(is_known) {
        let speed = select(vec2(0.0), min(abs(velocity) * face_fractions(cell), vec2(SPEED)), is_known);
        atomicMax(&fastest_in_tile, bitcast<u32>(max(speed.x, speed.y)));
        atomicAdd(&outliers_in_tile, u32(speed.x > substep.outlier_speed) + u32(speed.y > substep.outlier_speed));
        atomicAdd(&faces_in_tile, u32(is_known.x) + u32(is_known.y));
    }
    workgroupBarrier();
    if thread == 0u {
        atomicMax(&speeds.fastest, atomicLoad(&fastest_in_tile));
        atomicAdd(&speeds.outliers, atomicLoad(&outliers_in_tile));
        atomicAdd(&speeds.tiles, 1u);
        atomicAdd(&speeds.faces, atomicLoad(&faces_in_tile));
    }
}

// For the face before a cell: its change of velocity, its shift of positions in cells, and 1 if it has those.
fn gradients(axis: i32, cell: vec2i) -> vec3f {
    let coefficient = grid[index_of(cell)].coefficient[axis];
    if coefficient == 0.0 {
        return vec3(0.0);
    }
    let before = slot_of(0u, cell - unit(axis));
    let own = slot_of(0u, cell);
    var fall = solutions[before] - solutions[own];
    if has(HAS_TENSION) {
        fall += pressure_jumps[index_of(cell)][axis];
    }
    let downhill = solutions[potential_offset() + before] - solutions[potential_offset() + own];
    return vec3(coefficient * fall, clamp(coefficient * downhill, -MAX_SHIFT, MAX_SHIFT), 1.0);
}

// A face that has none takes the mean of its neighbours that have. Farther out, particles are in free fall.
fn extrapolated(axis: i32, cell: vec2i) -> vec2f {
    var sum = gradients(axis, cell);
    if sum.z == 0.0 {
        for (var side = 0; side < 4; side++) {
            sum += gradients(axis, neighbour(cell, side));
        }
    }
    return sum.xy / max(sum.z, 1.0);
}

// The share of its velocity that a face loses, as in `pressure/damping.rs`.
fn damping_loss(axis: i32, cell: vec2i) -> f32 {
    var load = 0.0;
    for (var near = 0; near < 6; near++) {
        load += solutions[slot_of(0u, cell - unit(axis) * (near % 2) + unit(1 - axis) * (near / 2 - 1))];
    }
    let damping = 0.5 * (material_at(cell - unit(axis)).damping + material_at(cell).damping);
    return select(0.0, damping, load > material_at(cell).tension * MAX_LAPLACE_LOAD + substep.least_load);
}

// The drift velocity that lets materials of different density slip past one another, as in `material/drift.rs`. It leaves
// each particle's drift where `advect` will put its position.

var<storage, read> particles: array<Particle>;
var<storage, read> grid: array<Cell>;
var<storage, read> solutions: array<f32>;
var<storage, read_write> unsorted: array<Particle>;

// As a share of its own: a particle with no other density this far off around it is among its like.
const ALIKE = 1e-3;

@compute @workgroup_size(256)
fn drift(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= population.count {
        return;
    }
    let position = particles[id.x].position;
    let density = substep.materials[material_of(particles[id.x].kind)].in_cell.relative_density;
    var metres = vec2(0.0);
    if is_near_another(cell_of(position), density) {
        for (var face = 0; face < 8; face++) {
            let axis = face / 4;
            let at = locate(axis, position);
            let across = drift_across(axis, at.face + vec2(face % 2, face % 4 / 2), density);
            metres += vec2f(unit(axis)) * bilinear_weights(at.offset)[face % 4] * across;
        }
    }
    unsorted[id.x].position = metres;
}

fn mixture(cell: vec2i) -> f32 {
    return material_at(cell).relative_density;
}

fn is_near_another(cell: vec2i, density: f32) -> bool {
    var most = 0.0;
    for (var near = 0; near < 9; near++) {
        // The cell, its diagonal neighbours, and those two cells off along the axes.
        let offset = vec2(near % 3, near / 3) - 1;
        let other = cell + vec2(offset.x + offset.y, offset.x - offset.y);
        most = max(most, abs(mixture(other) - density) * f32(grid[index_of(other)].density > 0.0));
    }
    return most > ALIKE * density;
}

// How much lighter it is than the second cell on one side. The first still holds some of both.
fn lighter_than(near: vec2i, far: vec2i, density: f32) -> f32 {
    let other = mixture(select(near, far, is_liquid(far)));
    return (other - density) / max(other, density);
}

fn drift_share(ahead: f32, behind: f32) -> f32 {
    return min(saturate(ahead), saturate(ahead) * EDGE_DRIFT + saturate(behind) * LONE_DROP_GAIN);
}

fn drift_across(axis: i32, cell: vec2i, density: f32) -> f32 {
    let back = cell - unit(axis);
    if !is_liquid(back) || !is_liquid(cell) {
        return 0.0;
    }
    let push = grid[index_of(cell)].coefficient[axis] * (solutions[slot_of(0u, back)] - solutions[slot_of(0u, cell)]);
    let sides = vec2(lighter_than(cell, cell + unit(axis), density), lighter_than(back, back - unit(axis), density));
    let along_push = select(sides.yx, sides, push > 0.0);
    let contrast = drift_share(along_push.x, along_push.y) - drift_share(-along_push.y, -along_push.x);
    let drag = VISCOUS_DRAG * substep.drift_time_scale / max(substep.seconds, 1e-9);
    let resistance = viscosity_of(material_at(cell)) / mixture(cell) * drag + 1.0;
    let most = MAX_DRIFT * world.cell;
    let metres = clamp(push * contrast * substep.drift_time_scale / resistance, -most, most);
    return metres * saturate((FULL_EXCESS - excess_density(select(back, cell, metres > 0.0))) * HINDRANCE_SLOPE);
}

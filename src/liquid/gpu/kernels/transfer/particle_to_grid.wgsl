// Particle to grid (P2G). The particles are sorted, so each cell gathers from the nine around it, with no atomics.
//
// It also starts each cell with the static solids, and each face's update with its part from the old velocity.

var<storage, read> particles: array<Particle>;
var<storage, read> runs: array<u32>;
var<storage, read> uncovered: array<vec2u>;
var<storage, read_write> grid: array<Cell>;
var<storage, read_write> updates: array<FaceUpdate>;
var<storage, read_write> mixtures: array<CellMaterial>;

// So many of a cell's particles stand for all, where four are usual. It bounds the work in a crush.
const MAX_GATHERED = 32u;

@compute @workgroup_size(TILE, TILE)
fn particle_to_grid(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u) {
    if !is_live(vec2i(tile.xy)) {
        return;
    }
    let cell = vec2i(id.xy);
    var volume = 0.0;
    var mass = vec2(0.0);
    var momentum = vec2(0.0);
    var mixture = vec4(0.0);
    var mixed_volume = 0.0;
    let first = properties_of(substep.first_material);
    for (var near = 0; near < 9; near++) {
        let run = runs[index_of(cell + vec2(near % 3, near / 3) - 1)];
        let count = min(run_length(run), MAX_GATHERED);
        let share = f32(run_length(run)) / f32(max(count, 1u));
        for (var index = run_start(run); index < run_start(run) + count; index++) {
            let from_corner = particles[index].position * world.per_metre - vec2f(cell - 1);
            let at_faces = max(1.0 - abs(from_corner), vec2(0.0));
            let at_center = max(1.0 - abs(from_corner - 0.5), vec2(0.0));
            let weight = at_center.x * at_center.y * share;
            var properties = first;
            if has(IS_MIXED) {
                properties = properties_of(material_of(particles[index].kind));
                mixture += properties * (weight + NEIGHBOUR_WEIGHT);
                mixed_volume += weight + NEIGHBOUR_WEIGHT;
            }
            let masses = (at_faces * at_center.yx * share + NEIGHBOUR_WEIGHT) * properties.x;
            volume += weight;
            mass += masses;
            momentum += masses * particles[index].velocity;
        }
    }
    let index = index_of(cell);
    let velocity = momentum / max(mass, vec2(1e-20));
    grid[index] = Cell(velocity, vec2(0.0), volume / PARTICLES_PER_CELL, 0.0, uncovered[index].x, uncovered[index].y);
    updates[index] = FaceUpdate(vec2(0.0), -substep.flip_ratio * velocity);
    if has(IS_MIXED) {
        let mean = select(first, mixture / max(mixed_volume, 1e-20), mixed_volume > 0.0);
        mixtures[index] = CellMaterial(mean.x, mean.y, mean.z, mean.w);
    }
}

fn properties_of(material: u32) -> vec4f {
    let own = substep.materials[material].in_cell;
    return vec4(own.relative_density, own.viscosity_root, own.tension, own.damping);
}

// Copies out what the last substep knew of some cells.

struct Rect {
    start: vec2i,
    size: vec2i,
}

struct Reading {
    pressure: f32,
    fill_fraction: f32,
    openness: f32,
}

var<uniform> call: Rect;
var<storage, read> grid: array<Cell>;
var<storage, read> solutions: array<f32>;
var<storage, read_write> readings: array<Reading>;

@compute @workgroup_size(TILE, TILE)
fn probe_cells(@builtin(global_invocation_id) id: vec3u) {
    let offset = vec2i(id.xy);
    let cell = call.start + offset;
    if all(offset < call.size) {
        let fill_fraction = abs(grid[index_of(cell)].fill);
        readings[offset.y * call.size.x + offset.x] = Reading(solutions[slot_of(0u, cell)], fill_fraction, total(open_faces(cell)));
    }
}

// Makes the sources of a sealed region sum to zero, which is the compatibility condition, and pins its highest cell.

// 0 for the pressure, and 1 for the density correction.
var<uniform> argument: u32;
var<storage, read> grid: array<Cell>;
var<storage, read_write> matrix: array<f32>;
var<storage, read_write> residuals: array<f32>;

@compute @workgroup_size(TILE, TILE)
fn remove_null_space(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u) {
    let cell = vec2i(id.xy);
    if !is_active(vec2i(tile.xy)) || !is_liquid(cell) || !has_null_space(cell) {
        return;
    }
    let survey = survey_of(cell);
    let mean = f32(surveys[survey + SOURCES + argument]) / PER_SOURCE / (f32(max(surveys[survey + VOLUME], 1)) / PER_VOLUME);
    residuals[slot_of(0u, cell)] -= mean * volume_fraction(cell);
    if i32(index_of(cell)) == surveys[survey + HIGHEST] % (1 << 22) {
        matrix[entry_of(0u, cell) + 8u] = 1.0;
    }
}

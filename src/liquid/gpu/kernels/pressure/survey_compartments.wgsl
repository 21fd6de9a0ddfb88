// Sums the right-hand side in each compartment, and before the pressure solve also finds whether that is sealed.

// 0 for the pressure, and 1 for the density correction.
var<uniform> argument: u32;
var<storage, read> grid: array<Cell>;
var<storage, read> residuals: array<f32>;
var<storage, read_write> surveys: array<atomic<i32>>;

// Most tiles lie in one compartment, and add to its survey once.
var<workgroup> last_survey: atomic<u32>;
var<workgroup> in_tile: array<atomic<i32>, SURVEY>;

@compute @workgroup_size(TILE, TILE)
fn survey_compartments(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    if !is_active(vec2i(tile.xy)) {
        return;
    }
    let cell = vec2i(id.xy);
    let is_full = abs(grid[index_of(cell)].fill) > HALF_FULL;
    if is_full {
        atomicMax(&last_survey, survey_of(cell));
    }
    workgroupBarrier();
    if is_full {
        add(cell, SOURCES + argument, residuals[slot_of(0u, cell)] * PER_SOURCE);
        if argument == 0u {
            describe(cell);
        }
    }
    workgroupBarrier();
    if thread < SURVEY {
        add_to_survey(atomicLoad(&last_survey), thread, atomicLoad(&in_tile[thread]));
    }
}

fn describe(cell: vec2i) {
    let own = grid[index_of(cell)];
    let open = open_faces(cell);
    for (var side = 0; side < 4; side++) {
        add(cell, BESIDE_AIR, f32(open[side] > 0.0 && abs(grid[index_of(neighbour(cell, side))].fill) <= HALF_FULL));
    }
    add(cell, SEPARATED, f32(own.fill < 0.0));
    add(cell, DENSITY, own.density * PER_VOLUME);
    add(cell, MAX_DENSITY, unpack2x16unorm(own.volumes).y * PER_VOLUME);
    add(cell, VOLUME, volume_fraction(cell) * PER_VOLUME);
    if survey_of(cell) == atomicLoad(&last_survey) {
        atomicMax(&in_tile[HIGHEST], height_key(cell));
    } else {
        add_to_survey(survey_of(cell), HIGHEST, height_key(cell));
    }
}

fn add(cell: vec2i, entry: u32, term: f32) {
    let whole = i32(round(term));
    if whole != 0 && survey_of(cell) == atomicLoad(&last_survey) {
        atomicAdd(&in_tile[entry], whole);
    } else {
        add_to_survey(survey_of(cell), entry, whole);
    }
}

fn add_to_survey(survey: u32, entry: u32, term: i32) {
    if entry == HIGHEST {
        atomicMax(&surveys[survey + entry], term);
    } else if term != 0 {
        atomicAdd(&surveys[survey + entry], term);
    }
}

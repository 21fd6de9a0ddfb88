// Colours the liquid by the pressure or the vorticity that the last substep left. It follows `liquid/charts.rs`.

var<storage, read> grid: array<Cell>;
var<storage, read> solutions: array<f32>;
// At every so many texels: the square of the reading and 1, or zeros where there is no liquid.
var<storage, read_write> chart_samples: array<vec2f>;

@compute @workgroup_size(TILE, TILE)
fn colour_chart(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    if !has_texel(texel) {
        return;
    }
    let own = texels[texel_index(texel)];
    let in_cells = clamp(point_of(vec2f(texel)), vec2(0.0), world.size) * world.per_metre;
    var reading = 0.0;
    if own.level > 0.1 {
        if shot.view == PRESSURE_VIEW {
            reading = pressure_at(in_cells + 0.5);
        } else {
            reading = vorticity_at(in_cells + 1.0);
        }
    }
    let share = reading / shot.range;
    let colour = along_ramp(select(0.5 + 0.5 * share, share, shot.view == PRESSURE_VIEW));
    store_colour(texel, vec4(colour, 0.0), vec4(0.5, 0.5, 0.0, 0.5), false);

    if all(texel % shot.sample_stride == vec2(0)) {
        let across = (shot.texels.size.x + shot.sample_stride - 1) / shot.sample_stride;
        let weight = f32(own.level > 0.5 && own.open > 0.5);
        chart_samples[dot(texel / shot.sample_stride, vec2(1, across))] = vec2(reading * reading, 1.0) * weight;
    }
}

// Between the cells' centres, which lie on whole numbers. Those in a solid are left out of the mean.
fn pressure_at(place: vec2f) -> f32 {
    var sums = vec2(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let cell = corner_of(vec2i(place), corner);
        let weight = bilinear_weight(fract(place), corner) * f32(total(open_faces(cell)) > 0.0);
        sums += weight * vec2(solutions[slot_of(0u, cell)], 1.0);
    }
    return shot.pascals_per_unit * sums.x / max(sums.y, 1e-20);
}

// Between the cells' bottom left corners, likewise.
fn vorticity_at(place: vec2f) -> f32 {
    var sum = 0.0;
    for (var corner = 0; corner < 4; corner++) {
        sum += bilinear_weight(fract(place), corner) * vorticity_at_corner(corner_of(vec2i(place), corner));
    }
    return sum;
}

// It is zero unless all four cells around are liquid.
fn vorticity_at_corner(of_cell: vec2i) -> f32 {
    var circulation = 0.0;
    for (var corner = 0; corner < 4; corner++) {
        let cell = corner_of(of_cell - 1, corner);
        if grid[index_of(cell)].density <= HALF_FULL {
            return 0.0;
        }
        let after = vec2(grid[index_of(cell + unit(0))].velocity.x, grid[index_of(cell + unit(1))].velocity.y);
        circulation += dot(perp(vec2f(cell - of_cell) + 0.5), grid[index_of(cell)].velocity + after);
    }
    return 0.5 * circulation * world.per_metre;
}

// Daylight is followed along slanting rays, which are RAY_SPACING texels apart and have a sample every so many rows.

var<storage, read_write> daylight: array<f32>;

// The first passes to the left of the bottom left corner.
fn column_of_ray(ray: f32, row: f32) -> f32 {
    return (ray - 1.0) * RAY_SPACING - LEAN * (f32(shot.texels.size.y) - row);
}

// Through a quadratic B-spline across the rays, so that shadows are as soft as the CPU's.
fn daylight_at(texel: vec2i) -> f32 {
    let place = vec2(f32(texel.x) - column_of_ray(0.0, f32(texel.y)), f32(texel.y)) / RAY_SPACING;
    let past = place.x - round(place.x);
    let weights = vec3(0.5 * (0.5 - past) * (0.5 - past), 0.75 - past * past, 0.5 * (0.5 + past) * (0.5 + past));
    var light = 0.0;
    for (var ray = 0; ray < 3; ray++) {
        let above = i32(place.y) * shot.ray_count + max(i32(round(place.x)) + ray - 1, 0);
        light += weights[ray] * mix(daylight[above], daylight[above + shot.ray_count], fract(place.y));
    }
    return light;
}

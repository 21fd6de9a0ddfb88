// Draws each particle as itself, paler as it is faster. It follows `colour_at_speed` in `raster/dots.rs`.

var<storage, read> particles: array<Particle>;

@compute @workgroup_size(256)
fn draw_particles(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= population.count {
        return;
    }
    let particle = particles[id.x];
    let style = shot.styles[material_of(particle.kind)];
    let dye = tint_of(particle.dye);
    let speed = length(particle.velocity) * shot.per_speed;
    let own = mix(light_of(dye, style.finish.tint), along_ramp(1.0), min(0.7 * speed, 0.7));
    let colour = select(own, along_ramp(speed), style.is_uncoloured != 0u && dye.w < 0.2);
    draw_dot(PLAIN, particle, 0.0, DOT_RADIUS, vec4(colour, 1.0));
}

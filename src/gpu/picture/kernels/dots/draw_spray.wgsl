// Fast particles near the air gather foam. Lone ones become droplets, and some foamy ones bubbles. It follows
// `raster/spray.rs`.

var<storage, read> particles: array<Particle>;

@compute @workgroup_size(256)
fn draw_spray(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= population.count {
        return;
    }
    let particle = particles[id.x];
    let style = shot.styles[material_of(particle.kind)];
    let place = place_of(shot.texels, particle);
    let first = vec2i(floor(place));
    let around = texels[texel_index(first)];

    let before = foam_of(particle.id);
    let speed = clamp(length(particle.velocity) * shot.per_speed - 0.2, 0.0, 0.8) * f32(has_texel(first));
    let gathered = shot.elapsed * style.foaminess * speed * (9.0 * saturate(2.5 * (1.0 - around.near)) + 1.2 * speed);
    let amount = saturate(select(0.0, before * exp(-shot.elapsed / FOAM_LIFE), before > 1e-3) + gathered);
    if amount != before {
        set_foam(particle.id, amount);
    }
    if !has_texel(first) {
        return;
    }

    // The level changes by less than this much within a texel, so most particles need no second look.
    var level = around.level;
    if level < 1.0 {
        level = 0.0;
        for (var corner = 0; corner < 4; corner++) {
            level += bilinear_weight(fract(place), corner) * texels[texel_index(corner_of(first, corner))].level;
        }
    }
    let is_lit = shot.view == LIT_VIEW;
    let chance = jitter(particle.id);
    let opacity = min(2.4 * amount - 0.5 * (1.0 + chance.y), 0.75);
    if level < DROPLET_LEVEL {
        let grown = saturate((DROPLET_LEVEL - level) / (DROPLET_LEVEL - LONE_LEVEL));
        let pallor = f32(is_lit) * style.foaminess * (0.3 + 0.3 * amount);
        let colour = mix(light_of(tint_of(particle.dye), style.finish.tint), vec3(1.0), pallor);
        let radius = grown * (0.48 + 0.24 * chance.x * abs(chance.x));
        draw_dot(select(PLAIN, DROPLET, is_lit), particle, EXPOSURE, radius, vec4(colour, 1.0));
    } else if is_lit && particle.id % PARTICLES_PER_BUBBLE == 0u && opacity >= 0.05 {
        let square = chance.x * chance.x;
        draw_dot(BUBBLE, particle, 0.0, 0.3 + 0.45 * square * square, vec4(vec3(1.0), opacity));
    }
}

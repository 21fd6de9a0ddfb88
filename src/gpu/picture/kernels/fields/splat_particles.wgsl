// Lays the particles on the texels with bilinear weights. It follows `raster/splat.rs`.
//
// It scatters, since a picture between two steps has each particle many cells away from its run.

var<storage, read> particles: array<Particle>;
var<storage, read_write> splats: array<atomic<u32>>;

// Under half of a sum's last bit. From far away a particle is worth less than that bit, and must not always be lost.
var<private> dither: f32;

@compute @workgroup_size(256)
fn splat_particles(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= population.count {
        return;
    }
    let particle = particles[id.x];
    let place = place_of(shot.texels, particle);
    if any(place < vec2(-1.0)) || any(place > vec2f(shot.texels.size)) {
        return;
    }
    dither = jitter(~particle.id).x * 0.499 / 65535.0;
    let velocity = vec2(particle.velocity.x, -particle.velocity.y) * shot.per_speed;
    scatter(0u, place, vec2(1.0, foam_of(particle.id)));
    scatter(FLOW_PLANE, place, 0.5 + 0.5 * velocity / (0.5 + length(velocity)));
    if shot.has_dye != 0u && any(particle.dye != vec2(0u)) {
        scatter(DYE_PLANE, place, unpack2x16unorm(particle.dye.x));
        scatter(DYE_PLANE + 1u, place, unpack2x16unorm(particle.dye.y) * vec2(1.0, MAX_ABSORPTION));
    }
    if has_several_materials() {
        let material = material_of(particle.kind);
        scatter(material_plane(material), place, vec2f(unit(i32(rank_of(material) % 2u))));
    }
}

fn scatter(plane: u32, place: vec2f, load: vec2f) {
    for (var corner = 0; corner < 4; corner++) {
        let texel = corner_of(vec2i(floor(place)), corner);
        if has_texel(texel) {
            let weight = bilinear_weight(fract(place), corner) * shot.area / MAX_DENSITY;
            atomicAdd(&splats[splat_index(plane, texel)], pack2x16unorm(load * weight + dither));
        }
    }
}

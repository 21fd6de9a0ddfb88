// Moves the particles out of the solids that have appeared on them, but not through those that were there. It follows
// `solid/depenetration.rs`.

var<storage, read> particles: array<Particle>;
var<storage, read_write> unsorted: array<Particle>;

@compute @workgroup_size(256)
fn depenetrate(@builtin(global_invocation_id) id: vec3u) {
    if id.x < population.count {
        unsorted[id.x] = with_room(particles[id.x]);
    }
}

fn with_room(covered: Particle) -> Particle {
    var particle = covered;
    let way = nearest_solid(covered.position, ALL_BODIES);
    if way.distance >= contact_distance() / 4.0 {
        return particle;
    }
    // The shortest way out comes first. It ends in a band, so that particles do not land on one another.
    let depth = max(-way.distance, 0.0);
    let band = (jitter(covered.id).x + 1.0) / 2.0 * min(depth, BAND_DEPTH * world.spacing);
    var offset = way.normal * (depth + world.spacing / 4.0 + band);
    for (var tries = 0; tries <= DIRECTIONS * ring_count(covered.id, MAX_RADIUS_IF_COVERED); tries++) {
        particle.position = covered.position + offset;
        if admits(particle.position, ALL_BODIES) && !has_wall_between(covered.position, particle.position) {
            return particle;
        }
        offset = ring_offset(covered.id, tries / DIRECTIONS, tries % DIRECTIONS);
    }
    particle.kind |= IS_CRUSHED;
    return particle;
}

// A body that `start` is in does not count.
fn has_wall_between(start: vec2f, end: vec2f) -> bool {
    var walk = candidates_along(start, end);
    while next(&walk) {
        let outside = nearest_on_outline(outline_of(walk.body), to_local(bodies[walk.body].pose, start)).distance;
        if outside >= contact_distance() / 4.0 && is_hit(sweep_body(walk.body, start, end)) {
            return true;
        }
    }
    return is_hit(sweep_terrain(EARLIER, start, end, contact_distance()));
}

// Sweeps each particle's path against the bodies as they moved. It follows `solid/body_collision.rs`.

var<storage, read> particles: array<Particle>;
var<uniform> slips: array<vec3f, SHAPES>;
var<storage, read_write> unsorted: array<Particle>;

// Where a path ends instead, if a body is in its way, and the normal that it met there.
struct Deflection {
    is_met: bool,
    end: vec2f,
    normal: vec2f,
}

@compute @workgroup_size(256)
fn collide_with_bodies(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= population.count {
        return;
    }
    let start = particles[id.x].position;
    let wanted = Motion(unsorted[id.x].position, unsorted[id.x].velocity);
    let material = substep.materials[material_of(unsorted[id.x].kind)];
    var motion = wanted;
    var normal = vec2(0.0, 1.0);
    var surface = wanted.velocity;
    // It is passed between the bodies and the static solids, until it is clear of all.
    for (var rounds = 0; rounds < MAX_ROUNDS; rounds++) {
        var is_touched = false;
        var walk = candidates_along(start, motion.position);
        while next(&walk) {
            // Once things conflict, it is enough to be outside.
            let stand_off = select(contact_distance(), bodies[walk.body].thickening + SKIN * world.spacing, rounds == 0);
            let met = deflect(walk.body, start, motion.position, stand_off);
            if met.is_met {
                is_touched = true;
                normal = met.normal;
                surface = velocity_at(walk.body, met.end - normal * stand_off);
                motion = Motion(met.end, surface + respond(material, motion.velocity - surface, normal));
            }
        }
        if !is_touched {
            if rounds > 0 {
                let correction = normalize_or(motion.position - wanted.position, vec2(0.0));
                unsorted[id.x].position = motion.position;
                unsorted[id.x].velocity = clamp_length(surface + without_part_into(motion.velocity - surface, correction), SPEED);
            }
            return;
        }
        motion = slide(start, motion, contact_distance(), STATIC_BODIES);
    }
    // Squeezed, it has no speed of its own.
    unsorted[id.x].velocity = clamp_length(surface, SPEED);
    squeeze_out(id.x, motion.position, normal);
}

fn velocity_at(index: u32, point: vec2f) -> vec2f {
    let body = bodies[index];
    let velocity = body.end_velocity + slips[body.slot];
    return velocity.xy + perp(point - body.origin - (body.pose.position - body.previous_pose.position)) * velocity.z;
}

fn respond(material: Material, relative: vec2f, normal: vec2f) -> vec2f {
    let into = -dot(relative, normal);
    if into <= 0.0 {
        return relative;
    }
    let along = relative + normal * into;
    return along * tangential_share(material, length(along), into, material.friction) + bounce(material, normal * into);
}

// The path is taken into the body's own frame: its start by where the body was, and its end by where it is.
fn deflect(body: u32, start: vec2f, end: vec2f, stand_off: f32) -> Deflection {
    let pose = bodies[body].pose;
    var previous = bodies[body].previous_pose;
    // A ball looks the same however it turns. In its turning frame, a path that passes it could seem to go through it.
    previous.rotation = select(previous.rotation, pose.rotation, bodies[body].is_ball != 0u);
    var at = to_local(previous, start);
    var met = Deflection(false, to_local(pose, end), vec2(0.0));
    if bodies[body].moves == 0u || passes_by(body, at, met.end, stand_off) {
        return met;
    }
    let contact = contact_distance();
    for (var turn = 0; turn < MAX_TURNS; turn++) {
        let hit = sweep_outline(outline_of(body), at, met.end, contact / 2.0);
        if !is_hit(hit) {
            break;
        }
        at += (met.end - at) * hit.share;
        let along = met.end + hit.normal * (stand_off + contact - dot(met.end - at, hit.normal));
        met = Deflection(true, select(along, at, turn == MAX_TURNS - 1), hit.normal);
    }
    let nearest = nearest_on_outline(outline_of(body), met.end);
    if nearest.distance < stand_off {
        met = Deflection(true, met.end + nearest.normal * (stand_off - nearest.distance + contact), nearest.normal);
    }
    return Deflection(met.is_met, to_world(pose, met.end), rotate(pose.rotation, met.normal));
}

// One that is pressed along `normal` leaves sideways, as a film of water would, or else in any direction. It never
// passes what stands still. With no room anywhere, it is crushed.
fn squeeze_out(index: u32, position: vec2f, normal: vec2f) {
    let id = unsorted[index].id;
    let rings = ring_count(id, MAX_RADIUS_IF_SQUEEZED);
    for (var tries = -1; tries < (2 + DIRECTIONS) * rings; tries++) {
        var offset = vec2(0.0);
        if tries >= 2 * rings {
            offset = ring_offset(id, (tries - 2 * rings) / DIRECTIONS, tries % DIRECTIONS);
        } else if tries >= 0 {
            offset = perp(normal) * ring_radius(id, tries / 2) * f32(1 - tries % 2 * 2);
        }
        let place = nudge(position, position + offset, STATIC_BODIES);
        if admits(place, ALL_BODIES) {
            unsorted[index].position = place;
            return;
        }
    }
    unsorted[index].kind |= IS_CRUSHED;
}

// All that a particle can meet: the world's edges, the terrain and the bodies. It follows `solids.rs`.

// Which bodies a question is about.
const STATIC_BODIES = 0u;
const ALL_BODIES = 1u;

fn contact_distance() -> f32 {
    return CONTACT_DISTANCE * world.spacing;
}

// The nearest terrain or body. One that is farther than a cell may be missed.
fn nearest_solid(point: vec2f, which: u32) -> Nearest {
    var nearest = nearest_terrain(PRESENT, point);
    var walk = candidates_along(point, point);
    while next(&walk) {
        let pose = bodies[walk.body].pose;
        let local = to_local(pose, point);
        if bodies[walk.body].moves <= which && !passes_by(walk.body, local, local, 2.0 * world.cell) {
            let found = nearest_on_outline(outline_of(walk.body), local);
            if found.distance < nearest.distance {
                nearest = Nearest(found.distance, rotate(pose.rotation, found.normal));
            }
        }
    }
    return nearest;
}

// Whether a particle may be at `point`.
fn admits(point: vec2f, which: u32) -> bool {
    let least = contact_distance() / 4.0;
    return all(min(point, world.size - point) >= vec2(least)) && nearest_solid(point, which).distance >= least;
}

fn sweep_edges(start: vec2f, end: vec2f) -> Hit {
    var first = NO_HIT;
    for (var axis = 0; axis < 2; axis++) {
        let travel = end[axis] - start[axis];
        let room = max(select(world.size[axis] - start[axis], start[axis], travel < 0.0) - contact_distance(), 0.0);
        if abs(travel) > room {
            first = earlier(first, Hit(room / abs(travel), -sign(travel) * vec2f(unit(axis))));
        }
    }
    return first;
}

// As it stands at the end of the substep.
fn sweep_body(body: u32, start: vec2f, end: vec2f) -> Hit {
    let pose = bodies[body].pose;
    let path = vec4(to_local(pose, start), to_local(pose, end));
    if passes_by(body, path.xy, path.zw, contact_distance()) {
        return NO_HIT;
    }
    let hit = sweep_outline(outline_of(body), path.xy, path.zw, contact_distance());
    return Hit(hit.share, rotate(pose.rotation, hit.normal));
}

fn sweep(start: vec2f, wanted: vec2f, which: u32) -> Hit {
    let edge = sweep_edges(start, wanted);
    let share = min(edge.share, 1.0);
    let end = start + (wanted - start) * share;
    var inside = sweep_terrain(PRESENT, start, end, contact_distance());
    var walk = candidates_along(start, end);
    while next(&walk) {
        if bodies[walk.body].moves <= which {
            inside = earlier(inside, sweep_body(walk.body, start, end));
        }
    }
    if is_hit(inside) {
        return Hit(inside.share * share, inside.normal);
    }
    return edge;
}

struct Motion {
    position: vec2f,
    velocity: vec2f,
}

// Takes from a velocity its part against a `normal`.
fn without_part_into(velocity: vec2f, normal: vec2f) -> vec2f {
    return velocity - normal * min(dot(velocity, normal), 0.0);
}

// Moves from `start` toward where a motion is `wanted` to end. At each contact, the rest of the path is laid along the
// surface and lifted off it by `lift`.
fn slide(start: vec2f, wanted: Motion, lift: f32, which: u32) -> Motion {
    var at = start;
    var goal = wanted;
    for (var turn = 0; turn < MAX_TURNS; turn++) {
        let hit = sweep(at, goal.position, which);
        if !is_hit(hit) {
            at = goal.position;
            break;
        }
        at += (goal.position - at) * hit.share;
        goal.position += hit.normal * (lift - dot(goal.position - at, hit.normal));
        goal.velocity = without_part_into(goal.velocity, hit.normal);
    }
    let end = select(start, at, admits(at, which));
    let is_wedged = any(end != goal.position) && distance(start, end) < sqrt(WEDGED) * distance(start, wanted.position);
    return Motion(end, select(goal.velocity, vec2(0.0), is_wedged));
}

// The same for a move that has no velocity to change.
fn nudge(start: vec2f, end: vec2f, which: u32) -> vec2f {
    return slide(start, Motion(end, vec2(0.0)), contact_distance(), which).position;
}

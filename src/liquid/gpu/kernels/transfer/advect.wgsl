// Grid to particle (G2P) and advection, with the collisions against static solids. It follows `transfer/advection.rs`
// and `solid/particle_collision.rs`.

var<storage, read> particles: array<Particle>;
var<storage, read> updates: array<FaceUpdate>;
// For each cell, its clearance over MAX_DISTANCE and the thickening of the wall through it, in cells, as two unorm16.
var<storage, read> clearances: array<u32>;
// While materials drift, each comes with its drift in place of a position.
var<storage, read_write> unsorted: array<Particle>;

@compute @workgroup_size(256)
fn advect(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= population.count {
        return;
    }
    var particle = particles[id.x];
    let start = particle.position;
    var own = Motion(start, particle.velocity * substep.flip_ratio);
    if has(DRIFTS) {
        own.position += unsorted[id.x].position;
    }
    // Particles that have run together move alike, so only a jitter can part them.
    if (particle.kind & IS_SURPLUS) != 0u && substep.number % SORT_INTERVAL == 0u {
        own.position += jitter(particle.id ^ (substep.number << 12u)) * JITTER * world.spacing;
    }
    var moved = grid_to_particle(own, start);
    if !is_in_the_open(start, moved) {
        let thickening = unpack2x16unorm(clearances[index_of(cell_of(start))]).y;
        if thickening > 0.0 {
            moved = grid_to_particle(own, outside_thickening(start, thickening));
        }
        moved = collide(start, moved, substep.materials[material_of(particle.kind)]);
    }
    particle.position = moved.position;
    particle.velocity = moved.velocity;
    unsorted[id.x] = particle;
}

// The displacement and the change of velocity along one axis.
fn interpolate(axis: i32, position: vec2f) -> vec2f {
    let at = locate(axis, position);
    let weights = bilinear_weights(at.offset);
    var sum = vec2(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let update = updates[index_of(at.face + vec2(corner % 2, corner / 2))];
        sum += vec2(update.displacement[axis], update.change[axis]) * weights[corner];
    }
    return sum;
}

fn grid_to_particle(own: Motion, position: vec2f) -> Motion {
    let across = interpolate(0, position);
    let up = interpolate(1, position);
    return Motion(own.position + vec2(across.x, up.x), own.velocity + vec2(across.y, up.y));
}

// How far a particle can move from a position without coming near a static solid.
fn clearance(position: vec2f) -> f32 {
    return unpack2x16unorm(clearances[index_of(cell_of(position))]).x * MAX_DISTANCE * world.cell;
}

// It looks at the bits, since a compiler may take it that every number is.
fn is_finite(motion: Motion) -> bool {
    return all((bitcast<vec4u>(vec4(motion.position, motion.velocity)) & vec4(0x7f800000u)) != vec4(0x7f800000u));
}

fn is_in_the_open(start: vec2f, moved: Motion) -> bool {
    let is_inside = all(min(moved.position, world.size - moved.position) >= vec2(SKIN * world.spacing));
    if !is_finite(moved) || !is_inside || length(moved.velocity) > SPEED {
        return false;
    }
    if world.has_obstacles == 0u {
        return true;
    }
    // The room around its start and the room around its end may cover the path between them.
    let room = clearance(start);
    let travel = distance(start, moved.position);
    return travel < room || (room > 0.0 && clearance(moved.position) > 0.0 && travel < room + clearance(moved.position));
}

// Where a particle in the thickening of a thin wall reads the grid, which is clear of the faces on its far side.
fn outside_thickening(position: vec2f, thickening: f32) -> vec2f {
    let nearest = nearest_solid(position, STATIC_BODIES);
    let missing = max(THIN_WALL_DISTANCE * thickening * world.cell - nearest.distance, 0.0);
    return clamp(position + nearest.normal * missing, vec2(0.0), world.size);
}

fn collide(start: vec2f, wanted: Motion, material: Material) -> Motion {
    if !is_finite(wanted) {
        return Motion(start, vec2(0.0));
    }
    let travel_speed = distance(start, wanted.position) / max(substep.seconds, 1e-12);
    let arriving = clamp_length(wanted.velocity, min(MAX_VELOCITY_OVER_TRAVEL * travel_speed + VELOCITY_ALLOWANCE * world.spacing, SPEED));
    let end = slide_on_skin(start, Motion(wanted.position, arriving));
    if all(end.position == wanted.position) {
        return end;
    }
    let velocity = without_part_into(end.velocity, normalize_or(end.position - wanted.position, vec2(0.0)));
    let stopped = velocity - arriving;
    let kept = tangential_share(material, length(velocity), length(stopped), max(material.friction, material.pinning));
    let undamped = select(1.0, material.undamped, dot(stopped, substep.gravity_step) < 0.0);
    return Motion(end.position, velocity * (kept * undamped) + bounce(material, stopped));
}

fn rebound(overshoot: vec2f) -> vec2f {
    return min(REBOUND * overshoot, vec2(world.spacing));
}

fn slide_on_skin(start: vec2f, wanted: Motion) -> Motion {
    let skin = SKIN * world.spacing;
    let low = min(vec2(skin), world.size / 2.0);
    let high = world.size - low;
    let is_low = wanted.position < low;
    let is_high = wanted.position > high;
    let from_low = min(low + rebound(low - wanted.position), high);
    let from_high = max(high - rebound(wanted.position - high), low);
    let is_stopped = (is_low & (wanted.velocity < vec2(0.0))) | (is_high & (wanted.velocity > vec2(0.0)));
    var goal = Motion(select(select(wanted.position, from_high, is_high), from_low, is_low), select(wanted.velocity, vec2(0.0), is_stopped));
    if world.has_obstacles == 0u {
        return goal;
    }
    let nearest = nearest_solid(goal.position, STATIC_BODIES);
    if nearest.distance >= 0.0 && nearest.distance < skin {
        goal.position += nearest.normal * (skin - nearest.distance) * (1.0 + REBOUND);
        goal.velocity = without_part_into(goal.velocity, nearest.normal);
    }
    return slide(start, goal, skin + rebound(vec2(max(-nearest.distance, 0.0))).x, STATIC_BODIES);
}

// A body that the liquid meets, in one substep. `bodies.rs` explains each field.

struct Pose {
    position: vec2f,
    rotation: vec2f,
}

struct Body {
    pose: Pose,
    previous_pose: Pose,
    first_edge: u32,
    edge_count: u32,
    radius: f32,
    is_closed: u32,
    origin: vec2f,
    reach: f32,
    thickening: f32,
    solve_velocity: vec3f,
    slot: u32,
    own_velocity: vec3f,
    first_facet: u32,
    inverse_mass: vec3f,
    facet_room: u32,
    absorbed: vec3f,
    is_ball: u32,
    predicted: vec3f,
    moves: u32,
    end_velocity: vec3f,
    first_tile: u32,
    catch_up: vec3f,
}

fn rotate(rotation: vec2f, vector: vec2f) -> vec2f {
    return rotation * vector.x + perp(rotation) * vector.y;
}

fn to_world(pose: Pose, point: vec2f) -> vec2f {
    return pose.position + rotate(pose.rotation, point);
}

fn to_local(pose: Pose, point: vec2f) -> vec2f {
    return rotate(pose.rotation * vec2(1.0, -1.0), point - pose.position);
}

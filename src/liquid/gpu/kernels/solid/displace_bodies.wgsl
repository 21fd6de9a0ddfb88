// Moves each body from where the host has it by its lead: what its slip adds up to, less what the host has made up.
// `coupling.rs` tells why.
//
// The argument is 0 for its pose before the substep, and 1 for that after, once the pressure has changed its slip.

var<uniform> argument: u32;
var<uniform> slips: array<vec3f, SHAPES>;
var<storage, read_write> leads: array<vec3f>;
var<storage, read_write> bodies: array<Body>;

@compute @workgroup_size(1)
fn displace_bodies(@builtin(workgroup_id) group: vec3u) {
    let body = bodies[group.x];
    let lead = leads[body.slot] + (slips[body.slot] - body.catch_up) * substep.seconds * f32(argument);
    let arm = body.previous_pose.position - body.origin;
    let cells = (length(lead.xy) + abs(lead.z) * (body.reach + length(arm))) * world.per_metre;
    let allowed = lead * (MAX_LEAD / max(cells, MAX_LEAD));
    if argument == 0u {
        bodies[group.x].previous_pose = displaced(body.previous_pose, arm, allowed);
        bodies[group.x].origin += allowed.xy;
    } else {
        bodies[group.x].pose = displaced(body.pose, arm, allowed);
        leads[body.slot] = lead;
        couplings[group.x].lead = lead;
    }
}

// Its position is an `arm` away from what it turns about.
fn displaced(pose: Pose, arm: vec2f, lead: vec3f) -> Pose {
    let turn = normalize(vec2(1.0, lead.z));
    return Pose(pose.position + lead.xy + rotate(turn, arm) - arm, rotate(turn, pose.rotation));
}

//! The joints, as numbers for the renderers.

use glam::DVec2;

use super::frame::{Frame, ShownJoint};

/// Appends a joint as it stood `lag` seconds before the frame: the anchor and the direction on `a`, the same on `b`,
/// and its looks.
pub(super) fn describe(numbers: &mut Vec<f64>, frame: &Frame, joint: &ShownJoint, lag: f32) {
    for (end, &id) in joint.bodies.iter().enumerate() {
        let (mut anchor, mut direction) = (DVec2::from(joint.anchors[end]), DVec2::from(joint.directions[end]));
        if let Some(body) = frame.bodies.get(frame.bodies.partition_point(|body| body.id < id))
            && body.id == id
        {
            let (now, then) = (body.pose_before(0.0), body.pose_before(lag.into()));
            let tip = then.to_world(now.to_local(anchor + direction));
            anchor = then.to_world(now.to_local(anchor));
            direction = tip - anchor;
        }
        numbers.extend([anchor.x, anchor.y, direction.x, direction.y]);
    }
    numbers.extend(joint.looks);
}

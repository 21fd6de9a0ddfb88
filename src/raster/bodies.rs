//! The moving bodies that are in view, as numbers for the renderers.

use glam::DVec2;

use super::frame::{Frame, MovingBody};
use crate::geometry::Aabb;

/// Appends a body as it stood `lag` seconds before the frame, if it reaches into `region`: its centre of mass, the
/// cosine and sine of its angle, and how many numbers follow. Those say what it looks like, in its own coordinates: its
/// density or 0 if it is kinematic, its colour, whether it is pinned and where, its thickness, its radius if it is a
/// capsule, and its corners.
pub(super) fn describe(numbers: &mut Vec<f64>, frame: &Frame, body: &MovingBody, region: Aabb, lag: f32) {
    let (pose, corners) = (body.pose_before(lag.into()), frame.corners_of(body).as_flattened());
    if region.distance_squared(pose.position) > body.extent * body.extent {
        return;
    }
    let density = if body.is_dynamic != 0 { body.density } else { 0.0 };
    let axle = if body.is_pinned != 0 { body.pose_before(0.0).to_local(body.pivot.into()) } else { DVec2::ZERO };
    let looks = [density, body.colour, body.is_pinned.into(), axle.x, axle.y, body.thickness, body.radius];
    numbers.extend([pose.position.x, pose.position.y, pose.rotation.x, pose.rotation.y]);
    numbers.push((looks.len() + corners.len()) as f64);
    numbers.extend(looks);
    numbers.extend(corners);
}

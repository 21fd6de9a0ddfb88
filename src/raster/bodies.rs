//! The moving bodies that are in view, as numbers for the renderers.

use glam::DVec2;

use super::frame::{Frame, MovingBody};
use crate::geometry::Aabb;

/// Appends a body as it stood `lag` seconds before the frame, if it reaches into `region`: its centre of mass, the
/// cosine and sine of its angle, and how many numbers follow. Those say what it looks like, in its own coordinates: its
/// density or 0 if it is kinematic, its colour, whether it is pinned and where, its thickness, its radius if it is a
/// capsule, and its corners. A soft body has −1 for a radius, and then the count of corners and the corners of each loop.
pub(super) fn describe(numbers: &mut Vec<f64>, frame: &Frame, body: &MovingBody, region: Aabb, lag: f32) {
    let pose = body.pose_before(lag.into());
    if region.distance_squared(pose.position) > body.extent * body.extent {
        return;
    }
    let density = if body.is_dynamic != 0 { body.density } else { 0.0 };
    let axle = if body.is_pinned != 0 { body.pose_before(0.0).to_local(body.pivot.into()) } else { DVec2::ZERO };
    numbers.extend([pose.position.x, pose.position.y, pose.rotation.x, pose.rotation.y, 0.0]);
    let first = numbers.len();
    numbers.extend([density, body.colour, body.is_pinned.into(), axle.x, axle.y, body.thickness]);
    if body.is_soft == 0 {
        numbers.push(body.radius);
        numbers.extend(frame.corners_of(body).as_flattened());
    } else {
        numbers.push(-1.0);
        for points in frame.loops_of(body, lag.into()) {
            numbers.push(points.len() as f64);
            numbers.extend(points.iter().flat_map(DVec2::to_array));
        }
    }
    numbers[first - 1] = (numbers.len() - first) as f64;
}

//! Where a body touches the terrain and the world's edges.
//!
//! The field is not convex, so GJK does not apply. Instead it is read at points along the body's
//! outline, half a cell apart: it holds no finer detail than that.

use std::f64::consts::TAU;

use glam::DVec2;

use super::rigid_body::RigidBody;
use crate::{
    field::Field,
    geometry::{Form, ManifoldPoint, polygon, rotation},
    limits,
    solids::Solids,
};

/// The most points on one side of an outline, or around one circle. It bounds the work for a body that is far larger
/// than the field's cells.
const MAX_SAMPLES: usize = 128;

/// Calls `found` with each touch within `margin`, and a number that names it from step to step. Its
/// high half is the edge, or 4 for the terrain. The normals point from the body into the ground.
pub(super) fn find(
    body: &RigidBody,
    solids: &Solids,
    margin: f64,
    seconds: f64,
    mut found: impl FnMut(u64, ManifoldPoint),
) {
    let circle = body.circle();
    if circle.center.min(solids.size - circle.center).min_element() < circle.radius + margin {
        for (first, form) in numbered_parts(body) {
            edges(body, (first, form), solids.size, margin, &mut found);
        }
    }
    let field = &solids.field;
    if field.has_terrain() && field.distance(circle.center) < (circle.radius + margin) * field.steepness() {
        let mut sampler =
            Sampler { body, solids, margin, seconds, found: |name, touch| found(4 << 32 | u64::from(name), touch) };
        for (first, form) in numbered_parts(body) {
            match *form {
                Form::Outline(ref points) => {
                    for (side, (from, to)) in (first..).zip(polygon::sides(points)) {
                        sampler.side(side, from, to);
                    }
                }
                Form::Rounded { from, to, radius } => {
                    sampler.circle(first, from, radius);
                    if from != to {
                        let out = (to - from).normalize_or_zero().perp() * radius;
                        sampler.circle(first + 1, to, radius);
                        sampler.side(first + 2, from + out, to + out);
                        sampler.side(first + 3, to - out, from - out);
                    }
                }
            }
        }
    }
}

/// Each of a body's forms, with the number of its first side or corner.
fn numbered_parts(body: &RigidBody) -> impl Iterator<Item = (usize, &Form)> {
    (0..).step_by(limits::POLYGON_POINTS).zip(&body.hull.parts)
}

fn edges(
    body: &RigidBody,
    (first, form): (usize, &Form),
    size: DVec2,
    margin: f64,
    found: &mut impl FnMut(u64, ManifoldPoint),
) {
    let (corners, radius) = match *form {
        Form::Outline(ref points) => (&points[..], 0.0),
        Form::Rounded { from, to, radius } => (&[from, to][..if from == to { 1 } else { 2 }], radius),
    };
    for (index, corner) in (first..).zip(corners.iter().map(|&corner| body.pose.to_world(corner))) {
        let far = size - corner;
        let edges = [(corner.x, DVec2::NEG_X), (corner.y, DVec2::NEG_Y), (far.x, DVec2::X), (far.y, DVec2::Y)];
        for (edge, (room, normal)) in edges.into_iter().enumerate() {
            if room - radius < margin {
                found(
                    (edge as u64) << 32 | index as u64,
                    ManifoldPoint { point: corner + normal * radius, normal, separation: room - radius },
                );
            }
        }
    }
}

struct Sampler<'a, F> {
    body: &'a RigidBody,
    solids: &'a Solids,
    margin: f64,
    seconds: f64,
    found: F,
}

impl<F: FnMut(u32, ManifoldPoint)> Sampler<'_, F> {
    fn points_along(&self, length: f64, least: usize) -> usize {
        ((2.0 * length / self.solids.field.cell()).ceil() as usize).clamp(least, MAX_SAMPLES)
    }

    fn side(&mut self, part: usize, from: DVec2, to: DVec2) {
        let (from, to, field) = (self.body.pose.to_world(from), self.body.pose.to_world(to), &self.solids.field);
        let length = from.distance(to);
        if field.distance(from.midpoint(to)) < (length / 2.0 + self.margin) * field.steepness() {
            let count = self.points_along(length, 1);
            for index in 0..count {
                let point = from.lerp(to, index as f64 / count as f64);
                self.near(part, index, point);
                self.ahead(part, index, point, self.body.velocity_at(point));
            }
        }
    }

    /// Only the points that are nearer than their neighbours count, and each is moved to where the
    /// terrain's normal passes through the centre. So a ball rolls as a ball and not as a polygon.
    fn circle(&mut self, part: usize, center: DVec2, radius: f64) {
        let (center, field) = (self.body.pose.to_world(center), &self.solids.field);
        let count = self.points_along(TAU * radius, 8).next_multiple_of(4);
        let (turn, mut arm) = (rotation(TAU / count as f64), DVec2::X * radius);
        let mut distances = [0.0; MAX_SAMPLES];
        for distance in &mut distances[..count] {
            *distance = field.distance(center + arm);
            arm = turn.rotate(arm);
        }
        for index in 0..count {
            if distances[index] <= distances[(index + count - 1) % count]
                && distances[index] < distances[(index + 1) % count]
            {
                self.near(part, index, settle(field, center, center + arm, radius));
            }
            self.ahead(part, index, center + arm, self.body.velocity_at(center));
            arm = turn.rotate(arm);
        }
    }

    fn near(&mut self, part: usize, index: usize, point: DVec2) {
        if let Some(nearest) = self.solids.field.nearest(point, self.margin) {
            let name = 2 * (part * MAX_SAMPLES + index) as u32;
            (self.found)(name, ManifoldPoint { point, normal: -nearest.normal, separation: nearest.distance });
        }
    }

    /// A fast point may reach a surface that is not its nearest, such as a wall while it skims a floor.
    fn ahead(&mut self, part: usize, index: usize, point: DVec2, velocity: DVec2) {
        let (field, path) = (&self.solids.field, velocity * self.seconds);
        if path.length() > field.cell() / 2.0
            && field.distance(point) > 0.0
            && let Some(hit) = field.sweep(point, point + path, self.solids.contact_distance())
        {
            let name = 2 * (part * MAX_SAMPLES + index) as u32 + 1;
            (self.found)(
                name,
                ManifoldPoint { point, normal: -hit.normal, separation: -path.dot(hit.normal) * hit.share },
            );
        }
    }
}

fn settle(field: &Field, center: DVec2, start: DVec2, radius: f64) -> DVec2 {
    (0..3).fold(start, |point, _| {
        let next = center - field.normal(point) * radius;
        if field.distance(next) <= field.distance(point) { next } else { point }
    })
}

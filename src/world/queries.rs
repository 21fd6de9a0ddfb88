//! The questions that can be asked of a world.

use glam::DVec2;

use super::state::World;
use crate::{
    BodyId, Error, Shape,
    bodies::RigidBody,
    geometry::{BoundingCircle, Convex, Hit, separation},
    scene::{Path, outline_only, within_reach},
};

/// What lies inside a shape.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contents {
    /// The ids of the particles in it.
    pub particles: Vec<u32>,
    /// The bodies that overlap it, oldest first.
    pub bodies: Vec<BodyId>,
}

/// Where a ray first meets terrain or a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// On the surface.
    pub point: DVec2,
    /// A unit vector out of the solid.
    pub normal: DVec2,
    /// Metres from the start of the ray.
    pub distance: f64,
    /// None for terrain.
    pub body: Option<BodyId>,
}

impl World {
    /// The terrain's bilinear distance field, negative inside a solid. Outside the world, it is the
    /// value at the nearest point of the field.
    pub fn distance(&self, point: impl Into<DVec2>) -> f64 {
        self.solids.field.distance(point.into())
    }

    /// The field's normalised gradient: the way out of the terrain.
    pub fn normal(&self, point: impl Into<DVec2>) -> DVec2 {
        self.solids.field.normal(point.into())
    }

    /// The liquid's pressure in the last step, in pascals above the open air's. It is resolved to a cell, which is two
    /// spacings, and is zero where there is no liquid.
    ///
    /// # Errors
    /// The point is out of range.
    pub fn pressure(&self, point: impl Into<DVec2>) -> Result<f64, Error> {
        let point = point.into();
        within_reach(point, Path::Root("point"))?;
        Ok(self.liquid.state.pressure_at(point, &self.solids).into())
    }

    /// The particles inside a shape, and the bodies that overlap it.
    ///
    /// # Errors
    /// The shape is not valid.
    pub fn inside(&self, shape: &Shape) -> Result<Contents, Error> {
        outline_only(shape, Path::Root("shape"))?;
        let form = shape.form();
        let (bounds, pieces) = (form.bounds(), form.convex_pieces());
        let holds = |point: DVec2| bounds.distance_squared(point) == 0.0 && form.contains(point);
        let overlaps =
            |body: &&RigidBody| body.bounds().overlaps(bounds) && pieces.iter().any(|piece| self.overlaps(body, piece));
        Ok(Contents {
            particles: self
                .particles()
                .filter(|particle| holds(particle.position.as_dvec2()))
                .map(|particle| particle.id)
                .collect(),
            bodies: self.bodies.all.iter().filter(overlaps).map(|body| body.id).collect(),
        })
    }

    fn overlaps(&self, body: &RigidBody, piece: &Convex) -> bool {
        let (circle, tolerance) = (BoundingCircle::around(&piece.core, piece.radius), self.solids.tolerance());
        let mut overlaps = false;
        body.hull.pieces.for_each_near(body.pose.to_local(circle.center), circle.radius, |index| {
            overlaps = overlaps || separation(piece, &body.pieces[index], tolerance, &mut |_| {}).distance < -tolerance;
        });
        overlaps
    }

    /// The first terrain or body on the way from `from` to `to`. A ray that starts inside one hits it at
    /// once. Liquid and the world's edges do not stop it.
    ///
    /// # Errors
    /// A point is out of range.
    pub fn raycast(&self, from: impl Into<DVec2>, to: impl Into<DVec2>) -> Result<Option<RayHit>, Error> {
        let (from, to) = (from.into(), to.into());
        within_reach(from, Path::Root("from"))?;
        within_reach(to, Path::Root("to"))?;
        let margin = 10.0 * self.solids.tolerance();
        let on_bodies =
            self.bodies.all.iter().filter(|body| body.circle().is_near_path(from, to, margin)).filter_map(|body| {
                let within = body.nearest(from, 0.0).map(|nearest| Hit { share: 0.0, normal: nearest.normal });
                within.or_else(|| body.sweep(from, to, margin)).map(|hit| (hit, Some(body.id)))
            });
        let hits = self.cast_at_terrain(from, to, margin).map(|hit| (hit, None)).into_iter().chain(on_bodies);
        Ok(hits.min_by(|a, b| a.0.share.total_cmp(&b.0.share)).map(|(Hit { share, normal }, body)| RayHit {
            point: from.lerp(to, share),
            normal,
            distance: from.distance(to) * share,
            body,
        }))
    }

    /// Terrain exists only inside the world, so the ray is cut to that first.
    fn cast_at_terrain(&self, from: DVec2, to: DVec2, margin: f64) -> Option<Hit> {
        let (mut enter, mut leave) = (0.0f64, 1.0f64);
        for axis in 0..2 {
            let (start, travel, side) = (from[axis], to[axis] - from[axis], self.solids.size[axis]);
            if travel != 0.0 {
                let (a, b) = (-start / travel, (side - start) / travel);
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            } else if !(0.0..=side).contains(&start) {
                return None;
            }
        }
        if enter > leave {
            return None;
        }
        let (field, start) = (&self.solids.field, from.lerp(to, enter));
        let within = field.nearest(start, 0.0).map(|nearest| Hit { share: 0.0, normal: nearest.normal });
        let hit = within.or_else(|| field.sweep(start, from.lerp(to, leave), margin))?;
        Some(Hit { share: enter + hit.share * (leave - enter), ..hit })
    }
}

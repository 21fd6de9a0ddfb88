//! The questions that can be asked of a world.

use glam::DVec2;

use super::state::World;
use crate::{
    BodyId, Error, Shape,
    bodies::RigidBody,
    geometry::{BoundingCircle, Convex, separation},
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

    /// The pressure of the liquid or the trapped air in the last step, in pascals above the open air's. It is resolved
    /// to a cell, which is two spacings, and is zero where there is neither.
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
        if let Some(soft) = &body.soft {
            let cuts = |edge: &[DVec2; 2]| {
                let edge = Convex { core: edge.map(|end| body.pose.to_world(end)).into(), radius: 0.0 };
                separation(piece, &edge, tolerance, &mut |_| {}).distance < -tolerance
            };
            let middle = piece.core.iter().sum::<DVec2>() / piece.core.len() as f64;
            return body.nearest(middle, 0.0).is_some() || soft.outline.edges.iter().any(cuts);
        }
        let mut overlaps = false;
        body.hull.pieces.for_each_near(body.pose.to_local(circle.center), circle.radius, |index| {
            overlaps = overlaps || separation(piece, &body.pieces[index], tolerance, &mut |_| {}).distance < -tolerance;
        });
        overlaps
    }
}

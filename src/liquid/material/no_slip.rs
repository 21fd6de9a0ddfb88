//! The no-slip condition on moving bodies, in the solve for stress. The faces that a body covers move with it, and it
//! takes the force on them.

use std::ops::Range;

use wide::f32x4;

use super::stencil::stress_divergence;
use crate::{
    lanes::horizontal_sum,
    liquid::{
        grid::plane::Plane,
        pressure::body_coupling::BodyCoupling,
        solid::body_raster::{BodyRaster, NoSlipFace},
    },
};

/// The compliance of a face in a static solid. It is next to nothing, but not zero, which means no face at all.
pub(super) const FIXED: f32 = 1e-6;

/// The least compliance of a face whose velocity is prescribed by something else: a body or a tap.
pub(super) const PRESCRIBED: f32 = 2.0 * FIXED;

struct GrippedBody {
    /// Its run of the faces.
    faces: Range<usize>,
    /// Before the stress.
    velocity: f32x4,
    inverse_mass: f32x4,
    impulse: f32x4,
}

/// Scratch. Its bodies are those of the raster, in the same order.
#[derive(Default)]
pub(super) struct NoSlipBodies {
    bodies: Vec<GrippedBody>,
    faces: Vec<NoSlipFace>,
}

impl NoSlipBodies {
    /// Hands to each body the fixed faces that it covers, and gives those its `velocity` and its `compliance`.
    pub fn attach(
        &mut self,
        raster: Option<&BodyRaster>,
        coupling: &BodyCoupling,
        pressure: &Plane,
        velocity: &mut [Plane; 2],
        compliance: &mut [Plane; 2],
    ) {
        self.bodies.clear();
        self.faces.clear();
        let Some(raster) = raster else { return };
        for (index, body) in raster.bodies.iter().enumerate() {
            let first = self.faces.len();
            let covered = raster.no_slip_faces[body.no_slip_faces.clone()].iter();
            self.faces.extend(covered.filter(|each| compliance[each.axis][each.face] == FIXED));
            let ((predicted, inverse_mass), own) = (coupling.predict(index, pressure), &self.faces[first..]);
            // As if each face had to move the body along with all the others.
            let [x, y, turning, _] =
                (own.iter().map(|each| each.jacobian * each.jacobian).sum::<f32x4>() * inverse_mass).to_array();
            for &NoSlipFace { axis, face, jacobian } in own {
                velocity[axis][face] = horizontal_sum(jacobian * predicted);
                compliance[axis][face] = PRESCRIBED + x.max(y) + turning;
            }
            let faces = first..self.faces.len();
            self.bodies.push(GrippedBody { faces, velocity: predicted, inverse_mass, impulse: f32x4::ZERO });
        }
    }

    /// Sets the `velocity` of the bodies' faces from the `stress` on them.
    pub fn apply_stress(&mut self, stress: &[Plane; 2], velocity: &mut [Plane; 2]) {
        let force = |each: &NoSlipFace| stress_divergence(stress, each.axis, stress[0].quad(each.face)).to_array()[0];
        for body in self.bodies.iter_mut().filter(|body| horizontal_sum(body.inverse_mass) > 0.0) {
            let faces = &self.faces[body.faces.clone()];
            body.impulse = faces.iter().map(|each| each.jacobian * force(each)).sum();
            let moved = body.velocity + body.impulse * body.inverse_mass;
            faces.iter().for_each(|each| velocity[each.axis][each.face] = horizontal_sum(each.jacobian * moved));
        }
    }

    /// The impulse that each body has taken.
    pub fn impulses(&self) -> impl Iterator<Item = f32x4> {
        self.bodies.iter().map(|body| body.impulse)
    }
}

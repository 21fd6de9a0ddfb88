//! The coefficients of the [solve for stress](super::stress_solver), in its own symbols.

use super::{no_slip::NoSlipBodies, stencil::NORMAL};
use crate::liquid::grid::{layout::Layout, plane::Plane, quad::QuadList};

/// How one component of the stress answers strain, at each site.
pub(super) struct ConstitutiveLaw {
    pub viscosity: Plane,
    pub yield_stress: Plane,
}

/// What a solve works on. Everything counts only in the grid's active quads.
pub(super) struct StressProblem {
    pub laws: [ConstitutiveLaw; 2],
    /// u₀. A face in a solid has that solid's velocity.
    pub initial_velocity: [Plane; 2],
    /// M⁻¹. It is zero in a solid.
    pub inverse_mass: [Plane; 2],
    /// At least the inverse mass, with that of any body that the face belongs to. It bounds the step size, and is zero
    /// on a face with nothing to hold on to.
    pub compliance: [Plane; 2],
    /// 1 in the cells whose pressure is solved for.
    pub has_pressure: Plane,
    pub bodies: NoSlipBodies,
}

impl StressProblem {
    pub fn new(layout: Layout) -> Self {
        Self {
            laws: [0, 1].map(|_| ConstitutiveLaw { viscosity: Plane::new(layout), yield_stress: Plane::new(layout) }),
            initial_velocity: Plane::pair(layout),
            inverse_mass: Plane::pair(layout),
            compliance: Plane::pair(layout),
            has_pressure: Plane::new(layout),
            bodies: NoSlipBodies::default(),
        }
    }

    /// Zeroes all that is read from a neighbour.
    pub fn clear(&mut self, quads: &QuadList) {
        let ConstitutiveLaw { viscosity, yield_stress } = &mut self.laws[NORMAL];
        for plane in self.compliance.iter_mut().chain([&mut self.has_pressure, viscosity, yield_stress]) {
            plane.clear(quads);
        }
    }
}

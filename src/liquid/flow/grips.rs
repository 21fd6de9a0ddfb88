//! The moving bodies' part in the solve for stress. The faces that a body covers move with it, and it
//! takes the force on them.

use std::ops::Range;

use wide::f32x4;

use super::{
    coupling::Coupling,
    immersion::Immersion,
    plane::{Plane, total},
    stress::force,
};

/// The looseness of a face in a solid that nothing can move.
pub(super) const FIXED: f32 = 1e-6;

/// A face that a body covers.
#[derive(Clone, Copy)]
pub(super) struct Grip {
    pub axis: usize,
    pub face: usize,
    /// Times the body's velocity, it is the face's.
    pub lever: f32x4,
}

struct Held {
    grips: Range<usize>,
    /// Its velocity before the stress, and M⁻¹.
    velocity: f32x4,
    mobility: f32x4,
    impulse: f32x4,
}

#[derive(Default)]
pub(super) struct Grips {
    /// One for each immersed body.
    bodies: Vec<Held>,
    grips: Vec<Grip>,
}

impl Grips {
    /// Hands to each body the fixed faces that it covers, with its velocity and its looseness.
    pub fn take(
        &mut self,
        immersed: Option<(&Immersion, &Coupling)>,
        pressure: &Plane,
        start: &mut [Plane; 2],
        looseness: &mut [Plane; 2],
    ) {
        self.bodies.clear();
        self.grips.clear();
        let Some((immersion, coupling)) = immersed else { return };
        for (index, body) in immersion.bodies.iter().enumerate() {
            let first = self.grips.len();
            let covered = immersion.grips[body.grips.clone()].iter();
            self.grips.extend(covered.filter(|grip| looseness[grip.axis][grip.face] == FIXED));
            let (velocity, mobility) = coupling.forecast(index, immersion, pressure);
            let own = &self.grips[first..];
            // As if each face had to move the body along with all the others.
            let [x, y, turning, _] =
                (own.iter().map(|grip| grip.lever * grip.lever).sum::<f32x4>() * mobility).to_array();
            for grip in own {
                start[grip.axis][grip.face] = total(grip.lever * velocity);
                looseness[grip.axis][grip.face] = 2.0 * FIXED + x.max(y) + turning;
            }
            self.bodies.push(Held { grips: first..self.grips.len(), velocity, mobility, impulse: f32x4::ZERO });
        }
    }

    /// Sets the velocity of the bodies' faces from the stress on them.
    pub fn push(&mut self, stress: &[Plane; 2], velocity: &mut [Plane; 2]) {
        for body in self.bodies.iter_mut().filter(|body| total(body.mobility) > 0.0) {
            let grips = &self.grips[body.grips.clone()];
            body.impulse =
                grips.iter().map(|grip| grip.lever * force(stress, grip.axis, grip.face).to_array()[0]).sum();
            let moved = body.velocity + body.impulse * body.mobility;
            grips.iter().for_each(|grip| velocity[grip.axis][grip.face] = total(grip.lever * moved));
        }
    }

    pub fn finish(&self, coupling: &mut Coupling) {
        self.bodies.iter().enumerate().for_each(|(index, body)| coupling.strike(index, body.impulse));
    }
}

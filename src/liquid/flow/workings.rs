//! The slopes of the two solves, on the faces of one axis at a time, and carried a little way into the air.

use wide::f32x4;

use super::{
    Substep, mixture::CLINGING, plane::Plane, rheology::Setting, scatter::Grid, surface::Surface, tension::Tension,
};

/// The longest shift of positions in one substep, in cells.
const LONGEST_SHIFT: f32 = 1.0;

/// The change of velocity, the shift, and 1 where they are known.
pub(super) struct Workings<'a> {
    pub push: &'a mut Plane,
    pub shift: &'a mut Plane,
    pub known: &'a mut Plane,
}

impl<'a> Workings<'a> {
    pub fn new([push, shift, known]: [&'a mut Plane; 3]) -> Self {
        Self { push, shift, known }
    }

    /// Writes the `velocity` that the faces would get if the pressure stayed as it was.
    pub fn forecast(&mut self, setting: Setting, tension: Option<&Tension>, velocity: &mut [Plane; 2]) {
        let Setting { grid, surface, pressure, substep, .. } = setting;
        for (axis, velocity) in velocity.iter_mut().enumerate() {
            self.take_push(axis, grid, surface, pressure, tension, substep);
            for &quad in &grid.active {
                velocity.set(quad, grid.velocity[axis].at(quad) + substep.fall[axis] + self.extended(self.push, quad));
            }
        }
    }

    pub fn take_push(
        &mut self,
        axis: usize,
        grid: &Grid,
        surface: &Surface,
        pressure: &Plane,
        tension: Option<&Tension>,
        substep: Substep,
    ) {
        // The weight of a tenth of a cell of liquid.
        let least_load = f32x4::splat(0.1 * substep.fall.length());
        for &quad in &grid.active {
            let (reach, before, after) = (surface.reach[axis].at(quad), pressure.before(axis, quad), pressure.at(quad));
            let known = reach.simd_gt(f32x4::ZERO);
            let mut drag =
                (known & (before + after).simd_gt(least_load)) & (grid.velocity[axis].at(quad) * substep.drag);
            if let Some(mixture) = &grid.mixture {
                // The pressure in a falling drop is not its weight, and a thick liquid stops by itself.
                let is_runny =
                    mixture.viscosity(quad).simd_lt(mixture.cells.heft.at(quad) * (CLINGING * substep.seconds));
                drag &= is_runny & (before + after).simd_gt(mixture.cells.tension.at(quad));
            }
            self.push.set(quad, reach * (before - after) - drag);
            self.known.set(quad, known & f32x4::ONE);
        }
        if let Some(tension) = tension {
            for &quad in &grid.active {
                self.push.set(quad, self.push.at(quad) + surface.reach[axis].at(quad) * tension.steps[axis].at(quad));
            }
        }
    }

    pub fn take_shift(&mut self, axis: usize, grid: &Grid, surface: &Surface, crowding: &Plane) {
        let longest = f32x4::splat(LONGEST_SHIFT);
        for &quad in &grid.active {
            let downhill = surface.reach[axis].at(quad) * (crowding.before(axis, quad) - crowding.at(quad));
            self.shift.set(quad, downhill.fast_min(longest).fast_max(-longest));
        }
    }

    /// A face just outside the liquid takes the mean of its neighbours inside, so that particles
    /// at the surface are held up like those below. Farther out, particles are in free fall.
    #[inline(always)]
    pub fn extended(&self, plane: &Plane, quad: usize) -> f32x4 {
        let borrowed = (f32x4::ONE - self.known.at(quad)) / self.known.around(quad).fast_max(f32x4::ONE);
        plane.at(quad) + borrowed * plane.around(quad)
    }
}

//! The implicit solve for viscous and frictional stress, as one viscoplastic law.
//!
//! The unknown is the deviatoric stress τ, in the units of pressure. With D the rate of strain and M the faces' masses,
//! it must satisfy
//!
//! ```text
//! u = u₀ − M⁻¹Dᵀτ        τ = viscosity · Du + yield stress · Du / |Du|, or |τ| ≤ yield stress where Du = 0
//! ```
//!
//! Each iteration is one of Uzawa's: it raises τ by a safe step along Du, and a return mapping pulls it back onto that
//! law. Whether or not it has converged, the force is the divergence of a symmetric stress, so it cannot slow a fall or
//! a spin, and no viscosity makes it unstable. It starts from the last substep's stress. A heap therefore settles on the
//! stress that holds it exactly, and does not creep as a very viscous liquid would.
//!
//! Shear alone would let a stretched thread of honey swell instead of pulling back. So in a viscous liquid a change of
//! pressure is solved for too, in the same way, and the projection then only finishes it.
//!
//! The steps are those of Chebyshev polynomials of the fourth kind (Lottes, 2023), whose error is never below −⅓ of the
//! start's. A faster method with a larger overshoot would ring from substep to substep.

use wide::f32x4;

use super::{
    stencil::{NORMAL, SHEAR, faces_around, min_around, strain_rate, stress_divergence},
    stress_problem::StressProblem,
    stress_sites::{MIN_ITERATIONS, Sites},
    warm_start::{StressWarmStart, flush_to_zero},
};
use crate::{
    lanes::{horizontal_max, saturate},
    liquid::grid::{
        layout::Layout,
        plane::Plane,
        quad::{Quad, QuadList},
        substep::Substep,
    },
};

/// A stiffness, which is viscosity over mass times the largest eigenvalue of DᵀD. Up to this, the fewest iterations do.
const THIN_STIFFNESS: f32 = 0.5;

/// That eigenvalue.
const MAX_EIGENVALUE: f32 = 8.0;

/// The share of the largest stable step that is taken. The rest is a margin for rounding.
const STEP_SHARE: f32 = 0.95;

/// The share of that which goes to the pressure, where it is solved for. It is one unknown of three.
const PRESSURE_STEP_SHARE: f32 = 0.3;

/// A site whose faces give less than this is walled in by solids, and its stress would move nothing.
const MIN_COMPLIANCE: f32 = 1e-3;

/// A site may lose 2% of its mass in a substep, as noise does, before its warm start is scaled down with it.
const MASS_HYSTERESIS: f32 = 1.02;

/// The most that one site's trial stress over its yield stress counts for at its neighbours. At 2, one of the four around
/// a site can use up all of that site's yield stress, and no more.
const MAX_YIELD_RATIO: f32 = 2.0;

/// The coefficients of one Chebyshev iteration.
#[derive(Clone, Copy)]
struct Chebyshev {
    /// The share of the last change that is repeated.
    momentum: f32x4,
    /// The multiple of the safe step size that is taken.
    gain: f32x4,
}

impl Chebyshev {
    /// They count from 1.
    fn iteration(number: usize) -> Self {
        let momentum = (2.0 * number as f32 - 3.0) / (2.0 * number as f32 + 1.0);
        Self { momentum: f32x4::splat(momentum), gain: f32x4::splat(2.0 * (1.0 + momentum)) }
    }
}

/// The unknowns. They are zero outside the sites.
struct Iterate {
    stress: [Plane; 2],
    /// In the last iteration.
    change: [Plane; 2],
    /// Before the return mapping, and the square of that over the yield stress.
    trial: [Plane; 2],
    yield_ratio: [Plane; 2],
    /// The change of pressure, its own last change, and its step size.
    pressure: Plane,
    pressure_change: Plane,
    pressure_step_size: Plane,
}

/// Scratch.
pub(super) struct StressSolver {
    /// The result, in the active quads.
    pub velocity: [Plane; 2],
    iterate: Iterate,
    sites: Sites,
    stride: usize,
}

impl StressSolver {
    pub fn new(layout: Layout) -> Self {
        let (plane, pair) = (|| Plane::new(layout), || Plane::pair(layout));
        Self {
            velocity: pair(),
            iterate: Iterate {
                stress: pair(),
                change: pair(),
                trial: pair(),
                yield_ratio: pair(),
                pressure: plane(),
                pressure_change: plane(),
                pressure_step_size: plane(),
            },
            sites: Sites::new(layout),
            stride: layout.stride,
        }
    }

    /// Zeroes all that is read from a neighbour.
    pub fn clear(&mut self, quads: &QuadList) {
        let Iterate { stress, yield_ratio, .. } = &mut self.iterate;
        [stress, yield_ratio, &mut self.velocity].into_iter().flatten().for_each(|plane| plane.clear(quads));
    }

    pub fn solve(
        &mut self,
        problem: &mut StressProblem,
        warm: &mut StressWarmStart,
        active: &QuadList,
        substep: Substep,
    ) {
        let stiffness = self.find_sites(problem, warm, active, substep);
        self.find_faces(problem, &warm.step_size, active);
        let iterations = self.sites.iterations(stiffness);
        let Self { velocity, iterate, sites, .. } = self;

        iterate.apply(velocity, problem, sites, true);
        for number in 1..=iterations {
            let (step, with_thin) = (Chebyshev::iteration(number), number <= MIN_ITERATIONS);
            iterate.relax_pressure(&sites.with_pressure, velocity, step);
            for quads in [&sites.viscous].into_iter().chain(with_thin.then_some(&sites.thin)) {
                iterate.relax_viscous::<NORMAL>(quads, velocity, problem, &warm.step_size, step);
                iterate.relax_viscous::<SHEAR>(quads, velocity, problem, &warm.step_size, step);
            }
            iterate.find_trial::<NORMAL>(&sites.plastic, velocity, problem, &warm.step_size, step);
            iterate.find_trial::<SHEAR>(&sites.plastic, velocity, problem, &warm.step_size, step);
            iterate.return_map::<NORMAL>(&sites.plastic, problem, &warm.step_size, step);
            iterate.return_map::<SHEAR>(&sites.plastic, problem, &warm.step_size, step);
            iterate.apply(velocity, problem, sites, with_thin);
        }
        for (warm, stress) in warm.stress.iter_mut().zip(&iterate.stress) {
            [&sites.plastic, &sites.viscous, &sites.thin]
                .into_iter()
                .for_each(|quads| warm.store(stress, quads, substep));
        }
    }

    /// Adds the change of pressure that went into the result.
    pub fn add_pressure_to(&self, pressure: &mut Plane) {
        for quad in &self.sites.with_pressure {
            pressure.set(quad, pressure.at(quad) + self.iterate.pressure.at(quad));
        }
    }

    /// Finds the sites and their step sizes, and recalls their stress. Returns the largest stiffness.
    fn find_sites(
        &mut self,
        problem: &StressProblem,
        warm: &mut StressWarmStart,
        active: &QuadList,
        substep: Substep,
    ) -> f32 {
        let (Self { iterate, sites, .. }, mut stiffest) = (self, 0.0f32);
        for plane in [&mut iterate.pressure, &mut iterate.pressure_change, &mut iterate.pressure_step_size] {
            plane.clear(&sites.with_pressure);
        }
        for list in [&mut sites.plastic, &mut sites.viscous, &mut sites.thin, &mut sites.with_pressure] {
            list.clear();
        }
        sites.stiff.clear();
        for quad in active {
            let [a, b, c, d] = faces_around(&problem.compliance, NORMAL, quad);
            let compliance = (a + b) + (c + d);
            let has_pressure =
                problem.has_pressure.at(quad).simd_gt(f32x4::ZERO) & compliance.simd_gt(f32x4::splat(MIN_COMPLIANCE));
            if has_pressure.any() {
                let step_size = f32x4::splat(STEP_SHARE * PRESSURE_STEP_SHARE / 2.0) / compliance;
                iterate.pressure_step_size.set(quad, has_pressure & step_size);
                sites.with_pressure.push(quad.cell());
            }
            let near_pressure =
                saturate(problem.has_pressure.neighbour_sum(quad) + problem.has_pressure.sum_at_corner(quad));
            let step_share = (1.0 - near_pressure * PRESSURE_STEP_SHARE) * STEP_SHARE;
            let (mut has_stress, mut stiffness, mut yield_stress) = (has_pressure, f32x4::ZERO, f32x4::ZERO);
            for (component, law) in problem.laws.iter().enumerate() {
                let (is_site, bound) = site_and_bound(problem, component, quad);
                let step_size = is_site & (step_share / bound);
                // The stress stays in its cell while the liquid moves on. Left to a lighter one, it would fling it.
                let last_step_size = warm.step_size[component].at(quad).fast_max(f32x4::splat(1e-20));
                let mass_kept = (step_size / last_step_size * MASS_HYSTERESIS).fast_min(f32x4::ONE);
                iterate.stress[component].set(quad, warm.stress[component].recall(quad, mass_kept, substep));
                warm.step_size[component].set(quad, step_size);
                iterate.change[component].set(quad, f32x4::ZERO);
                iterate.yield_ratio[component].set(quad, f32x4::ZERO);
                let heaviest = least_inverse_mass(problem, component, quad);
                stiffness = stiffness.fast_max(is_site & (law.viscosity.at(quad) * heaviest * MAX_EIGENVALUE));
                yield_stress = yield_stress.fast_max(is_site & law.yield_stress.at(quad));
                has_stress |= is_site;
            }
            if has_stress.any() {
                let stiffness = horizontal_max(stiffness);
                stiffest = stiffest.max(stiffness);
                if horizontal_max(yield_stress) > 0.0 {
                    sites.plastic.push(quad.cell());
                    sites.stiff.insert(quad.cell());
                } else if stiffness > THIN_STIFFNESS || has_pressure.any() {
                    sites.viscous.push(quad.cell());
                    sites.stiff.insert(quad.cell());
                } else {
                    sites.thin.push(quad.cell());
                }
            }
        }
        stiffest
    }

    /// Lists the faces that the sites push, and sets every face to its initial velocity.
    fn find_faces(&mut self, problem: &StressProblem, [normal, shear]: &[Plane; 2], active: &QuadList) {
        let Sites { stiff, stiff_faces, thin_faces, .. } = &mut self.sites;
        stiff_faces.clear();
        thin_faces.clear();
        for quad in active {
            (0..2).for_each(|axis| self.velocity[axis].set(quad, problem.initial_velocity[axis].at(quad)));
            let step_sizes_near = (normal.at(quad) + normal.before(0, quad) + normal.before(1, quad))
                + (shear.at(quad) + shear.after(0, quad) + shear.after(1, quad));
            let cell = quad.cell();
            let around = [cell, cell + 4, cell.wrapping_sub(4), cell + self.stride, cell.wrapping_sub(self.stride)];
            if around.into_iter().any(|other| stiff.contains(other)) {
                stiff_faces.push(cell);
            } else if step_sizes_near.simd_gt(f32x4::ZERO).any() {
                thin_faces.push(cell);
            }
        }
    }
}

/// Among the faces around a component that can move. A solid's face cannot, and makes the liquid beside it no thinner.
#[inline(always)]
fn least_inverse_mass(problem: &StressProblem, component: usize, quad: Quad) -> f32x4 {
    let faces = faces_around(&problem.inverse_mass, component, quad);
    let most = faces.into_iter().fold(f32x4::ZERO, f32x4::fast_max);
    faces.into_iter().fold(most, |least, face| least.fast_min(face.simd_gt(f32x4::ZERO).select(face, most)))
}

/// Whether a component has any stress to solve for, and Gershgorin's bound on its row of DM⁻¹Dᵀ.
#[inline(always)]
fn site_and_bound(problem: &StressProblem, component: usize, quad: Quad) -> (f32x4, f32x4) {
    let (law, [a, b, c, d]) = (&problem.laws[component], faces_around(&problem.compliance, component, quad));
    let resistance = law.viscosity.at(quad) + law.yield_stress.at(quad);
    let is_held = min_around(&problem.compliance, component, quad).fast_min(resistance).simd_gt(f32x4::ZERO);
    // The two components meet only where the masses differ.
    let bound = ((a + b) + (c + d)) * 2.0 + ((a - c).abs() + (a - d).abs()) + ((b - c).abs() + (b - d).abs());
    (is_held & bound.simd_gt(f32x4::splat(MIN_COMPLIANCE)), bound)
}

impl Iterate {
    /// u = u₀ − M⁻¹Dᵀτ, with the gradient of the change of pressure.
    fn apply(&self, velocity: &mut [Plane; 2], problem: &mut StressProblem, sites: &Sites, with_thin: bool) {
        for quads in [&sites.stiff_faces].into_iter().chain(with_thin.then_some(&sites.thin_faces)) {
            for quad in quads {
                let new = |axis: usize| {
                    let push = self.pressure.before(axis, quad) - self.pressure.at(quad);
                    let force = stress_divergence(&self.stress, axis, quad) + push;
                    problem.initial_velocity[axis].at(quad) + problem.inverse_mass[axis].at(quad) * force
                };
                let (x, y) = (new(0), new(1));
                velocity[0].set(quad, x);
                velocity[1].set(quad, y);
            }
        }
        problem.bodies.apply_stress(&self.stress, velocity);
    }

    fn relax_pressure(&mut self, quads: &QuadList, velocity: &[Plane; 2], step: Chebyshev) {
        for quad in quads {
            let [right, left, below, above] = faces_around(velocity, NORMAL, quad);
            let rise = step.momentum * self.pressure_change.at(quad)
                + step.gain * self.pressure_step_size.at(quad) * ((left - right) + (below - above));
            self.pressure.set(quad, self.pressure.at(quad) + rise);
            self.pressure_change.set(quad, rise);
        }
    }

    /// The stress after a step of `length` along the strain.
    #[inline(always)]
    fn stepped(&self, component: usize, quad: Quad, velocity: &[Plane; 2], length: f32x4, step: Chebyshev) -> f32x4 {
        self.stress[component].at(quad)
            + step.momentum * self.change[component].at(quad)
            + length * strain_rate(velocity, component, quad)
    }

    #[inline(always)]
    fn accept(&mut self, component: usize, quad: Quad, stress: f32x4) {
        let stress = flush_to_zero(stress);
        self.change[component].set(quad, stress - self.stress[component].at(quad));
        self.stress[component].set(quad, stress);
    }

    /// A whole iteration, where nothing has a yield stress.
    fn relax_viscous<const COMPONENT: usize>(
        &mut self,
        quads: &QuadList,
        velocity: &[Plane; 2],
        problem: &StressProblem,
        step_size: &[Plane; 2],
        step: Chebyshev,
    ) {
        for quad in quads {
            let length = step_size[COMPONENT].at(quad) * step.gain;
            let viscosity = problem.laws[COMPONENT].viscosity.at(quad);
            let trial = self.stepped(COMPONENT, quad, velocity, length, step);
            self.accept(COMPONENT, quad, trial * viscosity / (viscosity + length + 1e-20));
        }
    }

    fn find_trial<const COMPONENT: usize>(
        &mut self,
        quads: &QuadList,
        velocity: &[Plane; 2],
        problem: &StressProblem,
        step_size: &[Plane; 2],
        step: Chebyshev,
    ) {
        for quad in quads {
            let trial = self.stepped(COMPONENT, quad, velocity, step_size[COMPONENT].at(quad) * step.gain, step);
            let yield_stress = problem.laws[COMPONENT].yield_stress.at(quad);
            let ratio = (trial.abs() / (yield_stress + 1e-12)).fast_min(f32x4::splat(MAX_YIELD_RATIO));
            let ratio = ratio & yield_stress.simd_gt(f32x4::ZERO);
            self.trial[COMPONENT].set(quad, trial);
            self.yield_ratio[COMPONENT].set(quad, ratio * ratio);
        }
    }

    /// Pulls the trial stress back onto the law. The other component lies at the four sites around this one, and uses
    /// up the same share of the yield stress here as it does there.
    fn return_map<const COMPONENT: usize>(
        &mut self,
        quads: &QuadList,
        problem: &StressProblem,
        step_size: &[Plane; 2],
        step: Chebyshev,
    ) {
        let law = &problem.laws[COMPONENT];
        for quad in quads {
            let (trial, yield_stress, viscosity) =
                (self.trial[COMPONENT].at(quad), law.yield_stress.at(quad), law.viscosity.at(quad));
            let other = if COMPONENT == NORMAL {
                self.yield_ratio[SHEAR].sum_of_corners(quad)
            } else {
                self.yield_ratio[NORMAL].sum_at_corner(quad)
            };
            let norm = (trial * trial + other * yield_stress * yield_stress * 0.25 + 1e-24).sqrt();
            let weights = viscosity + step_size[COMPONENT].at(quad) * step.gain + 1e-12;
            let allowed = norm * viscosity + yield_stress.fast_min(norm) * (weights - viscosity);
            self.accept(COMPONENT, quad, trial * allowed / (norm * weights));
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, dvec2};

    use super::*;
    use crate::liquid::grid::plane::tests::noise;

    #[test]
    fn any_stress_leaves_momentum_and_spin_alone_and_a_huge_viscosity_leaves_little_else() {
        let layout = Layout::new(DVec2::splat(14.0), 1.0);
        let mut active = QuadList::new(layout);
        (0..layout.cells()).step_by(4).for_each(|cell| active.push(cell));
        let inside = |cell: usize| (layout.corner(cell) - 7.0).length() < 5.0;
        let mut problem = StressProblem::new(layout);
        problem.initial_velocity = [noise(layout, 0), noise(layout, 1)];
        for cell in (0..layout.cells()).filter(|&cell| inside(cell)) {
            for axis in 0..2 {
                let inverse_mass = 1.0 + (cell % 3 + axis) as f32 / 2.0;
                (problem.inverse_mass[axis][cell], problem.compliance[axis][cell]) = (inverse_mass, inverse_mass);
                problem.laws[axis].viscosity[cell] = 1e6;
            }
        }
        let (mut solver, mut warm) = (StressSolver::new(layout), StressWarmStart::new(layout));
        solver.solve(
            &mut problem,
            &mut warm,
            &active,
            Substep { seconds: 1.0, recent_seconds: 1.0, ..Substep::default() },
        );

        let totals = |velocity: &[Plane; 2]| {
            let faces = (0..layout.cells()).filter(|&cell| inside(cell)).flat_map(|cell| [(0, cell), (1, cell)]);
            faces.fold((DVec2::ZERO, 0.0, 0.0), |(momentum, spin, shear), (axis, face)| {
                let own = DVec2::AXES[axis] * f64::from(velocity[axis][face] / problem.inverse_mass[axis][face]);
                let place = layout.corner(face) + [dvec2(0.0, 0.5), dvec2(0.5, 0.0)][axis];
                let strain = strain_rate(velocity, axis, velocity[0].quad(face)).to_array()[0];
                let strain = strain * f32::from(warm.step_size[axis][face] > 0.0);
                (momentum + own, spin + place.perp_dot(own), shear + strain.abs())
            })
        };
        let (before, after) = (totals(&problem.initial_velocity), totals(&solver.velocity));
        assert!(before.0.distance(after.0) < 1e-4 && (before.1 - after.1).abs() < 1e-3, "{before:?} {after:?}");
        assert!(after.2 < 0.05 * before.2, "{before:?} {after:?}");
    }
}

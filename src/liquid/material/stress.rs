//! The stresses that plain water does without: surface tension, viscosity and friction. They come before the projection.
//!
//! The solve starts from the velocities that gravity and the last substep's pressure would give. So at rest it has
//! nothing to do, and the new pressure is only a correction.

use glam::Vec2;
use wide::f32x4;

use super::{
    effective_stress::EffectiveStress,
    fields::Fields,
    granular,
    no_slip::{FIXED, PRESCRIBED},
    stress_problem::StressProblem,
    stress_solver::StressSolver,
    tension::SurfaceTension,
    viscosity::{SOLID_FACE, Viscosity},
    warm_start::StressWarmStart,
};
use crate::{
    lanes::{clamp_magnitude, saturate},
    liquid::{
        grid::{
            cell_material::CellMaterial,
            layout::Layout,
            mac_grid::MacGrid,
            on_demand::OnDemand,
            plane::Plane,
            quad::{Quad, QuadList},
            rect::WorldCell,
        },
        pressure::{body_coupling::BodyCoupling, free_surface::HALF_FULL, gradient::PressureGradient},
        solid::body_raster::BodyRaster,
        transfer::extrapolation::extrapolate,
    },
};

/// In what gravity adds in a substep: the greatest push that is predicted for a thin liquid at rest, which needs 1.
const MAX_PUSH_BY_GRAVITY: f32 = 4.0;

/// In cells of its own material: the least mass on a face that stress can take hold of. It is a fiftieth of a particle.
const MIN_FACE_MASS: f32 = 0.005;

/// How much lighter than its particles a face just outside the liquid is. Its mass is counted in its neighbours
/// already. It also borrows their pressure gradient, which must not come back to them as stress. But with no mass at
/// all, its particles would be turned for nothing, and a drop would spin itself up.
const SURFACE_FACE_LIGHTNESS: f32 = 3.0;

/// Radians per second: the fastest that a viscous liquid spins without any drag on its outermost particles.
const MAX_FREE_SPIN: f32 = 10.0;

/// An outermost face may differ from its neighbours by this many times as much as those do from theirs. A rigid turn
/// needs 1.
const STRAY_FACTOR: f32 = 1.5;

/// A cell whose liquid is to move at a given velocity: an inflow boundary.
pub(crate) type PrescribedCell = (WorldCell, Vec2);

/// The velocities that the solve must keep to.
pub(crate) struct Boundaries<'a> {
    pub inflow: &'a [PrescribedCell],
    pub bodies: Option<&'a BodyRaster>,
    /// It takes the stress on those bodies.
    pub coupling: &'a mut BodyCoupling,
    /// Whether there is an atmosphere, and so may be bubbles.
    pub has_air: bool,
}

/// Scratch, and the results of one substep in the active quads.
pub(crate) struct Stress {
    /// The grid's velocity with all these stresses applied, for the projection.
    pub velocity: [Plane; 2],
    /// What viscosity and friction have added to each face.
    pub change: [Plane; 2],
    /// For each cell, from 0 where it slips along a wall to 1 where it sticks.
    pub no_slip: Plane,
    /// Present while any material's tension is felt.
    tension: OnDemand<SurfaceTension>,
    viscosity: Viscosity,
    effective_stress: EffectiveStress,
    problem: StressProblem,
    solver: StressSolver,
}

impl Stress {
    pub fn new(layout: Layout) -> Self {
        Self {
            velocity: Plane::pair(layout),
            change: Plane::pair(layout),
            no_slip: Plane::new(layout),
            tension: OnDemand::default(),
            viscosity: Viscosity::new(layout),
            effective_stress: EffectiveStress::new(layout),
            problem: StressProblem::new(layout),
            solver: StressSolver::new(layout),
        }
    }

    /// Zeroes all that is read from a neighbour.
    pub fn clear(&mut self, quads: &QuadList) {
        self.velocity.iter_mut().chain([&mut self.no_slip]).for_each(|plane| plane.clear(quads));
        self.tension.allocated().into_iter().for_each(|tension| tension.clear(quads));
        self.viscosity.clear(quads);
        self.problem.clear(quads);
        self.solver.clear(quads);
    }

    pub fn pressure_jump(&self) -> Option<&[Plane; 2]> {
        self.tension.get().map(|tension| &tension.pressure_jump)
    }

    /// `materials` are those that have any particles on the grid.
    pub fn solve(
        &mut self,
        warm: &mut StressWarmStart,
        fields: Fields,
        materials: impl Iterator<Item = CellMaterial<f32>> + Clone,
        boundaries: Boundaries,
        [first, second, third]: [&mut Plane; 3],
    ) {
        let Fields { grid, cells, pressure, substep, .. } = fields;
        if materials.clone().any(|material| material.tension > 0.0) {
            self.tension.need(|| SurfaceTension::new(grid.layout)).update(fields);
        } else {
            self.tension.set_aside();
        }
        self.predict_velocity(fields, boundaries.has_air, [first, third]);

        let Self { problem, no_slip, viscosity, effective_stress, .. } = self;
        set_face_masses(problem, &self.change, fields);
        prescribe_inflow(problem, boundaries.inflow, grid);
        let StressProblem { bodies, initial_velocity, compliance, .. } = problem;
        bodies.attach(boundaries.bodies, boundaries.coupling, pressure, initial_velocity, compliance);

        let has = |grain_fraction: f32| materials.clone().any(|material| material.grain_fraction == grain_fraction);
        let is_saturated = has(0.0) && has(1.0);
        if is_saturated {
            effective_stress.update(fields);
        }
        viscosity.set_at_centers(problem, no_slip, fields);
        granular::set_yield_stress(problem, no_slip, is_saturated.then_some(&effective_stress.upper_bound), fields);
        viscosity.set_at_corners(problem, fields);

        self.solver.solve(problem, warm, &grid.active, substep);
        for (index, impulse) in problem.bodies.impulses().enumerate() {
            boundaries.coupling.apply_stress_impulse(index, impulse);
        }
        self.take_change(fields, second);
        if let Some(tension) = self.tension.get() {
            tension.attract_strays(&mut self.change, fields);
        }
        let pressure_jump = self.tension.get().map(|tension| &tension.pressure_jump);
        for (axis, velocity) in self.velocity.iter_mut().enumerate() {
            for quad in &grid.active {
                let pull = pressure_jump.map(|jump| jump[axis].at(quad) * cells.face_coefficient[axis].at(quad));
                velocity
                    .set(quad, grid.velocity[axis].at(quad) + self.change[axis].at(quad) + pull.unwrap_or_default());
            }
        }
    }

    /// Adds the change of pressure that is part of [`Self::change`].
    pub fn add_pressure_to(&self, pressure: &mut Plane) {
        self.solver.add_pressure_to(pressure);
    }

    /// Puts in `change` the velocities that the faces would get with no stress, if the pressure stayed as it was.
    fn predict_velocity(&mut self, fields: Fields, has_air: bool, [push, known]: [&mut Plane; 2]) {
        let Fields { grid, cells, pressure, substep, .. } = fields;
        let pressure_jump = self.tension.get().map(|tension| &tension.pressure_jump);
        for (axis, predicted) in self.change.iter_mut().enumerate() {
            PressureGradient { grid, cells, pressure, pressure_jump }.apply(axis, push, known);
            if has_air {
                limit_push(push, axis, fields);
            }
            for quad in &grid.active {
                let falling = grid.velocity[axis].at(quad) + substep.gravity_step[axis];
                predicted.set(quad, falling + extrapolate(push, known, quad));
            }
        }
    }

    /// Replaces the predicted velocities in `change` by what the solve has added to them.
    fn take_change(&mut self, fields: Fields, variation: &mut Plane) {
        let Fields { grid, materials, cut_cells, cells, .. } = fields;
        let spin_speed = MAX_FREE_SPIN * grid.layout.cell as f32;
        for axis in 0..2 {
            let (solved, coefficient) = (&self.solver.velocity[axis], &cells.face_coefficient[axis]);
            for quad in &grid.active {
                variation.set(quad, largest_difference(solved, coefficient, quad));
            }
            for quad in &grid.active {
                let is_free = cut_cells.face_fraction[axis].at(quad).simd_ge(f32x4::splat(SOLID_FACE));
                // The outermost particles are too few to bear on one another. Grains ride on those beneath, and a
                // viscous liquid strays from them no faster than they turn or stretch.
                let stray =
                    (mean_of_neighbours(variation, coefficient, quad).0 * STRAY_FACTOR).fast_min(spin_speed.into());
                let ((beneath, count), velocity) = (mean_of_neighbours(solved, coefficient, quad), solved.at(quad));
                let carried =
                    beneath + clamp_magnitude(velocity - beneath, (f32x4::ONE - materials.jamming(quad)) * stray);
                let is_outside = is_free & coefficient.at(quad).simd_eq(f32x4::ZERO);
                let velocity =
                    velocity + (carried - velocity) * (is_outside & (saturate(count) * self.no_slip.at(quad)));

                let sticking = self.no_slip.at(quad).fast_max(self.no_slip.before(axis, quad));
                let change = (velocity - self.change[axis].at(quad)) * is_free.select(f32x4::ONE, sticking);
                self.change[axis].set(quad, change);
            }
        }
    }
}

/// Bubbles open and close from one substep to the next, and the last pressure of deep liquid is no guide beside a new
/// surface. So the `push` that is predicted from it is held to what inertia and viscosity could balance. Grains can
/// balance any.
fn limit_push(push: &mut Plane, axis: usize, Fields { grid, materials, substep, .. }: Fields) {
    let inertial = substep.max_speed + MAX_PUSH_BY_GRAVITY * substep.gravity_step.length();
    for quad in &grid.active {
        let viscosity = materials.viscosity_root.before(axis, quad).fast_max(materials.viscosity_root.at(quad));
        let most = (viscosity * viscosity * viscosity / materials.face_density(axis, quad) + 1.0) * inertial;
        let has_grains =
            (materials.grain_fraction.before(axis, quad) + materials.grain_fraction.at(quad)).simd_gt(f32x4::ZERO);
        push.set(quad, has_grains.select(push.at(quad), clamp_magnitude(push.at(quad), most)));
    }
}

fn set_face_masses(problem: &mut StressProblem, predicted: &[Plane; 2], fields: Fields) {
    let Fields { grid, materials, cut_cells, cells, .. } = fields;
    for (axis, predicted) in predicted.iter().enumerate() {
        for quad in &grid.active {
            let is_free = cut_cells.face_fraction[axis].at(quad).simd_ge(f32x4::splat(SOLID_FACE));
            let (coefficient, mass) = (cells.face_coefficient[axis].at(quad), grid.face_mass(axis, quad));
            let is_at_surface = cells.face_coefficient[axis].neighbour_sum(quad).simd_gt(f32x4::ZERO);
            let outside = mass.simd_gt(materials.face_density(axis, quad) * MIN_FACE_MASS)
                & (is_at_surface.select(SURFACE_FACE_LIGHTNESS.into(), f32x4::ONE) / mass);
            // A face of the liquid has the inverse mass that the projection gives it.
            let inverse_mass = is_free & coefficient.simd_gt(f32x4::ZERO).select(coefficient, outside);
            problem.initial_velocity[axis].set(quad, is_free & predicted.at(quad));
            problem.inverse_mass[axis].set(quad, inverse_mass);
            problem.compliance[axis].set(quad, is_free.select(inverse_mass, FIXED.into()));
        }
        for quad in &cells.quads {
            let before = cells.is_liquid.quad(quad.cell() - grid.layout.steps()[axis]);
            let is_inside =
                (cells.is_liquid.at(before) * cells.is_liquid.at(quad) * problem.inverse_mass[axis].at(quad))
                    .simd_gt(f32x4::ZERO);
            let depth = (layer_depth(1 - axis, before, fields) + layer_depth(1 - axis, quad, fields)) * 0.5;
            for plane in [&mut problem.inverse_mass[axis], &mut problem.compliance[axis]] {
                plane.set(quad, plane.at(quad) / is_inside.select(depth, f32x4::ONE));
            }
        }
    }
}

/// Cells: how much liquid along `axis` a liquid cell stands for. It is 1, except beside the air, where the surface may lie
/// anywhere between the two centres. Without this, a film would weigh as if it were a whole number of cells deep.
#[inline(always)]
fn layer_depth(axis: usize, quad: Quad, Fields { cut_cells, surface, .. }: Fields) -> f32x4 {
    let (open, fill) = (&cut_cells.face_fraction[axis], &surface.fill_fraction);
    let (mut depth, mut is_beside_air) = (saturate(fill.at(quad)), f32x4::ZERO);
    for (open, fill) in [(open.at(quad), fill.before(axis, quad)), (open.after(axis, quad), fill.after(axis, quad))] {
        let is_air = open.simd_gt(f32x4::ZERO) & fill.simd_le(f32x4::splat(HALF_FULL));
        (depth, is_beside_air) = (depth + (is_air & fill), is_beside_air | is_air);
    }
    is_beside_air.select(depth, f32x4::ONE)
}

fn prescribe_inflow(problem: &mut StressProblem, inflow: &[PrescribedCell], grid: &MacGrid) {
    let cells = || inflow.iter().filter_map(|&(cell, velocity)| Some((grid.layout.find(cell)?, velocity)));
    for (axis, step) in grid.layout.steps().into_iter().enumerate() {
        let faces = cells().flat_map(|(cell, velocity)| [(cell, velocity), (cell + step, velocity)]);
        for (face, velocity) in faces.filter(|&(face, _)| grid.active.contains(face)) {
            if problem.compliance[axis][face] > FIXED {
                problem.inverse_mass[axis][face] = 0.0;
                problem.compliance[axis][face] = PRESCRIBED;
                problem.initial_velocity[axis][face] = velocity[axis];
            }
        }
    }
}

/// The most that a value differs from those of its four neighbours whose `weights` are not zero.
#[inline(always)]
fn largest_difference(values: &Plane, weights: &Plane, quad: Quad) -> f32x4 {
    let neighbours = values.neighbours(quad).into_iter().zip(weights.neighbours(quad));
    let differences = neighbours.map(|(value, weight)| weight.simd_gt(f32x4::ZERO) & (value - values.at(quad)).abs());
    differences.fold(f32x4::ZERO, f32x4::fast_max)
}

/// The mean of the four neighbours whose `weights` are not zero, and how many those are.
#[inline(always)]
fn mean_of_neighbours(values: &Plane, weights: &Plane, quad: Quad) -> (f32x4, f32x4) {
    let (mut sum, mut count) = (f32x4::ZERO, f32x4::ZERO);
    for (value, weight) in values.neighbours(quad).into_iter().zip(weights.neighbours(quad)) {
        let counts = weight.simd_gt(f32x4::ZERO);
        (sum, count) = (sum + (counts & value), count + (counts & f32x4::ONE));
    }
    (sum / count.fast_max(f32x4::ONE), count)
}

//! Granular friction: a Mohr–Coulomb yield stress, the coefficient of friction times the pressure on the grains.

use wide::f32x4;

use super::{
    fields::Fields,
    stencil::{NORMAL, SHEAR},
    stress_problem::StressProblem,
};
use crate::{
    lanes::saturate,
    liquid::{
        grid::{plane::Plane, quad::Quad},
        pressure::free_surface::{WETNESS_OFFSET, WETNESS_SLOPE},
    },
};

/// Cells. Grains interlock as if they bore this much more of themselves, a slight cohesion. It holds those on the
/// surface, which bear nothing.
const INTERLOCKING: f32 = 0.35;

/// That is at most this many times the pressure in a cell and its neighbours, so falling sand has none.
const INTERLOCKING_PER_PRESSURE: f32 = 3.0;

/// A cell with a smaller share of grains than this has too few to tell their friction from rounding.
const MIN_GRAIN_FRACTION: f32 = 0.1;

/// The coefficient of friction from which grains do not slip along walls at all.
const NO_SLIP_FRICTION: f32 = 0.5;

/// Sets the yield stress at the cells' centres, and raises `no_slip` where grains hold on to walls. The
/// `effective_stress` is given when there is a liquid for them to lie under.
pub(super) fn set_yield_stress(
    problem: &mut StressProblem,
    no_slip: &mut Plane,
    effective_stress: Option<&Plane>,
    Fields { grid, materials, surface, grain_load, substep, .. }: Fields,
) {
    let interlocking = INTERLOCKING * substep.gravity_step.length();
    for quad in &grid.active {
        let mut load = grain_load.at(quad).fast_max(f32x4::ZERO);
        if let Some(effective_stress) = effective_stress {
            load = load.fast_min(effective_stress.at(quad));
        }
        let support = (grain_load.at(quad) + grain_load.neighbour_sum(quad)).fast_max(f32x4::ZERO);
        let packing = saturate(WETNESS_SLOPE * saturate(surface.fill_fraction.at(quad)) - WETNESS_OFFSET);
        let cohesion = materials.relative_density.at(quad) * packing * interlocking;
        load += (support * INTERLOCKING_PER_PRESSURE).fast_min(cohesion);
        let grains = materials.grain_fraction.at(quad).fast_max(f32x4::splat(MIN_GRAIN_FRACTION));
        let (friction, jamming) = (materials.friction.at(quad) / grains, materials.jamming(quad));
        problem.laws[NORMAL].yield_stress.set(quad, friction * jamming * load);
        no_slip.set(quad, no_slip.at(quad).fast_max(jamming * saturate(friction * NO_SLIP_FRICTION.recip())));
    }
}

/// A corner takes the mean of the open cells around it, of which it has one over `per_open_cell`.
#[inline(always)]
pub(super) fn set_corner_yield_stress(problem: &mut StressProblem, per_open_cell: f32x4, quad: Quad) {
    let mean = problem.laws[NORMAL].yield_stress.sum_at_corner(quad) * per_open_cell;
    problem.laws[SHEAR].yield_stress.set(quad, mean);
}

//! Viscosity: its coefficients for the solve for stress, at the cells' centres and corners, and where it sticks to walls.

use wide::f32x4;

use super::{
    fields::Fields,
    granular::set_corner_yield_stress,
    stencil::{NORMAL, SHEAR, min_around},
    stress_problem::StressProblem,
};
use crate::{
    lanes::saturate,
    liquid::{
        grid::{
            layout::Layout,
            plane::{Plane, sum_of_faces},
            quad::{Quad, QuadList},
        },
        solid::body_raster::UNCUT,
    },
};

/// A face that is less open than this is in a solid, as far as stress goes.
pub(super) const SOLID_FACE: f32 = 0.5;

/// Tension brings this much viscosity with it, as an Ohnesorge number for one cell, or drops would ring for minutes.
pub(crate) const CAPILLARY_DAMPING: f32 = 0.6;

/// The diffusion number ν Δt / Δx² from which a liquid's pressure is solved for along with its stress. Below it, the
/// projection alone is enough.
const MIN_DIFFUSION_FOR_PRESSURE: f32 = 0.5;

/// Per second. A liquid half sticks to walls if its momentum diffuses across a cell this often: in a dozen frames.
pub(crate) const NO_SLIP_RATE: f32 = 5.0;

/// The distance from a wall to the nearest open face, in cells, is about this times the volume fractions of the four
/// cells at a corner, less [`WALL_DISTANCE_OFFSET`]. It is ½ where a wall runs along the grid, and two cells are open.
const WALL_DISTANCE_SLOPE: f32 = 0.33;

/// Cells.
const WALL_DISTANCE_OFFSET: f32 = 0.16;

/// Cells. A nearer wall counts as this far, which bounds the stiffness.
const MIN_WALL_DISTANCE: f32 = 0.25;

/// A cell's normal stress fades in with its fill fraction at this slope, from 0.3 to the surface at 0.5. With no
/// pressure to keep its volume, a wisp that is stretched one way would swell the other.
const WISP_SLOPE: f32 = 5.0;

/// That slope times the fill fraction at which it starts.
const WISP_OFFSET: f32 = 1.5;

/// Scratch, which is zero outside the active quads.
pub(super) struct Viscosity {
    /// For each cell, its viscosity without the capillary damping, which does not act on solids.
    undamped: Plane,
    /// 1 in a cell with any open face.
    is_open: Plane,
}

impl Viscosity {
    pub fn new(layout: Layout) -> Self {
        Self { undamped: Plane::new(layout), is_open: Plane::new(layout) }
    }

    pub fn clear(&mut self, quads: &QuadList) {
        self.undamped.clear(quads);
        self.is_open.clear(quads);
    }

    /// Sets the viscosity at the cells' centres, where pressure is solved for, and how much each cell sticks to walls.
    pub fn set_at_centers(&mut self, problem: &mut StressProblem, no_slip: &mut Plane, fields: Fields) {
        let Fields { grid, materials, cut_cells, surface, cells, substep, .. } = fields;
        let cells_per_speed = substep.seconds / grid.layout.cell as f32;
        for quad in &grid.active {
            let (density, viscosity) = (materials.relative_density.at(quad), materials.viscosity(quad));
            let (fill, openness) =
                (saturate(surface.fill_fraction.at(quad)), sum_of_faces(&cut_cells.face_fraction, quad));
            let damping = (materials.tension.at(quad) * density * cells_per_speed).sqrt() * CAPILLARY_DAMPING;
            let is_viscous =
                viscosity.simd_gt(density * MIN_DIFFUSION_FOR_PRESSURE) & materials.jamming(quad).simd_eq(f32x4::ZERO);
            let has_pressure = openness.simd_gt(f32x4::splat(UNCUT)) & is_viscous & cells.is_liquid.at(quad);
            self.undamped.set(quad, viscosity * fill);
            self.is_open.set(quad, openness.simd_gt(f32x4::ZERO) & f32x4::ONE);
            problem.laws[NORMAL].viscosity.set(quad, (viscosity + damping) * fill);
            problem.has_pressure.set(quad, has_pressure);
            no_slip.set(quad, viscosity / (viscosity + density * (NO_SLIP_RATE * substep.seconds) + 1e-20));
        }
    }

    /// Gives each corner the mean of the laws of the open cells around it, and then adjusts both for solids and wisps.
    pub fn set_at_corners(&self, problem: &mut StressProblem, Fields { grid, cut_cells, surface, .. }: Fields) {
        let touches_solid = |component: usize, quad: Quad| {
            min_around(&cut_cells.face_fraction, component, quad).simd_lt(f32x4::splat(SOLID_FACE))
        };
        for quad in &grid.active {
            let per_open_cell = f32x4::ONE / self.is_open.sum_at_corner(quad).fast_max(f32x4::ONE);
            // The face in the solid stands for its surface, which is nearer than a cell.
            let to_wall = cut_cells.volume_fraction.sum_at_corner(quad) * WALL_DISTANCE_SLOPE - WALL_DISTANCE_OFFSET;
            let to_wall = to_wall.fast_max(f32x4::splat(MIN_WALL_DISTANCE)).fast_min(f32x4::ONE);
            let in_the_open = problem.laws[NORMAL].viscosity.sum_at_corner(quad);
            let viscosity = touches_solid(SHEAR, quad).select(self.undamped.sum_at_corner(quad) / to_wall, in_the_open);
            problem.laws[SHEAR].viscosity.set(quad, viscosity * per_open_cell);
            set_corner_yield_stress(problem, per_open_cell, quad);
        }
        let viscosity = &mut problem.laws[NORMAL].viscosity;
        for quad in &grid.active {
            let is_whole = saturate(WISP_SLOPE * surface.fill_fraction.at(quad) - WISP_OFFSET);
            viscosity
                .set(quad, is_whole * touches_solid(NORMAL, quad).select(self.undamped.at(quad), viscosity.at(quad)));
        }
    }
}

//! Terzaghi's effective stress: the pressure that grains put on one another, which is what gives sand its friction.
//!
//! Under a liquid that is the total pressure less the pore pressure. It is summed along the cheapest way in from the
//! liquid: at each step, the change in pressure less the change that the liquid would have.

use super::fields::Fields;
use crate::liquid::grid::{layout::Layout, plane::Plane};

/// Scratch.
pub(super) struct EffectiveStress {
    /// For each liquid cell, the most that its grains can bear.
    pub upper_bound: Plane,
    /// The relative density of the pore liquid: the one that the cell was reached from.
    pore_density: Plane,
    granular_cells: Vec<usize>,
}

impl EffectiveStress {
    pub fn new(layout: Layout) -> Self {
        Self { upper_bound: Plane::new(layout), pore_density: Plane::new(layout), granular_cells: Vec::new() }
    }

    /// Two sweeps, forward and back, as in a distance transform.
    pub fn update(&mut self, Fields { grid, materials, cut_cells, cells, pressure, substep, .. }: Fields) {
        let Self { upper_bound: bound, pore_density, granular_cells } = self;
        granular_cells.clear();
        for cell in cells.quads.cells().filter(|&cell| cells.is_liquid[cell] > 0.0) {
            let is_granular = materials.is_porous(cell);
            (bound[cell], pore_density[cell]) =
                if is_granular { (f32::MAX, 0.0) } else { (0.0, materials.relative_density[cell]) };
            granular_cells.extend(is_granular.then_some(cell));
        }
        let mut relax = |cell: usize, axis: usize, from: usize| {
            let is_joined = cells.is_liquid[from] > 0.0 && cut_cells.face_fraction[axis][cell.max(from)] > 0.0;
            if is_joined && bound[from] < bound[cell] {
                let deeper = if cell > from { substep.gravity_step[axis] } else { -substep.gravity_step[axis] };
                let borne = bound[from] + (pressure[cell] - pressure[from] - pore_density[from] * deeper).abs();
                if borne < bound[cell] {
                    (bound[cell], pore_density[cell]) = (borne, pore_density[from]);
                }
            }
        };
        let steps = grid.layout.steps();
        granular_cells.iter().for_each(|&cell| (0..2).for_each(|axis| relax(cell, axis, cell - steps[axis])));
        granular_cells.iter().rev().for_each(|&cell| (0..2).for_each(|axis| relax(cell, axis, cell + steps[axis])));
    }
}

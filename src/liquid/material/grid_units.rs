//! From a material's properties in SI units to the grid's.

use super::tension;
use crate::{
    bodies::WATER_DENSITY,
    liquid::{
        grid::{cell_material::CellMaterial, substep::Substep},
        particles::set::ParticleSet,
    },
};

/// In the grid's units: the viscosity past which a material is simply rigid. More would only risk overflow.
const MAX_VISCOSITY: f64 = 1e6;

/// The same for tension.
const MAX_TENSION: f64 = 1e6;

/// `cell` is the side of one, in metres.
pub(crate) fn in_grid_units(set: &ParticleSet, cell: f64, substep: Substep) -> CellMaterial<f32> {
    let (properties, per_pascal) = (set.properties, f64::from(substep.seconds) / (WATER_DENSITY * cell));
    CellMaterial {
        relative_density: set.relative_density(),
        viscosity_root: libm::cbrt((properties.viscosity * per_pascal / cell).min(MAX_VISCOSITY)) as f32,
        grain_fraction: properties.is_granular().into(),
        friction: if properties.is_granular() { properties.friction as f32 } else { 0.0 },
        tension: (tension::stable_tension(&properties, cell, substep) * per_pascal / cell).min(MAX_TENSION) as f32,
        damping: -libm::expm1(-properties.damping * substep.exact_seconds) as f32,
    }
}

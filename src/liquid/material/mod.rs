//! All that sets a material apart from plain water: viscosity, friction, surface tension, drift by density, dye, and
//! reactions. Beads, which need no grid, are here too.

pub(crate) mod beads;
pub(crate) mod drift;
pub(crate) mod dye;
pub(crate) mod effective_stress;
pub(crate) mod fields;
pub(crate) mod granular;
pub(crate) mod grid_units;
pub(crate) mod no_slip;
mod partners;
pub(crate) mod reactions;
pub(crate) mod stencil;
pub(crate) mod stress;
pub(crate) mod stress_problem;
mod stress_sites;
mod stress_solver;
pub(crate) mod tension;
pub(crate) mod viscosity;
pub(crate) mod warm_start;

//! The same liquid on a GPU. The particles and the grid live on the device, and all else stays with the host: the
//! materials, taps and drains in a [`ParticleSystem`](super::ParticleSystem) that has no particles, the solids, and the
//! bodies.
//!
//! Start at [`step`]. The folders of `kernels` are the CPU's, and a kernel that has a twin there says which file that is.

mod bodies;
mod compartments;
mod coupling;
mod edits;
mod feedback;
mod forces;
mod inflow;
mod kernels;
mod liquid;
mod mass_scaling;
#[cfg(meniscus_js)]
mod onlookers;
mod outline;
mod particles;
mod pressure;
mod probe;
mod report;
mod selections;
mod solids;
mod step;
mod support;
#[cfg(test)]
mod tests;
mod traffic;
mod uniforms;

pub(crate) use liquid::GpuLiquid;
pub(crate) use particles::ParticleCopy;
pub(crate) use support::{check_cells, check_material, unsupported};
pub(crate) use traffic::Traffic;
#[cfg(meniscus_js)]
pub(crate) use {
    super::grid::layout::PARTICLES_PER_CELL,
    kernels::{BLOCKS, CELL, FIELD, GRID, OUTLINE, PARTICLE, POPULATION},
    outline::{Edges, Outline},
    uniforms::TILE,
};

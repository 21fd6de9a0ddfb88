//! Fish: boids (Reynolds 1987) that swim in the liquid. They read the particles and the solids, and change neither.
//!
//! Once a slice, [`swimming`] gives each its velocity, from what it [`senses`] of the liquid and the [`surfaces`] near it.
//! Less often, [`steering`] has it look at its [`neighbors`] and choose a course. It then moves with the bodies' substeps,
//! and collides as a particle does.

pub(super) mod boid;
pub(super) mod flock;
mod neighbors;
mod senses;
mod spatial_hash;
mod steering;
mod surfaces;
pub(super) mod swimming;

//! The tests that `tests/gpu` runs too, with its own `World`.

mod bodies;
mod materials;
mod plumbing;
mod solids;
mod water;

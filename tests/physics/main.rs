//! The engine through its public interface: closed forms, measured data and seeded properties.

mod beads;
mod bodies;
mod editing;
mod fills;
mod floating;
mod gallery;
mod materials;
mod obstacles;
mod plumbing;
mod queries;
mod scenes;
mod stirring;
mod support;
mod toughness;
mod water;

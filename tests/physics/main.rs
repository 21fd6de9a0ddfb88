//! The engine through its public interface: closed forms, measured data and seeded properties.

mod beads;
mod fills;
mod obstacles;
mod scenes;
mod stirring;
mod support;
mod toughness;
mod water;

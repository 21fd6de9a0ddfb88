//! The engine through its public interface: closed forms, measured data and seeded properties.

mod air;
mod arbitrary;
mod beads;
mod bodies;
mod body_options;
mod both_engines;
mod drained;
mod editing;
mod fills;
mod fish;
mod floating;
mod flow;
mod gallery;
mod games;
mod islands;
mod joints;
mod large_worlds;
mod liquid_load;
mod locality;
mod materials;
mod obstacles;
mod outlines;
mod particle_edits;
mod plumbing;
mod queries;
mod rays;
mod reactions;
mod resting_pools;
mod rough;
mod scenes;
mod sleep;
mod snapshots;
mod soft_bodies;
mod stirring;
mod support;
#[cfg(feature = "threads")]
mod threads;
mod toughness;
mod water;

use meniscus::World;

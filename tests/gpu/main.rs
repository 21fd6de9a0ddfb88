//! The GPU engine through its public interface, on whatever adapter there is. Without one, these fail.

#[expect(dead_code, reason = "the CPU's tests use the rest")]
#[path = "../physics/arbitrary.rs"]
mod arbitrary;
mod blocking;
#[path = "../physics/both_engines/mod.rs"]
mod both_engines;
mod refusals;
#[expect(dead_code, reason = "the CPU's tests use the rest")]
#[path = "../physics/support.rs"]
mod support;
mod toughness;
mod twins;

use blocking::World;

//! What a world is made from, as plain data: the stored format and the arguments of calls.
//!
//! `format` gives text or a JavaScript value its types, and writes it back. `check` holds the values to their ranges,
//! and a scene built in Rust meets the same checks.
//!
//! A new key is a field of its definition, a line in `format/keys.rs`, a range in `check.rs`, and an entry in
//! `docs/scene.schema.json`.

mod air;
mod body;
mod check;
mod definition;
mod drain;
mod figure;
mod forces;
mod format;
mod joint;
mod joint_check;
mod look;
mod material;
mod particle_edits;
mod particle_list;
mod path;
mod ranges;
mod reaction;
mod school;
mod tap;

pub use air::AirPocket;
pub use body::{Body, BodyKind, Collides, Pin};
#[cfg(meniscus_js)]
pub(crate) use check::check_field;
pub(crate) use check::{Check, PIN_AND_FIXED_ROTATION, check_reactions, check_terrain, known, outline_only};
pub use definition::{Liquid, Operation, Scene};
pub use drain::Drain;
pub(crate) use figure::Figure;
pub use forces::{Blast, Push, Stir};
#[cfg(meniscus_js)]
pub(crate) use format::{Json, Node};
pub(crate) use format::{Read, Write, from_text, to_text};
pub use joint::{AngularMotor, Distance, Joint, JointKind, LinearMotor, Prismatic, Revolute, Spring, Weld};
pub use look::{Look, Shading, Theme};
pub use material::{Color, Material, Properties, Recipe};
pub use particle_edits::{ParticleBatch, ParticleEdit};
pub use particle_list::Swarm;
pub(crate) use path::Path;
pub(crate) use ranges::{at_most, finite, magnitude, number_in, within_reach};
pub use reaction::Reaction;
pub use school::School;
pub use tap::Tap;

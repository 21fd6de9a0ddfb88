//! The arguments of the calls that add particles one by one, and change them by id.

use glam::DVec2;

use super::{
    Color, Material, Path,
    check::Check,
    ranges::{at_most, each_axis, finite, magnitude},
};
use crate::{Error, limits};

/// New particles of one material, each at a position of its own.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ParticleBatch {
    /// Metres.
    pub positions: Vec<DVec2>,
    /// One for each position, in metres per second. Without them, all start at rest.
    pub velocities: Option<Vec<DVec2>>,
    /// What they are made of.
    pub material: Material,
    /// A dye.
    pub color: Option<Color>,
}

impl ParticleBatch {
    /// Undyed water at rest.
    pub fn new(positions: impl IntoIterator<Item = impl Into<DVec2>>) -> Self {
        Self { positions: positions.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

/// A change to some particles. What is `None` stays as it is, which is all of it by default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ParticleEdit {
    /// What they become. They keep their ids, and any dye.
    pub material: Option<Material>,
    /// A dye in place of what they have. `Some(None)` takes that away.
    pub color: Option<Option<Color>>,
    /// Metres per second.
    pub velocity: Option<DVec2>,
}

impl Check for ParticleBatch {
    fn check(&self, path: Path) -> Result<(), Error> {
        let (count, at_positions, at_velocities) =
            (self.positions.len(), path.key("positions"), path.key("velocities"));
        at_most(count, limits::PARTICLES, "particles", at_positions)?;
        for (index, &position) in self.positions.iter().enumerate() {
            each_axis(position, at_positions.index(index), finite)?;
        }
        let Some(velocities) = &self.velocities else { return Ok(()) };
        if velocities.len() != count {
            let problem = format_args!("must have {count} pairs like positions, got {}", velocities.len());
            return Err(Error::invalid(at_velocities, problem));
        }
        let mut each = velocities.iter().enumerate();
        each.try_for_each(|(index, &velocity)| magnitude(velocity, limits::SPEED, "m/s", at_velocities.index(index)))
    }
}

impl Check for ParticleEdit {
    fn check(&self, path: Path) -> Result<(), Error> {
        magnitude(self.velocity.unwrap_or_default(), limits::SPEED, "m/s", path.key("velocity"))
    }
}

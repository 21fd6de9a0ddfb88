//! The definition of a reaction, and its ranges.

use super::{Check, Material, Path, ranges::number_in};
use crate::{Error, limits};

/// What two materials turn into where they touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reaction {
    /// Neither may be beads, which touch no other particle.
    pub between: [Material; 2],
    /// What a particle of each becomes. With none, it vanishes.
    pub products: [Option<Material>; 2],
    /// Per second. A particle that touches the other material for a time reacts with probability 1 − exp(−rate × time).
    pub rate: f64,
}

impl Reaction {
    /// A particle of either material that touches the other becomes its product.
    pub fn new(between: [Material; 2], products: [Option<Material>; 2], rate: f64) -> Self {
        Self { between, products, rate }
    }
}

impl Check for Reaction {
    fn check(&self, path: Path) -> Result<(), Error> {
        if let Some(side) = self.between.iter().position(|&material| material == Material::Beads) {
            return Err(Error::invalid(
                path.key("between").index(side),
                "must not be beads, which touch no other particle",
            ));
        }
        if self.between[0] == self.between[1] && self.products[0] != self.products[1] {
            return Err(Error::invalid(
                path.key("become"),
                "must be the same twice, for a material that reacts with itself",
            ));
        }
        number_in(self.rate, 0.0, limits::RATE, path.key("rate"))
    }
}

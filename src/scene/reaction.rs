//! The definition of a reaction.

use super::Material;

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

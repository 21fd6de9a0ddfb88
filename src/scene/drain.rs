//! The definition of a drain.

use super::Material;
use crate::Shape;

/// A place where particles vanish.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drain {
    /// It takes the particles that are inside this.
    pub shape: Shape,
    /// The most that it takes, in square metres per second. Without one, it takes all.
    pub rate: Option<f64>,
    /// The only material that it takes. Without one, it takes any.
    pub material: Option<Material>,
}

impl Drain {
    /// One that takes everything at once.
    pub fn new(shape: Shape) -> Self {
        Self { shape, rate: None, material: None }
    }
}

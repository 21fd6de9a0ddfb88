//! The definition of a school of fish.

use crate::Shape;

/// So many fish, spread evenly over the part of a shape that is free of solids.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct School {
    /// Where they start. In a capsule they face from its `from` toward its `to`.
    pub shape: Shape,
    /// How many there are.
    pub count: usize,
}

impl School {
    /// So many in this shape.
    pub fn new(shape: Shape, count: usize) -> Self {
        Self { shape, count }
    }
}

//! The definition of a pocket of air.

use glam::DVec2;

/// Trapped air that does not start at the pressure of the atmosphere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AirPocket {
    /// Any point in it. One that lies in liquid, in a solid or in the open air has no effect.
    pub point: DVec2,
    /// Pascals above a vacuum.
    pub pressure: f64,
}

impl AirPocket {
    /// The pocket that holds this point has this absolute pressure.
    pub fn new(point: impl Into<DVec2>, pressure: f64) -> Self {
        Self { point: point.into(), pressure }
    }
}

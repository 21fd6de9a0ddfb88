//! The colours of the pressure and vorticity views.

use wide::f32x4;

use super::colour::along_ramp;

/// From nothing to the top of the range. Lightness rises all the way, so the order survives colour blindness.
const PRESSURE: [f32x4; 5] = [
    f32x4::new([0.24, 0.20, 0.62, 0.0]),
    f32x4::new([0.58, 0.22, 0.68, 0.0]),
    f32x4::new([0.90, 0.36, 0.47, 0.0]),
    f32x4::new([1.00, 0.66, 0.28, 0.0]),
    f32x4::new([1.00, 0.96, 0.66, 0.0]),
];

/// From clockwise, through still, to anticlockwise.
const VORTICITY: [f32x4; 5] = [
    f32x4::new([0.72, 0.96, 1.00, 0.0]),
    f32x4::new([0.12, 0.58, 0.95, 0.0]),
    f32x4::new([0.25, 0.24, 0.36, 0.0]),
    f32x4::new([0.95, 0.40, 0.20, 0.0]),
    f32x4::new([1.00, 0.92, 0.62, 0.0]),
];

#[derive(Clone, Copy)]
pub(crate) enum Quantity {
    /// Pascals above the air's.
    Pressure,
    /// Per second, anticlockwise.
    Vorticity,
}

/// What the liquid is coloured by.
#[derive(Clone, Copy)]
pub(crate) struct Chart {
    pub quantity: Quantity,
    /// The reading at the end of the ramp.
    pub range: f32,
}

impl Chart {
    /// Evenly spaced along the legend.
    pub fn ramp(quantity: Quantity) -> &'static [f32x4; 5] {
        match quantity {
            Quantity::Pressure => &PRESSURE,
            Quantity::Vorticity => &VORTICITY,
        }
    }

    pub(super) fn colour(self, reading: f32) -> f32x4 {
        let share = reading / self.range;
        along_ramp(
            Self::ramp(self.quantity),
            if matches!(self.quantity, Quantity::Pressure) { share } else { 0.5 + 0.5 * share },
        )
    }
}

//! The dye that a particle carries, as the colour that it gives and as stored bytes.

use wide::f32x4;

use crate::{
    Color,
    tint::{light, tint},
};

pub(crate) fn to_color(dye: f32x4, plain: Color) -> Color {
    let [red, green, blue, _] = (light(dye, tint(plain)) * 255.0 + 0.5).to_array();
    [red as u8, green as u8, blue as u8]
}

/// The dye's own colour, and how much of it there is.
pub(crate) fn to_bytes(tint: f32x4) -> [u8; 4] {
    let amount = tint.to_array()[3];
    let [red, green, blue] = to_color(tint / amount.max(1e-9), [0; 3]);
    [red, green, blue, (255.0 * amount + 0.5) as u8]
}

pub(crate) fn from_bytes([red, green, blue, amount]: [u8; 4]) -> f32x4 {
    tint([red, green, blue]) * (f32::from(amount) / 255.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shade_comes_back_and_blue_and_yellow_make_green() {
        for shade in 0..=255 {
            let color = [shade, 255 - shade, 7];
            assert_eq!((to_color(tint(color), [9; 3]), to_color(f32x4::ZERO, color)), (color, color));
        }
        let [red, green, blue] = to_color((tint([30, 120, 255]) + tint([255, 230, 30])) * 0.5, [0; 3]);
        assert!(green > red + 60 && green > blue + 60);
    }
}

//! How a material takes the light. That follows from its properties, so one's own have a finish too.

use bytemuck::{Pod, Zeroable};
use wide::f32x4;

use super::colour::clamp;
use crate::{Material, Properties, tint};

/// Of a material, or a mix of them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Finish {
    /// Its own colour, as a tint.
    pub tint: f32x4,
    /// How much it is water in water's colour, glossy, and grainy.
    pub weights: f32x4,
}

impl Finish {
    pub fn of(Properties { density, viscosity, friction, color, .. }: Properties) -> Self {
        let grainy = (friction / 0.2).min(1.0);
        // Half way at a hundredth of a square metre per second.
        let glossy = viscosity / (viscosity + 0.01 * density) * (1.0 - grainy);
        let is_plain = color == Properties::by_default(Material::Water, 0.0).color;
        let watery = f64::from(is_plain) * (1.0 - glossy - grainy);
        Self { tint: tint::tint(color), weights: f32x4::new([watery, glossy, grainy, 0.0].map(|lane| lane as f32)) }
    }

    pub fn is_water(self) -> bool {
        self.weights.to_array()[0] > 0.999
    }

    pub fn is_grainy(self) -> bool {
        self.weights.to_array()[2] > 0.5
    }

    /// How much it foams, from 0 to 1.
    pub fn foaminess(self) -> f32 {
        let [watery, glossy, grainy, _] = self.weights.to_array();
        (0.4 + 0.6 * watery) * clamp(1.0 - 1.5 * (glossy + grainy), 0.0, 1.0)
    }

    /// Its red, green and blue with `dye` in it, and how much it is still plain water.
    #[inline(always)]
    pub fn colour(self, dye: f32x4) -> f32x4 {
        let [red, green, blue, _] = tint::light(dye, self.tint).to_array();
        f32x4::new([red, green, blue, self.weights.to_array()[0] * clamp(1.0 - 2.0 * dye.to_array()[3], 0.0, 1.0)])
    }

    /// 0 for grains, a half for what is runny, and 1 for what is thick and glossy.
    #[inline(always)]
    pub fn sheen(self) -> f32 {
        let [_, glossy, grainy, _] = self.weights.to_array();
        0.5 + 0.5 * (glossy - grainy)
    }
}

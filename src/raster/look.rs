//! The colour of one texel of liquid. A material's look follows from its properties, so one's own have one too.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use wide::f32x4;

use super::colour::clamp;
use crate::{Material, Properties, tint};

/// Water in its own colour: deep, middling and shallow.
const WATER: [f32x4; 3] = [
    f32x4::new([0.010, 0.115, 0.330, 0.0]),
    f32x4::new([0.015, 0.400, 0.690, 0.0]),
    f32x4::new([0.200, 0.760, 0.850, 0.0]),
];
const SUNLIGHT: f32x4 = f32x4::new([0.520, 0.700, 0.560, 0.0]);
const GLINT: f32x4 = f32x4::new([1.0, 0.97, 0.85, 0.0]);
const GLOW: f32x4 = f32x4::new([0.3, 0.42, 1.5, 0.0]);
const COLOUR_LANES: f32x4 = f32x4::new([1.0, 1.0, 1.0, 0.0]);

/// The way that light falls, in the picture.
const LIGHT: Vec2 = Vec2::new(0.5, 0.87);

/// A material, or a mix of them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Look {
    /// Its own colour, as a tint.
    pub tint: f32x4,
    /// How much it is water in water's colour, glossy, and grainy; then how much it is a line between two materials.
    pub weights: f32x4,
}

impl Look {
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
}

/// What is known of a texel's place in the liquid.
#[derive(Clone, Copy)]
pub(super) struct Lighting {
    /// The share of liquid close around it, and far around it.
    pub near: f32,
    pub far: f32,
    /// Toward the liquid, about 1 long at the surface.
    pub inward: Vec2,
    /// The daylight that reaches it, and the strength of the shaft that it is in.
    pub light: f32,
    pub shaft: f32,
}

impl Lighting {
    #[inline(always)]
    fn clearness(self) -> f32 {
        clamp(0.62 * self.light + 1.0 * (1.0 - self.far) + 0.25 * (1.0 - self.near), 0.0, 1.0)
    }

    /// The colour of plain water, and how much of the backdrop shows through it.
    #[inline(always)]
    pub fn water(self) -> (f32x4, f32) {
        let facing = clamp(self.inward.dot(LIGHT), 0.0, 1.0);
        let glow = 0.55 * self.shaft * self.light * self.far + 0.6 * facing * facing * facing;
        (by_depth(WATER, self.clearness()) + SUNLIGHT * glow, 0.35 + 0.65 * self.clearness())
    }

    /// The same for any look, with `dye` in it.
    #[inline(always)]
    pub fn any(self, look: Look, dye: f32x4) -> (f32x4, f32) {
        let [watery, glossy, grainy, seam] = look.weights.to_array();
        let watery = watery * clamp(1.0 - 2.0 * dye.to_array()[3], 0.0, 1.0);
        let (own, clearness) = (tint::light(dye, look.tint) * COLOUR_LANES, self.clearness());
        // Light that has come far through a colour is darker, and purer.
        let pale = (own + (own.sqrt() - own) * (0.5 - 0.35 * glossy)) * 1.05;
        let body = by_depth([own * (own * 0.4 + 0.36), own * (own * 0.26 + 0.7), pale], clearness);
        let facing = self.inward.dot(LIGHT);
        let lit = clamp(facing, 0.0, 1.0);

        let runny = body + pale * (0.28 * self.shaft * self.light * self.far) + GLINT * (0.35 * lit * lit * lit);
        // A glint lies just under the surface that faces the light, and the far side glows with what has passed through.
        let under = clamp(1.35 - 9.0 * (self.near - 0.76).abs(), 0.0, 1.0);
        let aim = clamp((facing / (self.inward.length() + 0.05) - 0.3) * 2.0, 0.0, 1.0);
        let edge = clamp(4.0 * (0.72 - self.near), 0.0, 0.75);
        let shiny = body * 1.08 + GLOW * pale * (under * clamp(0.3 - facing, 0.0, 1.0) + 0.4 * self.light * self.light);
        let shiny = shiny + (own * (own * 0.5 + 0.4) - shiny) * edge;
        let shiny = shiny + (GLINT - shiny) * (0.9 * under * aim * aim);
        let matt = own * (0.5 + 0.25 * clearness + 0.25 * facing);

        let (water, through_water) = self.water();
        let rest = clamp(1.0 - watery - glossy - grainy, 0.0, 1.0);
        let colour = water * watery + runny * rest + shiny * glossy + matt * grainy;
        let through = through_water * (watery + 0.35 * rest + 0.16 * glossy);
        (colour + (GLINT - colour) * (0.25 * seam * (1.0 - grainy) * (1.0 - grainy)), through)
    }
}

#[inline(always)]
fn by_depth([deep, middle, shallow]: [f32x4; 3], clearness: f32) -> f32x4 {
    if clearness < 0.5 {
        deep + (middle - deep) * (2.0 * clearness)
    } else {
        middle + (shallow - middle) * (2.0 * clearness - 1.0)
    }
}

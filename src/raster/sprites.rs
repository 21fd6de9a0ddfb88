//! The image that lies over everything else, at the canvas's own size: dots and moving bodies.

use wide::{f32x4, u32x4};

use super::{LANES, Projection, bodies, dots, unit, whole};
use crate::{World, geometry::Silhouette};

#[derive(Default)]
pub(crate) struct Sprites {
    sheet: Sheet,
    silhouette: Silhouette,
}

impl Sprites {
    /// Paints the world as it was `lag` seconds ago, filling `size` pixels: its beads, its moving bodies,
    /// and `with_water` its water too. The result is RGBA bytes with premultiplied alpha.
    pub fn paint(&mut self, size: [usize; 2], world: &World, with_water: bool, lag: f32) -> &[u32] {
        let sheet = &mut self.sheet;
        sheet.size = size;
        sheet.pixels.clear();
        sheet.pixels.resize(size[0] * size[1] + 3, 0);
        let projection = Projection::new(&world.solids, size, 0, lag);
        let water = if with_water { &world.liquids.water.motions[..] } else { &[] };
        dots::paint(sheet, projection, &world.solids, water, &world.liquids.beads.motions);
        for body in world.bodies.movers() {
            bodies::paint(sheet, projection, body, &mut self.silhouette);
        }
        &sheet.pixels[..size[0] * size[1]]
    }
}

#[derive(Default)]
pub(super) struct Sheet {
    /// With three to spare at the end, for the last lanes.
    pixels: Vec<u32>,
    pub size: [usize; 2],
}

impl Sheet {
    /// Lays opaque `colours` over four pixels of a row, each by its `cover` from 0 to 1.
    #[inline(always)]
    pub fn lay(&mut self, column: usize, row: usize, colours: u32x4, cover: f32x4) {
        let inside = LANES.simd_lt(f32x4::splat((self.size[0] - column) as f32));
        let share = whole((unit(cover) & inside) * 256.0);
        let pixels = &mut self.pixels[row * self.size[0] + column..][..4];
        let under = u32x4::new([pixels[0], pixels[1], pixels[2], pixels[3]]);
        // Two channels at a time.
        let (even, rest) = (u32x4::splat(0x00ff_00ff), u32x4::splat(256) - share);
        let channels = |shift: u32| ((under >> shift) & even) * rest + ((colours >> shift) & even) * share;
        pixels.copy_from_slice((((channels(0) >> 8u32) & even) | (channels(8) & !even)).as_array());
    }
}

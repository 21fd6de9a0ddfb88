//! Particles as round dots, coloured by speed, in an image of the canvas's own size.

use glam::Vec2;
use wide::{f32x4, u32x4};

use super::{Projection, between, brisk_speed, pack, whole};
use crate::liquid::{Motion, Solids};

/// From still to brisk. Lightness rises all the way, so the order survives colour blindness.
const RAMP: [f32x4; 5] = [
    f32x4::new([0.16, 0.45, 1.00, 1.0]),
    f32x4::new([0.10, 0.75, 0.98, 1.0]),
    f32x4::new([0.45, 0.95, 0.80, 1.0]),
    f32x4::new([1.00, 0.90, 0.45, 1.0]),
    f32x4::new([1.00, 0.97, 0.88, 1.0]),
];

/// The radius of a dot in spacings, and its limits in pixels.
const RADIUS: f32 = 0.45;
const PIXELS: (f32, f32) = (0.8, 24.0);

/// Beads pile onto one another, so they are drawn larger to be seen: as this share of the longer side.
const LEAST_BEAD: f32 = 0.002;

#[derive(Default)]
pub(crate) struct Dots {
    /// RGBA bytes with premultiplied alpha, and three spare pixels for the last lanes.
    pixels: Vec<u32>,
    size: [usize; 2],
}

impl Dots {
    /// Paints the particles as they were `lag` seconds ago, the world filling `size` pixels.
    pub fn paint(&mut self, size: [usize; 2], solids: &Solids, water: &[Motion], beads: &[Motion], lag: f32) -> &[u32] {
        self.size = size;
        self.pixels.clear();
        self.pixels.resize(size[0] * size[1] + 3, 0);
        let projection = Projection::new(solids, size, 0, lag);
        let radius = RADIUS * solids.spacing as f32 * projection.per_metre.x;
        let per_speed = (RAMP.len() - 1) as f32 / brisk_speed(solids);
        for (particles, radius) in [(water, radius), (beads, radius.max(LEAST_BEAD * size[0].max(size[1]) as f32))] {
            for motion in particles {
                let along = between(Vec2::from(motion.velocity).length() * per_speed, 0.0, RAMP.len() as f32 - 1.001);
                let (below, above) = (RAMP[along as usize], RAMP[along as usize + 1]);
                let colour = u32::from_le_bytes(pack(below + (above - below) * (along - along.floor())));
                self.dot(projection.place(motion), between(radius, PIXELS.0, PIXELS.1), colour);
            }
        }
        &self.pixels[..size[0] * size[1]]
    }

    /// Covers each row of the dot four pixels at a time. Lanes past its edge cover nothing.
    fn dot(&mut self, center: Vec2, radius: f32, colour: u32) {
        let reach = radius + 0.5;
        let [width, height] = self.size.map(|side| side as f32);
        let edges = f32x4::new([center.x - reach, center.x + reach, center.y - reach, center.y + reach]) + 1.0;
        let edges = edges.fast_max(f32x4::ZERO).fast_min(f32x4::new([width, width, height, height])).floor();
        let [left, right, top, bottom] = whole(edges).to_array();
        for column in (left..right).step_by(4) {
            let columns = f32x4::splat(column as f32) + f32x4::new([0.0, 1.0, 2.0, 3.0]);
            let (across, inside) = (columns - center.x, columns.simd_lt(f32x4::splat(width)));
            for row in top..bottom {
                let down = row as f32 - center.y;
                let cover = (reach - (across * across + down * down).sqrt()).fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
                let pixels = &mut self.pixels[row as usize * self.size[0] + column as usize..][..4];
                let under = u32x4::new([pixels[0], pixels[1], pixels[2], pixels[3]]);
                pixels.copy_from_slice(mix(under, u32x4::splat(colour), whole((cover & inside) * 256.0)).as_array());
            }
        }
    }
}

/// `share` 256ths of the way from `under` to `over`, two channels at a time.
fn mix(under: u32x4, over: u32x4, share: u32x4) -> u32x4 {
    let (even, rest) = (u32x4::splat(0x00ff_00ff), u32x4::splat(256) - share);
    let channels = |shift: u32| ((under >> shift) & even) * rest + ((over >> shift) & even) * share;
    ((channels(0) >> 8) & even) | (channels(8) & !even)
}

//! Particles as round dots, coloured by speed, in an image of the canvas's own size.

use glam::Vec2;
use wide::f32x4;

use super::{Projection, between, brisk_speed, pack};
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
    /// RGBA bytes with premultiplied alpha.
    pixels: Vec<u32>,
    size: [usize; 2],
}

impl Dots {
    /// Paints the particles as they were `lag` seconds ago, the world filling `size` pixels.
    pub fn paint(&mut self, size: [usize; 2], solids: &Solids, water: &[Motion], beads: &[Motion], lag: f32) -> &[u32] {
        self.size = size;
        self.pixels.clear();
        self.pixels.resize(size[0] * size[1], 0);
        let projection = Projection::new(solids, size, 0, lag);
        let radius = RADIUS * solids.spacing as f32 * projection.per_metre.x;
        let per_speed = (RAMP.len() - 1) as f32 / brisk_speed(solids);
        for (particles, radius) in [(water, radius), (beads, radius.max(LEAST_BEAD * size[0].max(size[1]) as f32))] {
            for motion in particles {
                let along = between(Vec2::from(motion.velocity).length() * per_speed, 0.0, RAMP.len() as f32 - 1.001);
                let (below, above) = (RAMP[along as usize], RAMP[along as usize + 1]);
                let colour = u32::from_le_bytes(pack(below + (above - below) * along.fract()));
                self.dot(projection.place(motion), between(radius, PIXELS.0, PIXELS.1), colour);
            }
        }
        &self.pixels
    }

    fn dot(&mut self, center: Vec2, radius: f32, colour: u32) {
        let reach = radius + 0.5;
        let [columns, rows] = [0, 1].map(|axis| {
            let edge = |offset: f32| between(center[axis] + offset + 1.0, 0.0, self.size[axis] as f32) as usize;
            edge(-reach)..edge(reach)
        });
        for row in rows {
            let pixels = &mut self.pixels[row * self.size[0]..][columns.clone()];
            for (pixel, column) in pixels.iter_mut().zip(columns.clone()) {
                let cover = between(reach - Vec2::new(column as f32, row as f32).distance(center), 0.0, 1.0);
                *pixel = mix(*pixel, colour, (cover * 256.0) as u32);
            }
        }
    }
}

/// `share` 256ths of the way from `under` to `over`, two channels at a time.
fn mix(under: u32, over: u32, share: u32) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let channels = |shift: u32| ((under >> shift) & EVEN) * (256 - share) + ((over >> shift) & EVEN) * share;
    ((channels(0) >> 8) & EVEN) | (channels(8) & !EVEN)
}

//! Particles as round dots, coloured by speed.

use glam::Vec2;
use wide::{f32x4, u32x4};

use super::{LANES, Projection, between, brisk_speed, pack, sprites::Sheet, whole};
use crate::{liquid::Motion, solids::Solids};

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

pub(super) fn paint(sheet: &mut Sheet, projection: Projection, solids: &Solids, water: &[Motion], beads: &[Motion]) {
    let radius = RADIUS * solids.spacing as f32 * projection.per_metre.x;
    let per_speed = (RAMP.len() - 1) as f32 / brisk_speed(solids);
    let least_bead = LEAST_BEAD * sheet.size[0].max(sheet.size[1]) as f32;
    for (particles, radius) in [(water, radius), (beads, radius.max(least_bead))] {
        for motion in particles {
            let along = between(Vec2::from(motion.velocity).length() * per_speed, 0.0, RAMP.len() as f32 - 1.001);
            let (below, above) = (RAMP[along as usize], RAMP[along as usize + 1]);
            let colour = u32::from_le_bytes(pack(below + (above - below) * (along - along.floor())));
            dot(sheet, projection.place(motion), between(radius, PIXELS.0, PIXELS.1), colour);
        }
    }
}

fn dot(sheet: &mut Sheet, center: Vec2, radius: f32, colour: u32) {
    let reach = radius + 0.5;
    let [width, height] = sheet.size.map(|side| side as f32);
    let edges = f32x4::new([center.x - reach, center.x + reach, center.y - reach, center.y + reach]) + 1.0;
    let edges = edges.fast_max(f32x4::ZERO).fast_min(f32x4::new([width, width, height, height])).floor();
    let [left, right, top, bottom] = whole(edges).to_array();
    for column in (left..right).step_by(4) {
        let across = LANES + (column as f32 - center.x);
        for row in top..bottom {
            let down = row as f32 - center.y;
            sheet.lay(
                column as usize,
                row as usize,
                u32x4::splat(colour),
                reach - (across * across + down * down).sqrt(),
            );
        }
    }
}

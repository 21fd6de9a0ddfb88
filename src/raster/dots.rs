//! Particles as round dots.

use glam::Vec2;
use wide::{f32x4, u32x4};

use super::{
    bitmap::Bitmap,
    colour::{along_ramp, clamp, pack},
    frame::Particles,
    projection::{Dimensions, Projection},
};
use crate::{
    lanes::{LANES, round_to_u32},
    random::jitter,
    tint,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DotStyle {
    /// Paler with speed.
    Dots,
    /// Each of its own size and shade.
    Grains,
}

const OPAQUE: f32x4 = f32x4::new([0.0, 0.0, 0.0, 1.0]);

/// From still to fast. Lightness rises all the way, so the order survives colour blindness.
const RAMP: [f32x4; 5] = [
    f32x4::new([0.16, 0.45, 1.00, 1.0]),
    f32x4::new([0.10, 0.75, 0.98, 1.0]),
    f32x4::new([0.45, 0.95, 0.80, 1.0]),
    f32x4::new([1.00, 0.90, 0.45, 1.0]),
    f32x4::new([1.00, 0.97, 0.88, 1.0]),
];

/// The radius of a dot, in spacings. Dots at rest then just fail to touch.
const RADIUS: f32 = 0.45;

/// The least radius, in pixels. A smaller dot would flicker as it moved.
const LEAST_RADIUS: f32 = 0.8;

/// The greatest radius, in pixels, which bounds the cost of a dot.
const MOST_RADIUS: f32 = 24.0;

/// The least radius of a bead, as a share of the longer side. Beads pile onto one another, so they must be larger
/// to be seen.
const LEAST_BEAD: f32 = 0.002;

pub(super) fn paint(
    bitmap: &mut Bitmap,
    projection: Projection,
    world: Dimensions,
    particles: &Particles,
    style: DotStyle,
) {
    let plain = particles.style.look.tint;
    let own = |index: usize| tint::light(particles.tints.get(index).copied().unwrap_or_default(), plain) + OPAQUE;
    let radius = RADIUS * world.spacing as f32 * projection.per_metre.x;
    let least =
        if particles.style.is_beads != 0 { LEAST_BEAD * bitmap.size[0].max(bitmap.size[1]) as f32 } else { 0.0 };
    let radius = clamp(radius.max(least), LEAST_RADIUS, MOST_RADIUS);
    let (is_uncoloured, per_speed) = (particles.style.is_uncoloured != 0, world.reference_speed().recip());

    for (index, (motion, &id)) in particles.motions.iter().zip(particles.ids.iter()).enumerate() {
        let (place, speed) = (projection.place(motion), Vec2::from(motion.velocity).length() * per_speed);
        if style == DotStyle::Grains {
            // Off the lattice that a fill puts them on.
            let (chance, aside) = (jitter(id).as_vec2(), jitter(!id).as_vec2());
            let colour = own(index) * (0.95 + 0.3 * chance.x * chance.x.abs()) + OPAQUE;
            dot(bitmap, place + aside * 0.7 * radius, radius * (1.0 + 0.2 * chance.y), colour);
        } else if is_uncoloured && particles.tints.get(index).is_none_or(|tint| tint.to_array()[3] < 0.2) {
            dot(bitmap, place, radius, along_ramp(&RAMP, speed));
        } else {
            dot(bitmap, place, radius, own(index) + (RAMP[4] - own(index)) * clamp(0.7 * speed, 0.0, 0.7));
        }
    }
}

fn dot(bitmap: &mut Bitmap, center: Vec2, radius: f32, colour: f32x4) {
    let (reach, colour) = (radius + 0.5, u32::from_le_bytes(pack(colour)));
    let [width, height] = bitmap.size.map(|side| side as f32);
    let edges = f32x4::new([center.x - reach, center.x + reach, center.y - reach, center.y + reach]) + 1.0;
    let edges = edges.fast_max(f32x4::ZERO).fast_min(f32x4::new([width, width, height, height])).floor();
    let [left, right, top, bottom] = round_to_u32(edges).to_array();
    for column in (left..right).step_by(4) {
        let across = LANES + (column as f32 - center.x);
        for row in top..bottom {
            let down = row as f32 - center.y;
            bitmap.blend(
                column as usize,
                row as usize,
                u32x4::splat(colour),
                reach - (across * across + down * down).sqrt(),
            );
        }
    }
}

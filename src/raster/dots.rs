//! Particles that are drawn one by one, as a list for the GPU or into a bitmap.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use wide::{f32x4, u32x4};

use super::{
    bitmap::Bitmap,
    colour::{along_ramp, clamp, pack},
    frame::Particles,
    motion::Motion,
    projection::Projection,
};
use crate::lanes::{LANES, round_to_u32, saturate};

/// The renderers know them by number.
#[derive(Clone, Copy)]
pub(super) enum DotKind {
    Plain,
    Grain,
    Droplet,
    Bubble,
    Bead,
}

/// A disc, drawn along a segment. Lengths are in pixels, whose middles lie on whole numbers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Dot {
    pub center: [f32; 2],
    /// From the centre to either end.
    pub half_trail: [f32; 2],
    pub radius: f32,
    pub kind: f32,
    /// With its opacity, not premultiplied.
    pub colour: [u8; 4],
}

/// From still to fast. Lightness rises all the way, so the order survives colour blindness.
pub(crate) const RAMP: [f32x4; 5] = [
    f32x4::new([0.16, 0.45, 1.00, 1.0]),
    f32x4::new([0.10, 0.75, 0.98, 1.0]),
    f32x4::new([0.45, 0.95, 0.80, 1.0]),
    f32x4::new([1.00, 0.90, 0.45, 1.0]),
    f32x4::new([1.00, 0.97, 0.88, 1.0]),
];

/// Pixels. A smaller dot would flicker as it moved.
pub(crate) const LEAST_RADIUS: f32 = 0.8;

/// Pixels from the centre to the farthest point, which bounds the cost of a dot.
pub(crate) const MOST_REACH: f32 = 120.0;

/// The most radii from a dot's centre to an end of its trail.
pub(crate) const MOST_TRAIL: f32 = 2.0;

/// Those that are in view.
pub(super) struct Dots {
    pub list: Vec<Dot>,
    pub projection: Projection,
    /// The picture's size, and the particles' spacing, in pixels.
    pub size: Vec2,
    pub spacing: f32,
}

impl Dots {
    /// Where a particle is, moved `aside` by so many spacings.
    #[inline(always)]
    pub fn place(&self, motion: &Motion, aside: Vec2) -> Vec2 {
        self.projection.place(motion) + Vec2::new(aside.x, -aside.y) * self.spacing
    }

    /// The `trail` is in metres, and the `radius` in spacings.
    #[inline(always)]
    pub fn add(&mut self, kind: DotKind, center: Vec2, trail: Vec2, radius: f32, colour: f32x4, opacity: f32) {
        let radius = clamp(radius * self.spacing, LEAST_RADIUS, MOST_REACH);
        let longest = clamp(MOST_TRAIL * radius, 0.0, MOST_REACH - radius);
        let half_trail = (self.projection.vector(trail) / 2.0).clamp_length_max(longest);
        let (reach, [red, green, blue, _]) = (radius + longest + 1.0, colour.to_array());
        if center.min_element() > -reach && (center - self.size).max_element() < reach {
            let colour = pack(f32x4::new([red, green, blue, opacity]));
            self.list.push(Dot {
                center: center.into(),
                half_trail: half_trail.into(),
                radius,
                kind: kind as u8 as f32,
                colour,
            });
        }
    }

    pub fn paint(&self, bitmap: &mut Bitmap) {
        self.list.iter().for_each(|dot| paint(bitmap, dot));
    }
}

/// The colour of a particle that is drawn as itself. It pales with its `speed`, as a share of the reference speed.
pub(super) fn colour_at_speed(particles: &Particles, index: usize, speed: f32) -> f32x4 {
    if particles.style.is_uncoloured != 0 && particles.tints.get(index).is_none_or(|tint| tint.to_array()[3] < 0.2) {
        return along_ramp(&RAMP, speed);
    }
    let own = particles.colour(index);
    own + (RAMP[4] - own) * clamp(0.7 * speed, 0.0, 0.7)
}

fn paint(bitmap: &mut Bitmap, dot: &Dot) {
    let (center, trail, reach) = (Vec2::from(dot.center), Vec2::from(dot.half_trail), dot.radius + 0.5);
    let (colour, opacity) = (u32::from_le_bytes(dot.colour) | 0xff00_0000, f32::from(dot.colour[3]) / 255.0);
    let ([width, height], extent) = (bitmap.size.map(|side| side as f32), trail.abs() + reach);
    let edges = f32x4::new([center.x - extent.x, center.x + extent.x, center.y - extent.y, center.y + extent.y]) + 1.0;
    let edges = edges.fast_max(f32x4::ZERO).fast_min(f32x4::new([width, width, height, height])).floor();
    let ([left, right, top, bottom], inverse) =
        (round_to_u32(edges).to_array(), trail / (trail.length_squared() + 1e-6));
    for column in (left..right).step_by(4) {
        let across = LANES + (column as f32 - center.x);
        for row in top..bottom {
            let down = row as f32 - center.y;
            let along = (across * inverse.x + down * inverse.y).fast_max(-f32x4::ONE).fast_min(f32x4::ONE);
            let (x, y) = (across - along * trail.x, down - along * trail.y);
            let cover = saturate(reach - (x * x + y * y).sqrt()) * opacity;
            bitmap.blend(column as usize, row as usize, u32x4::splat(colour), cover);
        }
    }
}

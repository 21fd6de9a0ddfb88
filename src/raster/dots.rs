//! Particles as round dots.

use glam::Vec2;
use wide::{f32x4, u32x4};

use super::{LANES, Projection, along_ramp, between, brisk_speed, look::Look, pack, sprites::Sheet, whole};
use crate::{
    Material, Properties,
    liquid::{Stock, dye, scatter},
    solids::Solids,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Paler with speed.
    Dots,
    /// Each of its own size and shade.
    Grains,
}

const OPAQUE: f32x4 = f32x4::new([0.0, 0.0, 0.0, 1.0]);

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

pub(super) fn paint(sheet: &mut Sheet, projection: Projection, solids: &Solids, stock: &Stock, style: Style) {
    let (look, particles) = (Look::of(stock), &stock.particles);
    let own = |index: usize| dye::light(particles.tints.get(index).copied().unwrap_or_default(), look.tint) + OPAQUE;
    let radius = RADIUS * solids.spacing as f32 * projection.per_metre.x;
    let is_beads = stock.material == Material::Beads;
    let least = if is_beads { LEAST_BEAD * sheet.size[0].max(sheet.size[1]) as f32 } else { 0.0 };
    let radius = between(radius.max(least), PIXELS.0, PIXELS.1);
    let is_blue =
        look.is_water() || (is_beads && stock.properties.color == Properties::by_default(Material::Beads, 0.0).color);
    let per_speed = brisk_speed(solids).recip();

    for (index, (motion, tag)) in particles.motions.iter().zip(&particles.tags).enumerate() {
        let (place, haste) = (projection.place(motion), Vec2::from(motion.velocity).length() * per_speed);
        if style == Style::Grains {
            // Off the lattice that a fill puts them on.
            let (chance, aside) = (scatter(tag.id).as_vec2(), scatter(!tag.id).as_vec2());
            let colour = own(index) * (0.95 + 0.3 * chance.x * chance.x.abs()) + OPAQUE;
            dot(sheet, place + aside * 0.7 * radius, radius * (1.0 + 0.2 * chance.y), colour);
        } else if is_blue && particles.tints.get(index).is_none_or(|tint| tint.to_array()[3] < 0.2) {
            dot(sheet, place, radius, along_ramp(&RAMP, haste));
        } else {
            dot(sheet, place, radius, own(index) + (RAMP[4] - own(index)) * between(0.7 * haste, 0.0, 0.7));
        }
    }
}

fn dot(sheet: &mut Sheet, center: Vec2, radius: f32, colour: f32x4) {
    let (reach, colour) = (radius + 0.5, u32::from_le_bytes(pack(colour)));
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

//! What is too fine for the liquid's fields: droplets, bubbles and grains of sand. Foam gathers here too.

use glam::Vec2;
use wide::f32x4;

use super::{
    colour::clamp,
    dots::{DotKind, Dots},
    frame::Particles,
    liquid_fields::LiquidFields,
};
use crate::random::jitter;

/// Seconds in which foam fades by e, so that it outlasts its splash.
pub(crate) const FOAM_LIFE: f32 = 0.8;

/// A particle is a droplet where the level is under this. It has its full size at the level of a lone one.
pub(crate) const DROPLET_LEVEL: f32 = 0.52;
pub(crate) const LONE_LEVEL: f32 = 0.36;

/// Seconds of its flight that a droplet is drawn along, so that those in a row join into a thread.
pub(crate) const EXPOSURE: f32 = 1.0 / 160.0;

/// One foamy particle in so many shows a bubble.
pub(crate) const PARTICLES_PER_BUBBLE: u32 = 7;

/// What is done for one material.
pub(super) struct Spray<'a> {
    pub fields: &'a LiquidFields,
    pub reference_speed: f32,
    /// Seconds since the last frame.
    pub elapsed: f32,
    /// Whether there is foam, and light on the droplets.
    pub is_lit: bool,
}

impl Spray<'_> {
    /// Fast particles near the air gather foam. Lone ones become droplets, and some foamy ones bubbles.
    pub fn add(&self, particles: &Particles, foam: &mut [f32], dots: &mut Dots) {
        let (finish, kept) = (particles.style.finish, libm::expf(-self.elapsed / FOAM_LIFE));
        let (grid, projection) = (self.fields.grid(), self.fields.splatter.projection());
        let (gathering, is_grainy) = (self.elapsed * finish.foaminess(), self.is_lit && finish.is_grainy());
        for (index, (motion, foam)) in particles.motions.iter().zip(foam).enumerate() {
            *foam = if *foam > 1e-3 { *foam * kept } else { 0.0 };
            let Some(place) = grid.locate(projection.place(motion)) else { continue };
            let (id, velocity) = (particles.ids[index], Vec2::from(motion.velocity));
            let [level, near, ..] = self.fields.shapes[place.0].to_array();
            let speed = clamp(velocity.length() / self.reference_speed - 0.2, 0.0, 0.8);
            let exposure = clamp(2.5 * (1.0 - near), 0.0, 1.0);
            *foam = clamp(*foam + gathering * speed * (9.0 * exposure + 1.2 * speed), 0.0, 1.0);

            // The level changes by less than this much within a texel, so most particles need no second look.
            let level =
                if level < 1.0 { grid.blend(place, |texel| self.fields.shapes[texel].to_array()[0]) } else { level };
            let has_bubble = self.is_lit && *foam > 0.05 && id.is_multiple_of(PARTICLES_PER_BUBBLE);
            if !(is_grainy || level < DROPLET_LEVEL || has_bubble) {
                continue;
            }
            let (chance, own) = (jitter(id).as_vec2(), particles.colour(index));
            if is_grainy {
                // Off the lattice that a fill puts them on.
                let (aside, shade) = (jitter(!id).as_vec2() * 0.3, 0.95 + 0.3 * chance.x * chance.x.abs());
                dots.add(
                    DotKind::Grain,
                    dots.place(motion, aside),
                    Vec2::ZERO,
                    0.56 + 0.14 * chance.y,
                    own * shade,
                    1.0,
                );
            } else if level < DROPLET_LEVEL {
                let grown = clamp((DROPLET_LEVEL - level) / (DROPLET_LEVEL - LONE_LEVEL), 0.0, 1.0);
                let radius = grown * (0.48 + 0.24 * chance.x * chance.x.abs());
                let (kind, pallor) = if self.is_lit {
                    (DotKind::Droplet, finish.foaminess() * (0.3 + 0.3 * *foam))
                } else {
                    (DotKind::Plain, 0.0)
                };
                dots.add(
                    kind,
                    dots.place(motion, Vec2::ZERO),
                    velocity * EXPOSURE,
                    radius,
                    own + (f32x4::ONE - own) * pallor,
                    1.0,
                );
            } else if let opacity @ 0.05.. = clamp(2.4 * *foam - 0.5 * (1.0 + chance.y), 0.0, 0.75) {
                let radius = 0.3 + 0.45 * chance.x.powi(4);
                dots.add(DotKind::Bubble, dots.place(motion, Vec2::ZERO), Vec2::ZERO, radius, f32x4::ONE, opacity);
            }
        }
    }
}

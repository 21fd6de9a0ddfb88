//! What a particle of the flow does when it touches a solid. The grid turns a pool aside before it gets there,
//! so this shows most in drops and thin films.

use glam::DVec2;

use super::{Substep, immersion::padding, substep::BED_FRICTION, walls::SKIN};
use crate::{
    Properties,
    bodies::Rigid,
    liquid::{particles::Motion, space::Manner},
    solids::Solids,
};

/// The share of its overshoot by which a particle stands off from a wall. Without it, all that hit a
/// wall would land on one line, and all that hit a corner on one point, never to part again.
const REBOUND: f64 = 0.1;

/// Beside a wall, a particle's own velocity may cover at most this many times what the grid carries it, and this share
/// of a spacing. It reads the grid at other faces than it feeds there, so nothing else would stop a difference growing.
const OUTRUN: (f64, f64) = (8.0, 0.05);

/// The manner of one material in one substep.
pub(super) struct Touch<'a> {
    solids: &'a Solids,
    friction: f64,
    /// The share of its speed along a surface that viscosity leaves it.
    slip: f64,
    restitution: f64,
    /// It bounces only if it comes in faster than this.
    resting: f64,
    seconds: f64,
}

impl<'a> Touch<'a> {
    pub fn new(properties: &Properties, solids: &'a Solids, substep: Substep) -> Self {
        let Properties { density, viscosity, friction, restitution, .. } = *properties;
        // That of a film one spacing deep.
        let slowing = 3.0 * viscosity / density * substep.exact_seconds / (solids.spacing * solids.spacing);
        Self {
            solids,
            friction,
            slip: (1.0 + slowing).recip(),
            restitution,
            resting: 3.0 * f64::from(substep.fall.length()),
            seconds: substep.exact_seconds,
        }
    }

    /// The end of a move that may meet an edge, a solid or the speed limit. A drop of water that lies on a
    /// wall feels the same slight friction as a pool does. The first `freedom` metres of the move are known to be clear.
    #[inline(never)]
    pub fn collide(&self, before: Motion, after: Motion, freedom: f64) -> Motion {
        let (from, to, mut velocity) = (before.position(), after.position(), after.velocity());
        if !(to + velocity).is_finite() {
            return Motion::new(from, DVec2::ZERO);
        }
        velocity =
            velocity.clamp_length_max((OUTRUN.0 * from.distance(to) + OUTRUN.1 * self.solids.spacing) / self.seconds);
        let arriving = velocity;
        let mut position = glide(from, to, freedom, &mut velocity, self.solids);
        if position == to {
            return Motion::new(position, velocity);
        }
        let stopped = velocity - arriving;
        let kept = self.kept(velocity.length(), stopped.length(), self.friction.max(BED_FRICTION.into()));
        if self.friction > 0.0 || self.slip < 1.0 {
            let along = (position - from).reject_from_normalized((position - to).normalize_or_zero());
            position = self.solids.nudge(position, position - along * (1.0 - kept));
        }
        Motion::new(position, velocity * kept + self.bounce(stopped))
    }

    /// The share of its speed `along` a surface that it keeps, when it loses that much `into` it.
    fn kept(&self, along: f64, into: f64, friction: f64) -> f64 {
        if along > 0.0 { (1.0 - friction * into / along).max(0.0) * self.slip } else { 0.0 }
    }

    fn bounce(&self, stopped: DVec2) -> DVec2 {
        if stopped.length() > self.resting { stopped * self.restitution } else { DVec2::ZERO }
    }
}

/// It stays outside a body's padding.
impl Manner for Touch<'_> {
    fn stand_off(&self, body: &Rigid) -> f64 {
        padding(body, self.solids) + SKIN * self.solids.spacing
    }

    fn respond(&self, relative: DVec2, normal: DVec2) -> DVec2 {
        let along = relative.reject_from_normalized(normal);
        along * self.kept(along.length(), -relative.dot(normal), self.friction) + self.bounce(along - relative)
    }
}

fn glide(from: DVec2, mut to: DVec2, freedom: f64, velocity: &mut DVec2, solids: &Solids) -> DVec2 {
    let skin = SKIN * solids.spacing;
    let stand_off = |overshoot: f64| (REBOUND * overshoot).min(solids.spacing);
    for axis in 0..2 {
        let low = skin.min(solids.size[axis] / 2.0);
        let high = solids.size[axis] - low;
        if to[axis] < low {
            to[axis] = (low + stand_off(low - to[axis])).min(high);
            velocity[axis] = velocity[axis].max(0.0);
        } else if to[axis] > high {
            to[axis] = (high - stand_off(to[axis] - high)).max(low);
            velocity[axis] = velocity[axis].min(0.0);
        }
    }

    if !solids.any_inside() || solids.lets_pass(from, to, freedom, skin) {
        return to;
    }
    let distance = solids.distance(to, skin);
    if (0.0..skin).contains(&distance)
        && let Some(nearest) = solids.nearest(to, skin)
    {
        to += nearest.normal * (skin - distance) * (1.0 + REBOUND);
        *velocity -= nearest.normal * velocity.dot(nearest.normal).min(0.0);
    }
    solids.slide(from, to, skin + stand_off((-distance).max(0.0)), velocity)
}

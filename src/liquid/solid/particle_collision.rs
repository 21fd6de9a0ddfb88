//! What a particle of liquid does when it touches a solid. The pressure turns a pool aside before it gets there, so
//! this shows most in drops and thin films.

use glam::DVec2;

use super::{
    body_collision::{ContactResponse, without_blocked_part},
    body_raster::thickening,
    cut_cells::SKIN,
};
use crate::{
    Properties,
    bodies::RigidBody,
    liquid::{grid::substep::Substep, particles::motion::Motion},
    solids::Solids,
};

/// The share of its overshoot by which a particle stands off from a wall. Without it, all that hit a wall would land
/// on one line, and all that hit a corner on one point, never to part again.
pub(crate) const REBOUND: f64 = 0.1;

/// Beside a wall, a particle's own velocity may cover at most this many times its real displacement. It reads the grid
/// at other faces than it feeds there, so nothing else would stop a difference from growing.
pub(crate) const MAX_VELOCITY_OVER_TRAVEL: f64 = 8.0;

/// Spacings per second that it may have besides, so that a particle at rest can set off.
pub(crate) const VELOCITY_ALLOWANCE: f64 = 3.0;

/// In what gravity adds in a substep: the least speed of impact that bounces. A slower one is a particle at rest.
pub(crate) const RESTITUTION_THRESHOLD: f64 = 3.0;

/// A drop holds on to a gentle slope by the hysteresis of its contact angle, which acts as this much friction.
const MAX_PINNING: f64 = 0.035;

/// Seconds. That fades out below a damping of 0.14 per second, so that a material without any has no drag at all.
const PINNING_PER_DAMPING: f64 = 0.25;

/// The contact law of one material in one substep.
pub(crate) struct LiquidContact<'a> {
    solids: &'a Solids,
    pub friction: f64,
    /// The share of its speed along a surface that viscosity leaves it.
    pub slip: f64,
    /// The share of its speed that damping leaves it, where a surface holds it up.
    pub undamped: f64,
    gravity: DVec2,
    /// The friction of a drop on a static solid.
    pub pinning: f64,
    pub restitution: f64,
    /// Metres per second.
    restitution_threshold: f64,
    seconds: f64,
}

impl<'a> LiquidContact<'a> {
    pub fn new(properties: &Properties, solids: &'a Solids, substep: Substep) -> Self {
        let Properties { density, viscosity, friction, restitution, damping, .. } = *properties;
        // The wall's drag on a film one spacing deep is 3 ν / depth².
        let slowing = 3.0 * viscosity / density * substep.exact_seconds / (solids.spacing * solids.spacing);
        Self {
            solids,
            friction,
            slip: (1.0 + slowing).recip(),
            undamped: libm::exp(-damping * substep.exact_seconds),
            gravity: substep.gravity,
            pinning: (damping * PINNING_PER_DAMPING).min(MAX_PINNING),
            restitution,
            restitution_threshold: RESTITUTION_THRESHOLD * f64::from(substep.gravity_step.length()),
            seconds: substep.exact_seconds,
        }
    }

    /// The end of a move that may meet an edge, a static solid or the speed limit. Its first `clearance` metres are
    /// known to be clear. A drop that lies on a wall bears weight, and is damped as a pool is.
    #[inline(never)] // It is rare, and would crowd the registers of the loop over all particles.
    pub fn collide(&self, before: Motion, after: Motion, clearance: f64) -> Motion {
        let (from, to, velocity) = (before.position(), after.position(), after.velocity());
        if !(to + velocity).is_finite() {
            return Motion::new(from, DVec2::ZERO);
        }
        let travel_speed = from.distance(to) / self.seconds;
        let arriving = velocity
            .clamp_length_max(MAX_VELOCITY_OVER_TRAVEL * travel_speed + VELOCITY_ALLOWANCE * self.solids.spacing);
        let mut velocity = arriving;
        let mut position = slide(from, to, clearance, &mut velocity, self.solids);
        if position == to {
            return Motion::new(position, velocity);
        }
        velocity = without_blocked_part(velocity, position - to);
        let stopped = velocity - arriving;
        let kept = self.tangential_share(velocity.length(), stopped.length(), self.friction.max(self.pinning));
        if self.friction > 0.0 || self.slip < 1.0 {
            let along = (position - from).reject_from_normalized((position - to).normalize_or_zero());
            position = self.solids.nudge(position, position - along * (1.0 - kept));
        }
        let undamped = if stopped.dot(self.gravity) < 0.0 { self.undamped } else { 1.0 };
        Motion::new(position, velocity * (kept * undamped) + self.bounce(stopped))
    }

    /// Coulomb friction and viscous drag: the share of its speed `along` a surface that a particle keeps, when it loses
    /// that much `into` it.
    fn tangential_share(&self, along: f64, into: f64, friction: f64) -> f64 {
        if along > 0.0 { (1.0 - friction * into / along).max(0.0) * self.slip } else { 0.0 }
    }

    fn bounce(&self, stopped: DVec2) -> DVec2 {
        if stopped.length() > self.restitution_threshold { stopped * self.restitution } else { DVec2::ZERO }
    }
}

/// It stays outside a body's thickening.
impl ContactResponse for LiquidContact<'_> {
    fn stand_off(&self, body: &RigidBody) -> f64 {
        thickening(body, self.solids) + SKIN * self.solids.spacing
    }

    fn respond(&self, relative: DVec2, normal: DVec2) -> DVec2 {
        let along = relative.reject_from_normalized(normal);
        along * self.tangential_share(along.length(), -relative.dot(normal), self.friction)
            + self.bounce(along - relative)
    }
}

/// Like [`Solids::slide`], but it keeps the skin, and the rebound.
fn slide(from: DVec2, mut to: DVec2, clearance: f64, velocity: &mut DVec2, solids: &Solids) -> DVec2 {
    let skin = SKIN * solids.spacing;
    let rebound = |overshoot: f64| (REBOUND * overshoot).min(solids.spacing);
    for axis in 0..2 {
        let low = skin.min(solids.size[axis] / 2.0);
        let high = solids.size[axis] - low;
        if to[axis] < low {
            to[axis] = (low + rebound(low - to[axis])).min(high);
            velocity[axis] = velocity[axis].max(0.0);
        } else if to[axis] > high {
            to[axis] = (high - rebound(to[axis] - high)).max(low);
            velocity[axis] = velocity[axis].min(0.0);
        }
    }

    if !solids.has_obstacles() || solids.is_path_clear(from, to, clearance, skin) {
        return to;
    }
    let distance = solids.distance(to, skin);
    if (0.0..skin).contains(&distance)
        && let Some(nearest) = solids.nearest(to, skin)
    {
        to += nearest.normal * (skin - distance) * (1.0 + REBOUND);
        *velocity -= nearest.normal * velocity.dot(nearest.normal).min(0.0);
    }
    solids.slide(from, to, skin + rebound((-distance).max(0.0)), velocity)
}

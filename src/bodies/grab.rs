//! A pointer's hold on a body.

use glam::{DMat2, DVec2};

use super::{BodyId, Rigid, WATER_DENSITY};
use crate::solids::Solids;

/// Per second: how fast the held point closes on the pointer, and how fast its velocity follows that.
const CLOSING: f64 = 14.0;
const FIRMNESS: f64 = 45.0;

/// Per second: how fast a held body stops swinging.
const STEADYING: f64 = 4.0;

/// The most acceleration, in world lengths per second squared. It keeps a held body from being forced
/// through others.
const STRENGTH: f64 = 25.0;

#[derive(Clone, Copy)]
pub(crate) struct Grab {
    /// Which pointer holds.
    #[cfg(meniscus_js)]
    pub hand: u32,
    pub body: BodyId,
    /// The held point, in the body's frame.
    pub handle: DVec2,
    pub target: DVec2,
}

impl Grab {
    /// A hold on the body nearest to `point`, among those within `reach` that can be moved.
    #[cfg(meniscus_js)]
    pub fn new(hand: u32, bodies: &[Rigid], point: DVec2, reach: f64) -> Option<Self> {
        let near =
            bodies.iter().filter(|body| body.yields()).filter_map(|body| Some((body, body.nearest(point, reach)?)));
        let (body, nearest) = near.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))?;
        let handle = body.pose.to_local(point - nearest.normal * nearest.distance.max(0.0));
        Some(Self { hand, body: body.id, handle, target: point })
    }

    pub(super) fn pull(&self, bodies: &mut [Rigid], seconds: f64, solids: &Solids) {
        let Some(body) = bodies.iter_mut().find(|body| body.id == self.body && body.yields()) else { return };
        let point = body.pose.to_world(self.handle);
        let wanted = (self.target - point) * CLOSING - body.velocity_at(point);
        let most = STRENGTH * solids.size.max_element() * seconds;
        let change = (wanted * (FIRMNESS * seconds).min(0.75)).clamp_length_max(most);

        // How the point answers an impulse. A pinned body cannot answer along its arm, so a little is added.
        let across = (point - body.origin).perp();
        let turning = DMat2::from_cols(across * across.x, across * across.y) * body.mobility.angular;
        let give = turning + DMat2::IDENTITY * body.mobility.linear.max(0.1 / body.mass());
        // Under water, the liquid around it has to be moved too.
        let heft = 1.0 + 0.5 * body.wetness * WATER_DENSITY / body.density;
        body.velocity.angular /= 1.0 + STEADYING * seconds;
        body.push(give.inverse() * change * heft, point);
    }
}

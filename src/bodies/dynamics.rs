//! A substep of the bodies, in two halves with the liquid's pressure solve between them.

use glam::DVec2;

use super::{Bodies, Rigid, rigid::Twist};
use crate::solids::Solids;

/// Seconds. A shorter substep moves nothing measurably, and dividing by it would overflow.
const SHORTEST: f64 = 1e-9;

/// How far a body may go in a substep, in its own thicknesses or in spacings, whichever is farther, and
/// how far it may turn, in radians. Contacts are straight lines, which hold only for so long. A body may
/// turn by more than the first figure while its rim strays from them by less than a spacing.
const TRAVEL: (f64, f64) = (2.0, 16.0);
const TURN: (f64, f64) = (0.4, 1.0);

/// How far a body may fall from rest in a substep, as a share of its size. A stack of dice needs short ones.
const SAG: f64 = 0.028;

/// Per second: how fast the spin of a body under water dies away. Pressure alone cannot slow a ball.
const SKIN_FRICTION: f64 = 0.5;

impl Bodies {
    /// Substeps per second that the bodies need. Bodies below `finest` metres ask no more than one that size.
    pub fn substep_rate(&self, solids: &Solids, gravity: DVec2, finest: f64) -> f64 {
        let rate = |body: &Rigid| {
            let travel = (TRAVEL.0 * body.hull.thickness).max(TRAVEL.1 * solids.spacing);
            let turn = (2.0 * solids.spacing / (body.reach() + solids.contact())).sqrt().clamp(TURN.0, TURN.1);
            let falling = if body.yields() {
                (gravity.length() / (SAG * (2.0 * body.hull.circle.radius).max(finest))).sqrt()
            } else {
                0.0
            };
            (body.velocity.linear.length() / travel).max(body.velocity.angular.abs() / turn).max(falling)
        };
        self.movers().map(rate).fold(0.0, f64::max)
    }

    /// Applies the forces and finds the contacts.
    ///
    /// The pressure solve knows nothing of contacts, so they are solved first, as if the liquid would
    /// push as it did last time. A stone on the bottom then enters that solve already held up.
    pub fn begin_substep(&mut self, solids: &Solids, gravity: DVec2, seconds: f64) {
        for body in &mut self.all {
            (body.initial, body.previous) = (body.velocity, body.pose);
        }
        if seconds < SHORTEST || !self.all.iter().any(Rigid::yields) {
            self.contacts.points.clear();
            return;
        }
        for body in self.all.iter_mut().filter(|body| body.yields()) {
            body.push((gravity * body.mass() + body.force.linear) * seconds, body.pose.position);
            let spin = body.velocity.angular / (1.0 + SKIN_FRICTION * body.wetness * seconds);
            let angular = spin + body.force.angular * seconds * body.mobility.angular;
            body.set_velocity(Twist { angular, ..body.velocity });
        }
        for grab in &self.grabs {
            grab.pull(&mut self.all, seconds, solids);
        }

        let is_wet = self.all.iter().any(|body| body.wetness > 0.0);
        for body in &mut self.all {
            body.unhindered = body.velocity;
            body.velocity = body.velocity + body.buoyed * seconds;
        }
        self.contacts.update(&self.all, solids, seconds);
        let slight = (gravity.length() + 0.05 * solids.size.max_element()) * seconds;
        self.solver.prepare(&mut self.all, &self.contacts.points, seconds, slight);
        if is_wet {
            self.solver.solve(&mut self.all, 4);
        }
        for body in &mut self.all {
            body.velocity = body.velocity - std::mem::take(&mut body.buoyed) * seconds;
            body.wetness = 0.0;
        }
    }

    /// Solves the contacts, and moves the bodies.
    pub fn end_substep(&mut self, solids: &Solids, seconds: f64) {
        if seconds < SHORTEST {
            return;
        }
        if !self.all.iter().any(Rigid::yields) {
            self.events.update(&[], &self.all);
            self.all.iter_mut().filter(|body| body.moves()).for_each(|body| body.displace(body.velocity * seconds));
            return;
        }
        self.solver.solve(&mut self.all, 1);
        let top_speed = solids.size.max_element() / 2.0;
        let recoveries = self.solver.recovery(&self.all, &self.contacts.points, top_speed);
        for (body, recovery) in self.all.iter_mut().zip(recoveries).filter(|(body, _)| body.moves()) {
            // Conflicting overlaps, as in a body too large for its gap, can ask for any speed.
            let excess = (recovery.linear.length() + recovery.angular.abs() * body.reach()) / (2.0 * top_speed);
            let recovery = if excess.is_finite() { recovery * excess.max(1.0).recip() } else { Twist::default() };
            body.displace((body.velocity + recovery) * seconds);
            if body.mobility.linear > 0.0 {
                hold_back(body, solids);
            }
        }
        self.solver.finish(&mut self.all, &mut self.contacts.points);
        self.events.update(&self.contacts.points, &self.all);
    }
}

/// The last defence against tunnelling, for a body that was crushed or struck after its contacts were
/// found: its heart never crosses a surface that stands still.
fn hold_back(body: &mut Rigid, solids: &Solids) {
    let [from, to] = [body.previous, body.pose].map(|pose| pose.to_world(body.hull.heart));
    if solids.admits(from) && solids.sweep(from, to).is_some() {
        let linear = solids.slide(from, to, solids.contact(), &mut body.velocity.linear) - to;
        body.displace(Twist { linear, angular: 0.0 });
    }
}

//! The contact solver: sequential impulses (Catto, 2005).
//!
//! Each contact in turn gets the impulse that stops its two bodies from closing, with the total kept
//! from pulling and friction kept within its cone. Overlap is removed by a second pass of the same kind
//! that moves bodies without giving them velocity, so it adds no energy.

use glam::DVec2;

use super::{
    Rigid,
    contacts::Contact,
    rigid::{Mobility, Twist},
};

/// The most passes over the contacts. A scene with few gets more, as many as a budget of visits allows,
/// which is what lets steel stand on foam.
const PASSES: (usize, usize) = (16, 600);
const VISITS: usize = 10_000;

/// The passes end early once none changes a speed by more than this share of the smallest that matters.
const SETTLED: f64 = 1e-6;

/// The share of an overlap that one substep removes, and the passes spent on it.
const RECOVERY: f64 = 0.3;
const RECOVERY_PASSES: usize = 4;

const BOUNCE_PASSES: usize = 4;

#[derive(Clone, Copy, Default)]
struct Mover {
    velocity: Twist,
    mobility: Mobility,
}

/// One direction in which a contact acts.
struct Axis {
    direction: DVec2,
    /// The moment of a unit impulse about each body's origin.
    levers: [f64; 2],
    /// The impulse that changes the speed along it by 1.
    mass: f64,
}

impl Axis {
    fn new(direction: DVec2, arms: [DVec2; 2], mobilities: [Mobility; 2]) -> Self {
        let levers = arms.map(|arm| arm.perp_dot(direction));
        let give: f64 = (0..2).map(|i| mobilities[i].linear + mobilities[i].angular * levers[i] * levers[i]).sum();
        // Through a pin, nothing gives. A nearly zero lever is no handle either.
        let least: f64 = (0..2).map(|i| 1e-6 * mobilities[i].angular * arms[i].length_squared()).sum();
        Self { direction, levers, mass: if give > least && give.is_normal() { give.recip() } else { 0.0 } }
    }

    /// How fast the second body moves away from the first.
    #[inline(always)]
    fn speed(&self, [a, b]: &[Mover; 2]) -> f64 {
        (b.velocity.linear - a.velocity.linear).dot(self.direction) + b.velocity.angular * self.levers[1]
            - a.velocity.angular * self.levers[0]
    }

    #[inline(always)]
    fn push(&self, [a, b]: &mut [Mover; 2], impulse: f64) {
        let twist = |lever: f64| Twist { linear: self.direction * impulse, angular: lever * impulse };
        a.velocity = a.velocity - a.mobility.response(twist(self.levers[0]));
        b.velocity = b.velocity + b.mobility.response(twist(self.levers[1]));
    }

    /// Drives the speed toward `target` while `total` stays within `least` and `most`. Returns the
    /// change of impulse.
    #[inline(always)]
    fn drive(&self, pair: &mut [Mover; 2], target: f64, total: &mut f64, least: f64, most: f64) -> f64 {
        let wanted = *total + (target - self.speed(pair)) * self.mass;
        let allowed = if wanted < least {
            least
        } else if wanted > most {
            most
        } else {
            wanted
        };
        let change = allowed - std::mem::replace(total, allowed);
        self.push(pair, change);
        change.abs()
    }
}

struct Row {
    bodies: [usize; 2],
    normal: Axis,
    tangent: Axis,
    friction: f64,
    /// The least speed apart: negative while there is a gap to close.
    least_speed: f64,
    /// How fast they were closing before the substep.
    approach: f64,
    /// How fast they would be closing as they met, had the forces acted until then.
    impact: f64,
    /// Newton seconds along the normal and the surface.
    impulse: DVec2,
    /// The total of the pass that removes overlap, and then of the one that bounces.
    extra: f64,
}

#[derive(Default)]
pub(super) struct Solver {
    /// One for each body, and then the ground.
    movers: Vec<Mover>,
    rows: Vec<Row>,
    seconds: f64,
    /// The smallest speed that matters: about what gravity adds in a substep.
    slight: f64,
}

impl Solver {
    /// Sets up a substep, and applies the loads of the last one.
    pub fn prepare(&mut self, bodies: &mut [Rigid], contacts: &[Contact], seconds: f64, slight: f64) {
        (self.seconds, self.slight) = (seconds, slight);
        self.load(bodies, |body| body.initial);
        self.rows.clear();
        self.rows.extend(contacts.iter().map(|contact| {
            let (pair, touch) = (contact.bodies.map(|index| self.movers[index]), contact.touch);
            let arms =
                contact.bodies.map(|index| bodies.get(index).map_or(DVec2::ZERO, |body| touch.point - body.origin));
            let [normal, tangent] =
                [touch.normal, touch.normal.perp()].map(|way| Axis::new(way, arms, pair.map(|mover| mover.mobility)));
            Row {
                bodies: contact.bodies,
                friction: contact.friction,
                least_speed: -touch.gap.max(0.0) / seconds,
                approach: -normal.speed(&pair),
                impulse: if normal.mass > 0.0 { contact.load * seconds } else { DVec2::ZERO },
                impact: 0.0,
                extra: 0.0,
                normal,
                tangent,
            }
        }));

        self.load(bodies, |body| body.velocity);
        self.each_row(|row, pair| {
            // Velocities here are those of the middle of a substep, which costs half of one on each side.
            let gained = -row.normal.speed(pair) - row.approach;
            row.impact = row.approach + gained * (1.0 - row.least_speed / row.approach.max(slight)).min(2.0);
        });
        self.each_row(|row, pair| {
            row.normal.push(pair, row.impulse.x);
            row.tangent.push(pair, row.impulse.y);
        });
        for (body, mover) in bodies.iter_mut().zip(&self.movers) {
            body.velocity = mover.velocity;
            body.velocity.angular += body.motor.map_or(0.0, |motor| motor.load * seconds * body.mobility.angular);
        }
    }

    /// Changes the bodies' velocities until the contacts and motors hold. It may be called again after
    /// something else has changed them. It makes one in `haste` of the usual passes.
    pub fn solve(&mut self, bodies: &mut [Rigid], haste: usize) {
        self.load(bodies, |body| body.velocity);
        let (seconds, settled) = (self.seconds, SETTLED * self.slight);
        for _ in 0..(VISITS / (self.rows.len() + 1)).clamp(PASSES.0, PASSES.1) / haste {
            for (body, mover) in bodies.iter_mut().zip(&mut self.movers) {
                if let Some(motor) = &mut body.motor {
                    let per_torque = mover.mobility.angular * seconds;
                    let load = (motor.load + (motor.speed - mover.velocity.angular) / per_torque)
                        .clamp(-motor.torque, motor.torque);
                    mover.velocity.angular += (load - std::mem::replace(&mut motor.load, load)) * per_torque;
                }
            }
            let mut changed = false;
            self.each_row(|row, pair| {
                // Most speculative contacts never close.
                if row.impulse == DVec2::ZERO && row.normal.speed(pair) >= row.least_speed {
                    return;
                }
                let grip = row.friction * row.impulse.x;
                changed |= row.tangent.drive(pair, 0.0, &mut row.impulse.y, -grip, grip) > settled * row.tangent.mass;
                changed |= row.normal.drive(pair, row.least_speed, &mut row.impulse.x, 0.0, f64::INFINITY)
                    > settled * row.normal.mass;
            });
            if !changed {
                break;
            }
        }
        self.store(bodies);
    }

    /// For each body, a velocity that lasts for this substep only and takes it out of its overlaps, at
    /// no more than `top_speed`.
    pub fn recovery(
        &mut self,
        bodies: &[Rigid],
        contacts: &[Contact],
        top_speed: f64,
    ) -> impl Iterator<Item = Twist> + '_ {
        self.load(bodies, |_| Twist::default());
        let seconds = self.seconds;
        let overlaps = contacts.iter().any(|contact| contact.touch.gap < -contact.slop);
        for _ in 0..if overlaps { RECOVERY_PASSES } else { 0 } {
            let mut depths = contacts.iter().map(|contact| -contact.touch.gap - contact.slop);
            self.each_row(|row, pair| {
                let speed = (RECOVERY * depths.next().unwrap_or(0.0) / seconds).min(top_speed);
                row.normal.drive(pair, speed, &mut row.extra, 0.0, f64::INFINITY);
            });
        }
        self.movers.iter().map(|mover| mover.velocity)
    }

    /// Ends the substep, once the bodies have moved. Those that came to a stop against something at
    /// speed rebound now, from the surface itself. Each contact's load is kept for the next substep.
    pub fn finish(&mut self, bodies: &mut [Rigid], contacts: &mut [Contact]) {
        let least = 3.0 * self.slight;
        let is_impact = |row: &Row| row.approach > least && row.impulse.x > 0.0;
        if self.rows.iter().any(is_impact) {
            self.load(bodies, |body| body.velocity);
            self.rows.iter_mut().for_each(|row| row.extra = 0.0);
            for _ in 0..BOUNCE_PASSES {
                let mut restitutions = contacts.iter().map(|contact| contact.restitution);
                self.each_row(|row, pair| {
                    let speed = restitutions.next().unwrap_or(0.0) * row.impact;
                    if is_impact(row) {
                        row.normal.drive(pair, speed, &mut row.extra, 0.0, f64::INFINITY);
                    }
                });
            }
            self.store(bodies);
        }
        for (contact, row) in contacts.iter_mut().zip(&self.rows) {
            contact.impulse = row.impulse.x;
            // An impact is not a load that will be there again.
            let load = row.impulse / self.seconds;
            contact.load = if is_impact(row) || !load.is_finite() { DVec2::ZERO } else { load };
        }
    }

    fn load(&mut self, bodies: &[Rigid], velocity: impl Fn(&Rigid) -> Twist) {
        self.movers.clear();
        self.movers.extend(bodies.iter().map(|body| Mover { velocity: velocity(body), mobility: body.mobility }));
        self.movers.push(Mover::default());
    }

    fn store(&self, bodies: &mut [Rigid]) {
        for (body, mover) in bodies.iter_mut().zip(&self.movers) {
            body.set_velocity(mover.velocity);
        }
    }

    #[inline(always)]
    fn each_row(&mut self, mut act: impl FnMut(&mut Row, &mut [Mover; 2])) {
        for row in &mut self.rows {
            let [a, b] = row.bodies;
            let mut pair = [self.movers[a], self.movers[b]];
            act(row, &mut pair);
            (self.movers[a].velocity, self.movers[b].velocity) = (pair[0].velocity, pair[1].velocity);
        }
    }
}

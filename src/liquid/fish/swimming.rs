//! The velocity of each fish for one slice: it swims and is carried, or else it falls and flops.

use glam::{DVec2, Vec2};

use super::{
    boid::{Boid, DARTING_SPEED, capped, fish_length, unit},
    flock::Flock,
    neighbors::Neighbors,
    senses::{Contents, Senses},
    steering::{FEELERS, WALL_RANGE, avoidance, course, feeler_tip},
    surfaces::{CLEARANCE, Surface, surfaces_near},
};
use crate::{
    Stir,
    geometry::nearest_on_segment,
    liquid::{
        particles::{motion::Motion, set::ParticleSet},
        solid::colliders::Colliders,
    },
    random::jitter,
};

/// How many times a second a fish chooses its course.
const DECISION_RATE: f64 = 15.0;

/// They do so in this many shifts, so that each slice has its share of the work.
const SHIFTS: usize = 4;

/// For how many decisions a whim lasts.
const WHIM_DECISIONS: u32 = 12;

/// Per second: the rate at which its swimming takes up its course.
const AGILITY: f32 = 3.5;

/// Per second: the rate at which it takes up the liquid's velocity. It is about as dense as that, so it hardly lags.
const DRAG: f32 = 60.0;

/// The share of its speed that it loses in a viscous liquid.
const VISCOUS_LOSS: f32 = 0.75;

/// With liquid in less than this share of the space around it, it is in the air. A pool behind a thin wall gives less.
const DRY_FILL: f32 = 0.25;

/// With more than this share, it is afloat. One in a corner of a tank has more.
const AFLOAT_FILL: f32 = 0.5;

/// It lies on sand where that fills this share of the space around it, and wriggles up out of any more.
const BEARING_FILL: f32 = 0.25;

/// Lengths: how far beyond a stir it takes fright.
const FRIGHT_RANGE: f32 = 4.0;

/// Lengths per second squared, away from a stir that touches it. It falls evenly to nothing at that range.
const FRIGHT: f32 = 90.0;

/// Only the last so many stirs of a step frighten it, which bounds their cost.
const MAX_STIRS: usize = 32;

/// The chance, at each decision, that a stranded fish flops.
const FLOP_CHANCE: f32 = 0.15;

/// Lengths: how high it flops.
const FLOP_HEIGHT: f32 = 0.7;

/// The most that it flops to one side, as a share of its speed off the ground.
const FLOP_SPREAD: f32 = 0.4;

#[derive(Default)]
pub(crate) struct FishScratch {
    senses: Senses,
    neighbors: Neighbors,
}

/// What all the fish share in one slice.
struct Slice<'a> {
    scratch: &'a FishScratch,
    stirs: &'a [Stir],
    /// Metres, of a fish.
    length: f32,
    gravity: Vec2,
    /// A unit vector, or zero without gravity.
    up: Vec2,
    seconds: f32,
}

impl Flock {
    /// Sets their velocities for a slice of `seconds`, among these `sets` of particles.
    #[inline(never)] // A profile shows it by name.
    pub fn swim(
        &mut self,
        scratch: &mut FishScratch,
        (sets, stirs): (&[ParticleSet], &[Stir]),
        colliders: &mut Colliders,
        gravity: DVec2,
        seconds: f64,
    ) {
        let (solids, start) = (colliders.solids, self.seconds);
        let length = fish_length(solids) as f32;
        self.seconds += seconds;
        let decisions: [_; SHIFTS] = std::array::from_fn(|shift| decision_between(shift, start, start + seconds));
        let decision = |index: usize| decisions[index % SHIFTS];

        scratch.senses.reset((4 + FEELERS.len()) * self.boids.len(), solids);
        for (index, boid) in self.boids.iter().enumerate() {
            scratch.senses.want_around(boid.position());
            if decision(index).is_some() {
                let heading = boid.heading();
                FEELERS.iter().for_each(|feeler| scratch.senses.want(feeler_tip(boid, heading, feeler.0, length)));
            }
        }
        scratch.senses.gather(sets, solids.spacing);
        scratch.neighbors.update(&self.boids, length);

        let (stirs, gravity) = (&stirs[stirs.len().saturating_sub(MAX_STIRS)..], gravity.as_vec2());
        let up = -gravity.normalize_or_zero();
        let slice = Slice { scratch, stirs, length, gravity, up, seconds: seconds as f32 };
        for (index, boid) in self.boids.iter_mut().enumerate() {
            slice.swim(boid, index, decision(index), colliders);
        }
    }
}

/// The number of the decision that a `shift` makes between two times, if it makes one.
fn decision_between(shift: usize, start: f64, end: f64) -> Option<u32> {
    let [before, after] = [start, end].map(|time| (time * DECISION_RATE + (shift as f64 + 0.5) / SHIFTS as f64) as u64);
    (after != before).then_some(after as u32)
}

/// A point in the square from −1 to 1, which is another for each fish and each `turn`.
fn chance(index: usize, turn: u32) -> Vec2 {
    jitter(((index as u32) << 18).wrapping_add(turn)).as_vec2()
}

impl Slice<'_> {
    fn swim(&self, boid: &mut Boid, index: usize, decision: Option<u32>, colliders: &mut Colliders) {
        let Self { scratch: FishScratch { senses, neighbors }, length, gravity, up, seconds, .. } = *self;
        let (position, mut velocity) = (boid.position(), Vec2::from(boid.motion.velocity));
        let around = senses.around(position);
        let wetness = ((around.liquid() - DRY_FILL) / (AFLOAT_FILL - DRY_FILL)).clamp(0.0, 1.0);
        let reach = if decision.is_some() { WALL_RANGE } else { 2.0 * CLEARANCE };
        let surfaces = surfaces_near(position, reach * length, colliders);

        if wetness == 0.0 {
            // So it dives on when it meets the liquid again.
            boid.swim = velocity / length;
        } else if let Some(decision) = decision {
            let drawn = avoidance(boid, senses, &surfaces, length) + neighbors.steer(boid, length);
            let whim = chance(index, decision.wrapping_add(index as u32) / WHIM_DECISIONS);
            boid.course = course(boid, drawn, whim, up);
        }
        let acceleration = (boid.course - boid.swim) * AGILITY + self.fright(position);
        boid.swim = capped(boid.swim + acceleration * seconds, DARTING_SPEED);

        let stride = length * (1.0 - VISCOUS_LOSS * around.viscous().clamp(0.0, 1.0));
        let drag = DRAG * wetness * seconds;
        velocity += gravity * ((1.0 - wetness) * seconds);
        velocity = (velocity + (around.velocity() + boid.swim * stride) * drag) / (1.0 + drag);

        let mut ground = None;
        for surface in surfaces.iter().chain([&self.sand(&around)]) {
            if surface.hold_off(&mut velocity, length, 1.0 - wetness, seconds) && surface.normal.dot(up) > 0.0 {
                ground = Some(surface.normal);
            }
        }
        if let (Some(normal), Some(decision), true) = (ground, decision, wetness < 1.0) {
            velocity += self.flop(normal, chance(index, decision));
        }
        boid.motion = Motion::new(position.as_dvec2(), velocity.as_dvec2());
    }

    /// The velocity that a stranded fish gives itself, if it has the `luck`. It leaves along the `normal` of the ground,
    /// and so works its way downhill.
    fn flop(&self, normal: Vec2, luck: Vec2) -> Vec2 {
        let speed = (2.0 * self.gravity.length() * FLOP_HEIGHT * self.length).sqrt();
        if luck.y > 1.0 - 2.0 * FLOP_CHANCE {
            (normal + normal.perp() * (luck.x * FLOP_SPREAD)) * speed
        } else {
            Vec2::ZERO
        }
    }

    /// Away from the stirs, in lengths per second squared.
    fn fright(&self, position: Vec2) -> Vec2 {
        let mut sum = Vec2::ZERO;
        for stir in self.stirs {
            let nearest = nearest_on_segment(stir.from.unwrap_or(stir.position), stir.position, position.as_dvec2());
            let offset = position - nearest.as_vec2();
            let nearness = 1.0 - (offset.length() - stir.radius as f32) / (FRIGHT_RANGE * self.length);
            if nearness > 0.0 {
                sum += unit(offset) * (FRIGHT * nearness.min(1.0));
            }
        }
        sum
    }

    /// Any sand `around` a fish, as a level floor. The share that it fills goes from 0 to 1 over about two cells.
    fn sand(&self, around: &Contents) -> Surface {
        if around.granular() == 0.0 {
            return Surface::NONE;
        }
        let distance =
            CLEARANCE * self.length + (BEARING_FILL - around.granular()) * 2.0 / self.scratch.senses.cells_per_metre;
        Surface { distance, normal: if self.up == Vec2::ZERO { Vec2::Y } else { self.up }, velocity: around.velocity() }
    }
}

//! Taps: emitters that pour rows of particles.

use glam::DVec2;

use super::inflow::Inflow;
use crate::{
    Error, Material, Tap,
    geometry::Aabb,
    limits,
    liquid::{
        particles::set::{ParticleSet, Particles},
        solid::colliders::Colliders,
    },
    scene::Path,
    tint::tint,
};

/// Spacings: the width of a tap that is given none. Three cells is the least that the grid sees as a stream.
const DEFAULT_WIDTH: f64 = 6.0;

/// Spacings: the farthest from its mouth that a tap places a particle. It bounds the window of its pool.
const MAX_THROW: f64 = 512.0;

/// The golden ratio's fractional part. Its multiples never bunch, so no two columns of a stream pour in step.
const GOLDEN: f64 = 0.618_033_988_749_895;

/// Names one tap in one world. Ids are never reused, but for a restore.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TapId(pub(crate) u64);

/// A tap's mouth: a row of places, a spacing apart.
pub(crate) struct Mouth {
    pub columns: f64,
    /// A unit vector.
    pub direction: DVec2,
    /// Metres per second.
    pub speed: f64,
}

impl Mouth {
    pub fn new(tap: &Tap, spacing: f64) -> Self {
        let columns =
            tap.width.map_or(DEFAULT_WIDTH, |width| (width / spacing).round()).clamp(1.0, limits::TAP_COLUMNS);
        let direction = (tap.direction / tap.direction.abs().max_element()).normalize();
        Self { columns, direction, speed: (tap.rate / (columns * spacing)).min(limits::SPEED) }
    }
}

/// A tap at work.
pub(crate) struct Emitter {
    pub tap: Tap,
    /// How far it is from one row to the next, from 0 to 1.
    pub phase: f64,
}

/// What all the taps share in a slice, whichever pools they pour into.
pub(crate) struct Supply {
    pub next_id: u32,
    /// How many more particles the world may have.
    room: usize,
    /// The most particles for each tap in a substep, unless one row is more.
    allowance: f64,
}

impl Supply {
    /// For so many taps that are `running`.
    pub fn new(particles: &Particles, running: usize) -> Self {
        let (next_id, room) = (particles.next_id, particles.max_count - particles.count());
        Self { next_id, room, allowance: limits::POURED as f64 / running as f64 }
    }
}

/// What taps pour into, in one substep.
pub(crate) struct Pouring<'a, 'b> {
    pub sets: &'a mut [ParticleSet],
    pub supply: &'a mut Supply,
    pub colliders: Colliders<'b>,
    /// Absent for beads.
    pub inflow: Option<Inflow<'a>>,
    pub gravity: DVec2,
    pub seconds: f64,
}

impl Emitter {
    pub fn new(tap: Tap) -> Self {
        Self { tap, phase: 0.0 }
    }

    pub fn is_on(&self) -> bool {
        self.tap.rate > 0.0
    }

    /// Whether it pours anything that moves through the grid.
    pub fn pours_liquid(&self) -> bool {
        self.is_on() && self.tap.material != Material::Beads
    }

    /// Holds its mouth.
    pub fn bounds(&self, spacing: f64) -> Aabb {
        let Mouth { columns, direction, .. } = Mouth::new(&self.tap, spacing);
        Aabb::around([-0.5, 0.5].map(|side| self.tap.position + direction.perp() * (side * columns * spacing)))
    }

    /// Holds all that it pours in a substep of `seconds`, but for the little that gravity adds.
    pub fn sweep(&self, spacing: f64, seconds: f64) -> Aabb {
        let (Mouth { direction, speed, .. }, mouth) = (Mouth::new(&self.tap, spacing), self.bounds(spacing));
        let throw = direction * (speed * seconds).min(MAX_THROW * spacing);
        mouth.union(Aabb { min: mouth.min + throw, max: mouth.max + throw })
    }

    /// Each place in the mouth lets out a particle whenever the last has gone a spacing, so a stream has the density of
    /// liquid at rest. They take turns, or a falling stream would part into rungs. Returns the speed of what it poured.
    pub fn pour(&mut self, into: &mut Pouring) -> f32 {
        let Pouring { sets, supply, colliders, inflow, gravity, seconds } = into;
        let (tap, solids, seconds) = (&self.tap, colliders.solids, *seconds);
        let (Mouth { columns, direction, speed }, spacing) = (Mouth::new(tap, solids.spacing), solids.spacing);
        let set = &mut sets[tap.material.index()];
        let is_viscous = set.is_viscous(spacing);
        let gravity = if is_viscous { DVec2::ZERO } else { *gravity };
        let (rows, count) = (speed * seconds / spacing, set.list.len());
        for column in (0..columns as u32).map(f64::from) {
            let start = tap.position + direction.perp() * (column - (columns - 1.0) / 2.0) * spacing;
            // A mouth on the world's edge pours from just inside it.
            let margin = solids.size.min(DVec2::splat(spacing)) / 4.0;
            let inside = start.clamp(margin, solids.size - margin);
            let start = if inside.distance(start) < spacing / 2.0 { inside } else { start };
            if supply.room == 0 || !colliders.admits(start) {
                continue;
            }
            if let Some(inflow) = inflow.as_mut().filter(|_| is_viscous) {
                inflow.prescribe(start, direction * speed);
            }
            let due = (self.phase + column * GOLDEN).fract() + rows;
            for row in 0..due.min((supply.allowance / columns).max(1.0)) as u32 {
                let age = ((due.fract() + f64::from(row)) * spacing / speed).min(seconds);
                let place = start + (direction * speed + gravity * age / 2.0) * age;
                let is_open = supply.room > 0 && colliders.nudge(start, place) == place;
                if is_open && inflow.as_mut().is_none_or(|inflow| inflow.claim(place, speed)) {
                    set.list.push(supply.next_id, place, direction * speed + gravity * age, tap.color.map(tint));
                    (supply.next_id, supply.room) = (supply.next_id.wrapping_add(1), supply.room - 1);
                }
            }
        }
        self.phase = (self.phase + rows).fract();
        if set.list.len() > count { speed as f32 } else { 0.0 }
    }
}

/// Makes room for all that the `emitters` could pour in `seconds`.
pub(crate) fn reserve_for<'a>(
    emitters: impl Iterator<Item = &'a Emitter>,
    particles: &mut Particles,
    spacing: f64,
    seconds: f64,
    path: Path,
) -> Result<(), Error> {
    let (mut counts, room) = ([0; limits::MATERIALS], particles.max_count - particles.count());
    let most = limits::POURED as f64 * limits::SUBSTEPS_PER_SLICE * (seconds / limits::SLICE).ceil();
    for Emitter { tap, .. } in emitters {
        let Mouth { columns, speed, .. } = Mouth::new(tap, spacing);
        let (index, poured) = (tap.material.index(), columns * (speed * seconds / spacing).ceil());
        counts[index] = room.min(counts[index] + poured.min(most).min(room as f64) as usize);
        particles.sets[index].list.reserve(counts[index], tap.color.is_some(), path)?;
    }
    Ok(())
}

//! All the fish of a world, and what moves them besides their own swimming.

use glam::{DVec2, Vec2, dvec2};

use super::boid::{Boid, CRUISING_SPEED, DARTING_SPEED, capped, fish_length, unit};
use crate::{
    Blast, Error, Material, Properties, School, Shape,
    field::Field,
    geometry::{Aabb, Region},
    limits,
    liquid::{
        material::beads::Flight,
        particles::motion::Motion,
        solid::{body_collision::collide_with_bodies, colliders::Colliders, depenetration::depenetrate_one},
    },
    random::jitter,
    scene::Path,
    solids::Solids,
};

/// The step of Roberts's R2 sequence, whose points spread evenly over a square however many are taken.
const R2_STEP: DVec2 = dvec2(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);

/// How many points in a row may miss the free part of a school's shape before the search is given up.
const MAX_MISSES: u32 = 256;

/// How far the heading of each fish but the first strays from its school's, along each axis.
const HEADING_SPREAD: f32 = 0.3;

/// In a blast's radii: how far from its middle fish take fright.
const BLAST_FRIGHT_RANGE: f32 = 2.0;

/// Each is inside the world and outside every solid.
#[derive(Default)]
pub(crate) struct Flock {
    /// Oldest first.
    pub boids: Vec<Boid>,
    /// For how long there have been any. It times their decisions, and seeds their whims.
    pub seconds: f64,
}

impl Flock {
    /// Adds checked `schools`, or none of them if that would pass the limit.
    pub fn add(&mut self, schools: &[School], colliders: &mut Colliders, path: Path) -> Result<(), Error> {
        if self.boids.len() + schools.iter().map(|school| school.count).sum::<usize>() > limits::FISH {
            return Err(Error::limit(path, format_args!("a world holds at most {} fish", limits::FISH)));
        }
        let (first, terrain) = (self.boids.len(), &colliders.solids.field);
        schools.iter().for_each(|school| self.add_school(school, colliders));
        self.depenetrate(first, Aabb::EVERYWHERE, colliders, terrain);
        Ok(())
    }

    /// If there is no room in its shape, they are left at the middle of that.
    fn add_school(&mut self, school: &School, colliders: &mut Colliders) {
        let (region, solids, first) = (Region::new(&school.shape), colliders.solids, self.boids.len());
        let [low, high] = [region.bounds().min, region.bounds().max].map(|at| at.max(DVec2::ZERO).min(solids.size));
        let heading = match school.shape {
            Shape::Capsule { from, to, .. } => unit(((to - from) / solids.contact_distance()).as_vec2()),
            _ => Vec2::X.copysign(jitter(first as u32).as_vec2()),
        };
        let (mut share, mut misses, mut found) = (DVec2::splat(0.5), 0, 0);
        for index in first..first + school.count {
            // Once the search has been given up, the rest share the places that it found.
            let mut position = self.boids.get(index - found).map_or((low + high) / 2.0, |boid| boid.motion.position());
            while misses < MAX_MISSES {
                let point = low + (high - low) * share;
                share = (share + R2_STEP).fract_gl();
                if region.contains(point) && colliders.admits(point) {
                    (position, misses, found) = (point, 0, found + 1);
                    break;
                }
                misses += 1;
            }
            let spread = if index == first { 0.0 } else { HEADING_SPREAD };
            let swim = (heading + jitter(index as u32).as_vec2() * spread) * CRUISING_SPEED;
            let motion = Motion::new(position, swim.as_dvec2() * fish_length(solids));
            self.boids.push(Boid { motion, swim, course: swim });
        }
    }

    /// A school of one for each, which puts it where it is and faces it as it does.
    pub fn to_schools(&self, solids: &Solids) -> Vec<School> {
        // Less than any fish is from an edge of the world.
        let radius = solids.contact_distance() / 16.0;
        let school = |boid: &Boid| {
            let (middle, half) = (boid.motion.position(), boid.heading().as_dvec2() * radius);
            School::new(Shape::Capsule { from: middle - half, to: middle + half, radius }, 1)
        };
        self.boids.iter().map(school).collect()
    }

    /// Moves them at their velocities through a substep of the bodies. One that is crushed is removed.
    #[inline(never)] // A profile shows it by name.
    pub fn advance(&mut self, colliders: &mut Colliders, seconds: f64) {
        let solids = colliders.solids;
        // It neither bounces nor sticks: its clearance has seen to its friction.
        let contact =
            Flight { solids, gravity: DVec2::ZERO, seconds, properties: Properties::by_default(Material::Water, 0.0) };
        self.retain(&mut |boid, index| {
            let (before, mut velocity) = (boid.motion, boid.motion.velocity());
            let from = before.position();
            let end = solids.slide(from, from + velocity * seconds, solids.contact_distance(), &mut velocity);
            boid.motion = Motion::new(end, velocity);
            collide_with_bodies(colliders, before, &mut boid.motion, index, &contact)
        });
    }

    /// Moves those from the `first` on out of the solids that have appeared on them in a `region`, but not through the
    /// `terrain` that was there before. One that finds no room is removed.
    pub fn depenetrate(&mut self, first: usize, region: Aabb, colliders: &mut Colliders, terrain: &Field) {
        self.retain(&mut |boid, index| {
            (index as usize) < first || depenetrate_one(&mut boid.motion, index, region, colliders, terrain)
        });
    }

    /// Throws those in its circle, and frightens those near it.
    pub fn blast(&mut self, blast: &Blast) {
        for boid in self.boids.iter_mut().filter(|_| blast.speed > 0.0) {
            let offset = boid.position() - blast.position.as_vec2();
            let (away, distance) = (unit(offset), offset.length());
            if distance < BLAST_FRIGHT_RANGE * blast.radius as f32 {
                let thrown = away.as_dvec2() * blast.speed_at(distance.into());
                boid.motion = Motion::new(boid.motion.position(), boid.motion.velocity() + thrown);
                boid.swim = capped(boid.swim + away * DARTING_SPEED, DARTING_SPEED);
            }
        }
    }

    /// Has `change` edit each, given its index, and keeps those for which that returns true.
    fn retain(&mut self, change: &mut dyn FnMut(&mut Boid, u32) -> bool) {
        let mut index = 0;
        self.boids.retain_mut(|boid| {
            index += 1;
            change(boid, index - 1)
        });
    }
}

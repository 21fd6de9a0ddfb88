//! Keeps the particles in the order of their cells, so that the transfers read memory in order.

use super::plane::Layout;
use crate::liquid::{
    Particles,
    particles::{Motion, scatter},
    space::Space,
};

/// Substeps between two sorts.
const INTERVAL: u32 = 16;

/// A cell with more particles than this, half again the usual, may hold some that have run together.
const CLUMP: u32 = 6;

/// How far those are shaken apart, in spacings. The grid cannot part them: it moves them all alike.
const SHAKE: f64 = 1.0;

pub(super) struct Sorter {
    layout: Layout,
    substeps: u32,
    /// For each cell, a count of its particles, and then where its next particle goes.
    cursors: Vec<u32>,
    spare: Particles,
}

impl Sorter {
    pub fn new(layout: Layout) -> Self {
        Self { layout, substeps: 0, cursors: vec![0; layout.cells()], spare: Particles::default() }
    }

    pub fn sort_if_due(&mut self, particles: &mut Particles, space: &mut Space) {
        self.substeps = self.substeps.wrapping_add(1);
        if !self.substeps.is_multiple_of(INTERVAL) {
            return;
        }
        let locator = self.layout.locator();
        self.cursors.fill(0);
        for (motion, tag) in particles.motions.iter_mut().zip(&particles.tags) {
            if self.cursors[locator.place(*motion).cell] >= CLUMP {
                let shake = scatter(tag.id ^ self.substeps.rotate_left(16)) * SHAKE * space.solids.spacing;
                *motion = Motion::new(space.nudge(motion.position(), motion.position() + shake), motion.velocity());
            }
            self.cursors[locator.place(*motion).cell] += 1;
        }
        let mut first = 0;
        for cursor in &mut self.cursors {
            first += std::mem::replace(cursor, first);
        }

        self.spare.motions.resize(particles.len(), Motion::default());
        self.spare.tags.resize(particles.len(), Default::default());
        for (&motion, &tag) in particles.motions.iter().zip(&particles.tags) {
            let cursor = &mut self.cursors[locator.place(motion).cell];
            self.spare.motions[*cursor as usize] = motion;
            self.spare.tags[*cursor as usize] = tag;
            *cursor += 1;
        }
        std::mem::swap(particles, &mut self.spare);
    }
}

//! Now and then tidies the particles: into the order of their cells, so that the transfers read memory in
//! order, and apart where they have run together.

use super::{plane::Layout, spread::spread, walls::Walls};
use crate::liquid::{
    Particles, Stock, flowing, flowing_mut,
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

    pub fn sort_if_due(&mut self, stocks: &mut [Stock], walls: &Walls, space: &mut Space) {
        self.substeps = self.substeps.wrapping_add(1);
        if !self.substeps.is_multiple_of(INTERVAL) {
            return;
        }
        self.cursors.fill(0);
        flowing_mut(stocks).for_each(|stock| self.shake_and_count(&mut stock.particles, space));
        let (locator, is_alone) = (self.layout.locator(), flowing(stocks).count() == 1);
        for stock in flowing_mut(stocks) {
            if !is_alone {
                self.cursors.fill(0);
                stock.particles.motions.iter().for_each(|&motion| self.cursors[locator.place(motion).cell] += 1);
            }
            self.sort(&mut stock.particles);
            if stock.is_thick(space.solids.spacing) {
                self.spare.motions.clone_from(&stock.particles.motions);
                spread(&self.spare.motions, &self.cursors, &mut stock.particles.motions, self.layout, walls, space);
            }
        }
    }

    fn shake_and_count(&mut self, particles: &mut Particles, space: &mut Space) {
        let locator = self.layout.locator();
        for (motion, tag) in particles.motions.iter_mut().zip(&particles.tags) {
            if self.cursors[locator.place(*motion).cell] >= CLUMP {
                let shake = scatter(tag.id ^ self.substeps.rotate_left(16)) * SHAKE * space.solids.spacing;
                *motion = Motion::new(space.nudge(motion.position(), motion.position() + shake), motion.velocity());
            }
            self.cursors[locator.place(*motion).cell] += 1;
        }
    }

    /// The cursors must hold the counts of these particles.
    fn sort(&mut self, particles: &mut Particles) {
        let mut first = 0;
        for cursor in &mut self.cursors {
            first += std::mem::replace(cursor, first);
        }
        let (locator, spare) = (self.layout.locator(), &mut self.spare);
        spare.motions.clone_from(&particles.motions);
        spare.tags.clone_from(&particles.tags);
        spare.tints.clone_from(&particles.tints);
        for (index, (&motion, &tag)) in spare.motions.iter().zip(&spare.tags).enumerate() {
            let cursor = &mut self.cursors[locator.place(motion).cell];
            particles.motions[*cursor as usize] = motion;
            particles.tags[*cursor as usize] = tag;
            if let Some(&tint) = spare.tints.get(index) {
                particles.tints[*cursor as usize] = tint;
            }
            *cursor += 1;
        }
    }
}

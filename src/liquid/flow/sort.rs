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
    /// For each particle, where it goes.
    places: Vec<u32>,
    /// Eight bytes of each particle at a time, while those are moved.
    spare: Vec<[u32; 2]>,
}

impl Sorter {
    pub fn new(layout: Layout) -> Self {
        Self { layout, substeps: 0, cursors: vec![0; layout.cells()], places: Vec::new(), spare: Vec::new() }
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
                self.spare.clear();
                self.spare.extend(stock.particles.motions.iter().map(|motion| motion.position.map(f32::to_bits)));
                let positions = bytemuck::cast_slice(&self.spare);
                spread(positions, &self.cursors, &mut stock.particles.motions, self.layout, walls, space);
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
        let locator = self.layout.locator();
        self.places.clear();
        self.places.extend(particles.motions.iter().map(|&motion| {
            let cursor = &mut self.cursors[locator.place(motion).cell];
            std::mem::replace(cursor, *cursor + 1)
        }));
        self.reorder(bytemuck::cast_slice_mut(&mut particles.motions), 2);
        self.reorder(bytemuck::cast_slice_mut(&mut particles.tags), 1);
        self.reorder(bytemuck::cast_slice_mut(&mut particles.tints), 2);
    }

    /// Moves records of `width` parts each to their places.
    #[inline(never)]
    fn reorder(&mut self, parts: &mut [[u32; 2]], width: usize) {
        for part in 0..width {
            self.spare.clear();
            self.spare.extend(parts.chunks_exact(width).map(|record| record[part]));
            for (&place, &value) in self.places.iter().zip(&self.spare) {
                parts[width * place as usize + part] = value;
            }
        }
    }
}

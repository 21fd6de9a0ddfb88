//! Now and then, a counting sort of the particles by cell, so that the transfers read memory in order. While the counts
//! and the order are at hand, it has those that have run together [separated](super::separation).

use super::separation::{jitter_clumps, separate};
use crate::liquid::{
    grid::layout::Layout,
    particles::{list::ParticleList, set::Particles},
    solid::{colliders::Colliders, cut_cells::CutCells},
};

/// Substeps between two sorts. Neighbours stay neighbours in memory for about this long.
pub(crate) const SORT_INTERVAL: u32 = 16;

/// Scratch.
pub(crate) struct Sorter {
    layout: Layout,
    /// For each cell, a count of its particles, and then where its next particle goes.
    cursors: Vec<u32>,
    /// For each particle, where it goes.
    destinations: Vec<u32>,
    /// Eight bytes of each particle at a time, while those are moved.
    spare: Vec<[u32; 2]>,
}

impl Sorter {
    pub fn new(layout: Layout) -> Self {
        Self { layout, cursors: vec![0; layout.cells()], destinations: Vec::new(), spare: Vec::new() }
    }

    /// The `seed` should differ from one sort to the next.
    pub fn sort(&mut self, particles: &mut Particles, cut_cells: &CutCells, colliders: &mut Colliders, seed: u32) {
        self.cursors.fill(0);
        particles
            .flowing_mut()
            .for_each(|set| jitter_clumps(&mut set.list, &mut self.cursors, self.layout, colliders, seed));
        let (locator, is_alone) = (self.layout.locator(), particles.flowing().count() == 1);
        for set in particles.flowing_mut() {
            if !is_alone {
                self.cursors.fill(0);
                set.list.motions.iter().for_each(|&motion| self.cursors[locator.locate(motion).cell] += 1);
            }
            self.counting_sort(&mut set.list);
            if set.is_viscous(colliders.solids.spacing) {
                self.spare.clear();
                self.spare.extend(set.list.motions.iter().map(|motion| motion.position.map(f32::to_bits)));
                let positions = bytemuck::cast_slice(&self.spare);
                separate(positions, &self.cursors, &mut set.list.motions, self.layout, cut_cells, colliders);
            }
        }
    }

    /// The cursors must hold the counts of these particles. They are left at the end of each cell's run.
    fn counting_sort(&mut self, particles: &mut ParticleList) {
        let mut first = 0;
        for cursor in &mut self.cursors {
            first += std::mem::replace(cursor, first);
        }
        let locator = self.layout.locator();
        self.destinations.clear();
        self.destinations.extend(particles.motions.iter().map(|&motion| {
            let cursor = &mut self.cursors[locator.locate(motion).cell];
            std::mem::replace(cursor, *cursor + 1)
        }));
        self.permute::<2, 2>(bytemuck::cast_slice_mut(&mut particles.motions));
        self.permute::<1, 1>(bytemuck::cast_slice_mut(&mut particles.ids));
        self.permute::<2, 2>(bytemuck::cast_slice_mut(&mut particles.tints));
    }

    /// Moves records to their destinations, in `PARTS` of so many `WORDS`, so that `spare` needs room for only one part.
    fn permute<const PARTS: usize, const WORDS: usize>(&mut self, records: &mut [[[u32; WORDS]; PARTS]]) {
        for part in 0..PARTS {
            self.spare.clear();
            self.spare.extend(records.iter().map(|record| [record[part][0], record[part][WORDS - 1]]));
            for (&destination, words) in self.destinations.iter().zip(&self.spare) {
                records[destination as usize][part].copy_from_slice(&words[..WORDS]);
            }
        }
    }
}

//! Now and then, a counting sort of the particles by cell, so that the transfers read memory in order. While the counts
//! and the order are at hand, it has those that have run together [separated](super::separation).

use std::ops::Range;

use super::separation::{jitter_clumps, separate};
use crate::{
    liquid::{
        grid::{
            layout::{Layout, Locator},
            rect::Rect,
        },
        particles::{
            list::ParticleList,
            set::{ParticleSet, flowing, flowing_mut},
        },
        solid::{colliders::Colliders, cut_cells::CutCells},
    },
    workers::change_runs,
};

/// Substeps between two sorts. Neighbours stay neighbours in memory for about this long.
pub(crate) const SORT_INTERVAL: u32 = 16;

/// Rows beyond the particles' own that a sort looks at: one that the jitter may move a particle into, one of its
/// neighbours, and one for the ends of their runs.
const MARGIN_ROWS: usize = 3;

/// Scratch.
pub(crate) struct Sorter {
    /// For each cell, a count of its particles, and then where its next particle goes.
    cursors: Vec<u32>,
    /// For each place in the sorted list, the particle that goes there.
    sources: Vec<u32>,
    /// Eight bytes of each particle at a time, while those are moved.
    spare: Vec<[u32; 2]>,
}

impl Sorter {
    pub fn new(layout: Layout) -> Self {
        Self { cursors: vec![0; layout.cells()], sources: Vec::new(), spare: Vec::new() }
    }

    /// The particles must lie in these `cells`. The `seed` should differ from one sort to the next.
    pub fn sort(
        &mut self,
        sets: &mut [ParticleSet],
        cells: Rect,
        cut_cells: &CutCells,
        colliders: &mut Colliders,
        seed: u32,
    ) {
        let layout = cut_cells.layout;
        let rows = cells.grown(MARGIN_ROWS).intersection(layout.rect()).range(1);
        let span = layout.index([layout.origin[0], rows.start])..layout.index([layout.origin[0], rows.end]);
        self.cursors[span.clone()].fill(0);
        flowing_mut(sets).for_each(|set| jitter_clumps(&mut set.list, &mut self.cursors, layout, colliders, seed));
        let (locator, is_alone) = (layout.locator(), flowing(sets).count() == 1);
        for set in flowing_mut(sets) {
            if !is_alone {
                self.cursors[span.clone()].fill(0);
                set.list.motions().iter().for_each(|&motion| self.cursors[locator.locate(motion).cell] += 1);
            }
            self.counting_sort(&mut set.list, span.clone(), locator);
            if set.is_viscous(colliders.solids.spacing) {
                self.spare.clear();
                self.spare.extend(set.list.motions().iter().map(|motion| motion.position.map(f32::to_bits)));
                let positions = bytemuck::cast_slice(&self.spare);
                separate(positions, &self.cursors, set.list.motions_mut(), layout, cut_cells, colliders);
            }
        }
    }

    /// The cursors must hold the counts of these particles. They are left at the end of each cell's run.
    fn counting_sort(&mut self, particles: &mut ParticleList, span: Range<usize>, locator: Locator) {
        let mut first = 0;
        for cursor in &mut self.cursors[span] {
            first += std::mem::replace(cursor, first);
        }
        let motions = particles.motions();
        self.spare.resize(motions.len(), [0; 2]);
        change_runs(&mut self.spare, |first, cells| {
            cells
                .iter_mut()
                .zip(&motions[first..])
                .for_each(|(cell, &motion)| cell[0] = locator.locate(motion).cell as u32);
        });
        self.sources.resize(motions.len(), 0);
        for (&[cell, _], index) in self.spare.iter().zip(0..) {
            let cursor = &mut self.cursors[cell as usize];
            self.sources[std::mem::replace(cursor, *cursor + 1) as usize] = index;
        }
        self.permute::<2, 2>(bytemuck::cast_slice_mut(particles.motions_mut()));
        self.permute::<1, 1>(bytemuck::cast_slice_mut(&mut particles.ids));
        self.permute::<2, 2>(bytemuck::cast_slice_mut(&mut particles.tints));
    }

    /// Puts records in order, in `PARTS` of so many `WORDS`, so that `spare` needs room for only one part.
    fn permute<const PARTS: usize, const WORDS: usize>(&mut self, records: &mut [[[u32; WORDS]; PARTS]]) {
        let (spare, sources) = (&mut self.spare[..records.len()], &self.sources);
        for part in 0..PARTS {
            change_runs(spare, |first, spare| {
                for (words, record) in spare.iter_mut().zip(&records[first..]) {
                    *words = [record[part][0], record[part][WORDS - 1]];
                }
            });
            change_runs(records, |first, records| {
                for (record, &source) in records.iter_mut().zip(&sources[first..]) {
                    record[part].copy_from_slice(&spare[source as usize][..WORDS]);
                }
            });
        }
    }
}

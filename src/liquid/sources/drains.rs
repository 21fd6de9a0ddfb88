//! Drains: sinks that remove the particles in a shape.

use std::sync::Arc;

use crate::{
    Drain, Error, limits,
    liquid::particles::{selection::Selection, set::ParticleSet},
    scene::Path,
    snapshot::WithText,
};

/// Names one drain in one world. Ids are never reused, but for a restore.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DrainId(pub(crate) u64);

/// A drain at work.
pub(crate) struct Sink {
    pub drain: Arc<WithText<Drain>>,
    /// The part of a particle that it may yet take.
    pub remainder: f64,
    /// The index of the material that it last took first.
    pub first_material: usize,
    /// How many particles of each material it has taken.
    pub taken: [u64; limits::MATERIALS],
    /// Its shape, ready to be tested.
    pub selection: Arc<Selection>,
}

impl Sink {
    pub fn new(drain: &Drain) -> Self {
        let selection = Arc::new(Selection::new(&drain.shape, drain.material));
        Self::unused(Arc::new(WithText::new(drain.clone())), selection)
    }

    /// A new one of the same drain, without the work of preparing its shape.
    pub fn renewed(&self) -> Self {
        Self::unused(self.drain.clone(), self.selection.clone())
    }

    fn unused(drain: Arc<WithText<Drain>>, selection: Arc<Selection>) -> Self {
        Self { drain, remainder: 0.0, first_material: 0, taken: [0; limits::MATERIALS], selection }
    }

    /// Takes at `most` so many of a `set`, and returns how many that was.
    fn take(&mut self, set: &mut ParticleSet, most: usize) -> usize {
        let count = remove(std::slice::from_mut(set), &self.selection, most);
        self.taken[set.material.index()] += count as u64;
        count
    }

    /// Takes all that is in it, if it has no rate. That is after each substep, so that nothing jumps over it.
    pub fn drain_unless_limited(&mut self, sets: &mut [ParticleSet]) {
        if self.drain.rate.is_none() {
            sets.iter_mut().for_each(|set| _ = self.take(set, usize::MAX));
        }
    }

    /// How many particles its rate allows in the next so many `seconds`, if it has one.
    pub fn quota(&mut self, spacing: f64, seconds: f64) -> Option<usize> {
        let due = self.remainder + self.drain.rate? * seconds / (spacing * spacing);
        self.remainder = due.fract();
        Some(due as usize)
    }

    /// Takes what its rate allows, if it has one. That is after each slice, since all the pools share the rate.
    pub fn drain_at_rate(&mut self, sets: &mut [ParticleSet], spacing: f64, seconds: f64) {
        let Some(due) = self.quota(spacing, seconds) else { return };
        let (mut left, last_first, count) = (due, self.first_material, sets.len());
        // The materials that are in it take turns to go first.
        for index in (1..=count).map(|step| (last_first + step) % count) {
            let taken = self.take(&mut sets[index], left);
            if taken > 0 && left == due {
                self.first_material = index;
            }
            left -= taken;
        }
    }
}

/// Refuses more points than all of a world's `drains` may have together.
pub(crate) fn check_total_points<'a>(drains: impl Iterator<Item = &'a Drain>, path: Path) -> Result<(), Error> {
    if drains.map(|drain| drain.shape.point_count()).sum::<usize>() > limits::TOTAL_POINTS {
        return Err(Error::limit(
            path,
            format_args!("a world holds at most {} points in all its drains", limits::TOTAL_POINTS),
        ));
    }
    Ok(())
}

/// Removes at `most` so many of the selected particles that are awake, and returns how many that was.
pub(crate) fn remove(sets: &mut [ParticleSet], selection: &Selection, most: usize) -> usize {
    let mut left = most;
    for set in sets.iter_mut().filter(|set| selection.selects(set.material)) {
        if left > 0 {
            set.list.update_in(selection.bounds(), |motion, _| {
                let is_taken = left > 0 && selection.contains(motion);
                left -= usize::from(is_taken);
                !is_taken
            });
        }
    }
    most - left
}

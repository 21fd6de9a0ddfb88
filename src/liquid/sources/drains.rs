//! Drains: sinks that remove the particles in a shape.

use std::sync::Arc;

use crate::{
    Drain, Error, limits,
    liquid::particles::{
        selection::Selection,
        set::{ParticleSet, Particles},
    },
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
    /// Its shape, ready to be tested.
    pub selection: Arc<Selection>,
}

impl Sink {
    pub fn new(drain: &Drain) -> Self {
        let selection = Arc::new(Selection::new(&drain.shape, drain.material));
        Self { drain: Arc::new(WithText::new(drain.clone())), remainder: 0.0, first_material: 0, selection }
    }

    /// A new one of the same drain, without the work of preparing its shape.
    pub fn renewed(&self) -> Self {
        Self { drain: self.drain.clone(), remainder: 0.0, first_material: 0, selection: self.selection.clone() }
    }

    pub fn drain(&mut self, Particles { sets, .. }: &mut Particles, spacing: f64, seconds: f64) {
        let due = self.drain.rate.map(|rate| self.remainder + rate * seconds / (spacing * spacing));
        self.remainder = due.map_or(0.0, f64::fract);
        // The materials take turns to go first.
        let mut turns = (1..=sets.len()).map(|step| (self.first_material + step) % sets.len());
        let first = turns.find(|&index| sets[index].list.len() > 0).unwrap_or(0);
        let (most, (later, sooner)) = (due.map_or(usize::MAX, |due| due as usize), sets.split_at_mut(first));
        let taken = remove(sooner, &self.selection, most);
        if taken + remove(later, &self.selection, most - taken) > 0 {
            self.first_material = first;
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

/// Removes at `most` so many of the selected particles, and returns how many that was.
pub(crate) fn remove(sets: &mut [ParticleSet], selection: &Selection, most: usize) -> usize {
    let mut taken = 0;
    for set in sets.iter_mut().filter(|set| selection.selects(set.material)) {
        for index in (0..set.list.len()).rev() {
            if taken < most && selection.contains(&set.list.motions[index]) {
                set.list.swap_remove(index);
                taken += 1;
            }
        }
    }
    taken
}

//! The arrays that hold one material's particles.

use std::{collections::TryReserveError, ops::Range};

use glam::DVec2;
use wide::f32x4;

use super::{
    chunks::{CHUNK, Chunks},
    motion::{Motion, REMOVED},
};
use crate::{Error, geometry::Aabb, headroom, scene::Path};

/// What is reserved is more than is asked for by one part in this many.
const SLACK_DIVISOR: usize = 32;

/// Arrays of one length. Every position is inside the world and outside every solid.
///
/// Between steps it may have *gaps*: particles that were [removed](Self::remove), and are still in the arrays. Whoever
/// reads those then must skip them, or have it [close](Self::close_gaps) them first.
#[derive(Default)]
pub(crate) struct ParticleList {
    motions: Vec<Motion>,
    pub ids: Vec<u32>,
    /// Their dyes, as [`crate::tint`] encodes them. Empty until one of the particles is dyed.
    pub tints: Vec<f32x4>,
    /// So many at the start are asleep. Nothing changes those, but for their dye.
    pub asleep: usize,
    /// So many at the start have kept their places since an [index](super::id_index) last saw them.
    pub(super) indexed: usize,
    /// The places of its gaps, which are all among those awake.
    gaps: Vec<u32>,
    chunks: Chunks,
}

impl ParticleList {
    pub fn from_arrays(motions: Vec<Motion>, ids: Vec<u32>, tints: Vec<f32x4>) -> Self {
        Self { motions, ids, tints, ..Self::default() }
    }

    /// With its gaps. It never has only those.
    pub fn len(&self) -> usize {
        self.motions.len()
    }

    /// Without them.
    pub fn count(&self) -> usize {
        self.len() - self.gaps.len()
    }

    pub fn capacity(&self) -> usize {
        self.motions.capacity()
    }

    #[inline(always)]
    pub fn motions(&self) -> &[Motion] {
        &self.motions
    }

    pub fn awake(&self) -> &[Motion] {
        &self.motions[self.asleep..]
    }

    /// None may be asleep.
    pub fn motions_mut(&mut self) -> &mut [Motion] {
        self.motions_and_ids().0
    }

    pub fn motions_and_ids(&mut self) -> (&mut [Motion], &[u32]) {
        debug_assert_eq!(self.asleep, 0);
        self.forget_from(0);
        (&mut self.motions, &self.ids)
    }

    /// Has `change` edit them all, a run at a time and on any thread. None may be asleep.
    pub fn change_all(&mut self, change: impl Fn(&mut [Motion]) + Sync) {
        debug_assert_eq!(self.asleep, 0);
        self.chunks.change_all(&mut self.motions, change);
    }

    /// Makes room for `more`, so that pushing those cannot fail.
    pub fn reserve(&mut self, more: usize, dyed: bool, path: Path) -> Result<(), Error> {
        let tints = if dyed || !self.tints.is_empty() { self.len() + more - self.tints.len() } else { 0 };
        let found = reserve_with_slack(&mut self.motions, more)
            .and(reserve_with_slack(&mut self.ids, more))
            .and(reserve_with_slack(&mut self.tints, tints));
        found.map_err(|_| headroom::shortage(((size_of::<Motion>() + size_of::<u32>()) * more) as u64, path))
    }

    pub fn push(&mut self, id: u32, position: DVec2, velocity: DVec2, tint: Option<f32x4>) {
        self.push_motion(id, Motion::new(position, velocity), tint);
    }

    pub fn push_motion(&mut self, id: u32, motion: Motion, tint: Option<f32x4>) {
        if tint.is_some() || !self.tints.is_empty() {
            self.tints.resize(self.len(), f32x4::ZERO);
            self.tints.push(tint.unwrap_or_default());
        }
        self.motions.push(motion);
        self.ids.push(id);
    }

    /// Moves those of `other` that are awake to its end.
    pub fn take_awake(&mut self, other: &mut Self) {
        if self.len() == 0 && other.asleep == 0 && other.capacity() >= self.capacity() {
            return std::mem::swap(self, other);
        }
        let (first, count) = (other.asleep, self.len() + other.awake().len());
        if other.tints.len() > first {
            self.tints.resize(self.len(), f32x4::ZERO);
            self.tints.extend_from_slice(&other.tints[first..]);
        } else if !self.tints.is_empty() {
            self.tints.resize(count, f32x4::ZERO);
        }
        self.motions.extend_from_slice(&other.motions[first..]);
        self.ids.extend_from_slice(&other.ids[first..]);
        other.truncate(first);
    }

    fn truncate(&mut self, count: usize) {
        self.motions.truncate(count);
        self.ids.truncate(count);
        self.tints.truncate(count);
        self.forget_from(count);
    }

    /// Takes note that the particles from this place on may move, or change places.
    fn forget_from(&mut self, place: usize) {
        self.chunks.forget_from(place);
        self.indexed = self.indexed.min(place);
    }

    /// Caps the speed.
    pub fn set_velocity(&mut self, place: usize, velocity: DVec2) {
        self.motions[place] = Motion::new(self.motions[place].position(), velocity);
    }

    pub fn set_tint(&mut self, place: usize, tint: Option<f32x4>) {
        if tint.is_some() || !self.tints.is_empty() {
            self.tints.resize(self.len(), f32x4::ZERO);
            self.tints[place] = tint.unwrap_or_default();
        }
    }

    /// Makes room, so that [removing](Self::remove) so many cannot fail.
    pub fn reserve_removals(&mut self, count: usize, path: Path) -> Result<(), Error> {
        self.gaps.try_reserve(count).map_err(|_| headroom::shortage((size_of::<u32>() * count) as u64, path))
    }

    /// Removes the particles at these `places`, which are awake. To keep the others in order would take a pass over the
    /// list for each call, so it leaves gaps until they are half of it.
    pub fn remove(&mut self, places: &[u32]) {
        places.iter().for_each(|&place| self.motions[place as usize].velocity = REMOVED);
        self.gaps.extend_from_slice(places);
        if 2 * self.gaps.len() > self.len() {
            self.close_gaps();
        }
    }

    /// No program can tell when this happens.
    pub fn close_gaps(&mut self) {
        self.gaps.sort_unstable();
        let Some(&first) = self.gaps.first() else { return };
        for (closed, &gap) in self.gaps.iter().enumerate() {
            let run = gap as usize + 1..self.gaps.get(closed + 1).map_or(self.motions.len(), |&next| next as usize);
            let to = gap as usize - closed;
            self.motions.copy_within(run.clone(), to);
            self.ids.copy_within(run.clone(), to);
            if !self.tints.is_empty() {
                self.tints.copy_within(run, to);
            }
        }
        self.forget_from(first as usize);
        self.truncate(self.count());
        self.gaps.clear();
    }

    /// The runs between its gaps, in order.
    pub fn runs(&self) -> Vec<Range<usize>> {
        let mut ends = self.gaps.clone();
        ends.sort_unstable();
        ends.push(self.len() as u32);
        let mut start = 0;
        ends.iter().map(|&end| std::mem::replace(&mut start, end as usize + 1)..end as usize).collect()
    }

    /// Moves the first so many of a `run` to its end.
    pub fn rotate(&mut self, run: Range<usize>, count: usize) {
        if count > 0 && count < run.len() {
            self.forget_from(run.start);
            self.motions[run.clone()].rotate_left(count);
            self.ids[run.clone()].rotate_left(count);
            self.tints.get_mut(run).into_iter().for_each(|tints| tints.rotate_left(count));
        }
    }

    /// Of those from `first` on, it keeps the ones that `keep` wants, which is given each one's id, motion and tint.
    /// Returns how many it removed.
    ///
    /// They stay in their order. That is the order of the sums on the grid, so one pool's bits do not depend on another.
    #[inline]
    pub fn retain_from(&mut self, first: usize, mut keep: impl FnMut(u32, Motion, Option<f32x4>) -> bool) -> usize {
        let (count, mut kept) = (self.len(), first);
        for index in first..count {
            let (id, motion, tint) = (self.ids[index], self.motions[index], self.tints.get(index).copied());
            if !keep(id, motion, tint) {
                self.forget_from(kept);
                continue;
            }
            if kept < index {
                (self.ids[kept], self.motions[kept]) = (id, motion);
                tint.into_iter().for_each(|tint| self.tints[kept] = tint);
            }
            kept += 1;
        }
        self.truncate(kept);
        count - kept
    }

    /// Has `change` edit each motion that is awake and may lie in a `region`, given its id. Those for which that returns
    /// false are removed, and counted in the result.
    #[inline]
    pub fn update_in(&mut self, region: Aabb, mut change: impl FnMut(&mut Motion, u32) -> bool) -> usize {
        self.close_gaps();
        self.measure();
        let (mut next, mut first_removed) = (self.asleep, None);
        while let Some(run) = self.chunks.next_run_in(&self.motions, region, next) {
            for index in run.start.max(next)..run.end {
                if !change(&mut self.motions[index], self.ids[index]) {
                    self.motions[index].velocity = REMOVED;
                    first_removed.get_or_insert(index);
                }
            }
            next = run.end;
            self.chunks.remeasure(&self.motions, run);
        }
        first_removed.map_or(0, |first| self.retain_from(first, |_, motion, _| !motion.is_removed()))
    }

    /// The same for those that are chosen, in a list that is all awake. `choose` is given each chunk, after the index of
    /// its first, and returns a bit for each motion. `change` is given the index too.
    #[inline]
    pub fn update_chosen(
        &mut self,
        choose: impl Fn(usize, &[Motion]) -> u64,
        mut change: impl FnMut(usize, &mut Motion, u32) -> bool,
    ) -> usize {
        debug_assert_eq!(self.asleep, 0);
        let mut first_removed = None;
        for first in (0..self.len()).step_by(CHUNK) {
            let run = first..self.len().min(first + CHUNK);
            let mut chosen = choose(first, &self.motions[run.clone()]);
            if chosen == 0 {
                continue;
            }
            while chosen != 0 {
                let index = first + chosen.trailing_zeros() as usize;
                if !change(index, &mut self.motions[index], self.ids[index]) {
                    self.motions[index].velocity = REMOVED;
                    first_removed.get_or_insert(index);
                }
                chosen &= chosen - 1;
            }
            self.chunks.remeasure(&self.motions, run);
        }
        first_removed.map_or(0, |first| self.retain_from(first, |_, motion, _| !motion.is_removed()))
    }

    /// All that may lie in a `region`, and few others once it has been [measured](Self::measure).
    pub fn near(&self, region: Aabb) -> impl Iterator<Item = &Motion> {
        self.runs_near(region).flatten().filter(|motion| !motion.is_removed())
    }

    /// The same in runs, with any gaps.
    pub fn runs_near(&self, region: Aabb) -> impl Iterator<Item = &[Motion]> {
        self.chunks.runs_in(&self.motions, region).map(|run| &self.motions[run])
    }

    /// Brings its chunks up to date.
    pub fn measure(&mut self) {
        self.chunks.update(&self.motions);
    }

    /// Boxes that hold all of it, each around some neighbours.
    pub fn chunk_bounds(&self) -> impl Iterator<Item = Aabb> {
        self.chunks.each(&self.motions)
    }

    /// The same, each with the particles that it holds.
    pub fn chunks(&self) -> impl Iterator<Item = (Aabb, &[Motion])> {
        self.chunk_bounds().zip(self.motions.chunks(CHUNK))
    }

    pub fn bounds(&mut self) -> Aabb {
        self.measure();
        self.chunks.bounds(&self.motions)
    }
}

/// A list that has just been made has some room to spare, so that the first drop which is added does not move it all.
fn reserve_with_slack<T>(list: &mut Vec<T>, more: usize) -> Result<(), TryReserveError> {
    if list.capacity() - list.len() >= more { Ok(()) } else { list.try_reserve(more + more / SLACK_DIVISOR) }
}

//! Shares the parts of a loop among the team that is at work for this thread.

#[cfg(feature = "threads")]
use super::team::Team;

/// The fewest items in a part of a loop that does little with each.
const MIN_RUN: usize = 4096;

/// The most parts for each thread. Cores differ in speed from one moment to the next, so one that is done early takes
/// parts from its neighbour.
const PARTS_PER_THREAD: usize = 6;

/// The most in all.
pub(crate) const MAX_PARTS: usize = 64;

/// How many threads a loop of this `length` is worth, so that none has fewer items than the `least`.
#[inline(always)]
pub(crate) fn thread_count(length: usize, least: usize) -> usize {
    #[cfg(feature = "threads")]
    let threads = Team::present_size();
    #[cfg(not(feature = "threads"))]
    let threads = 1;
    (length / least).clamp(1, threads)
}

/// How many parts to cut it into.
#[inline(always)]
pub(crate) fn part_count(length: usize, least: usize) -> usize {
    let threads = thread_count(length, least);
    if threads == 1 { 1 } else { threads * (length / least / threads).min(PARTS_PER_THREAD).min(MAX_PARTS / threads) }
}

/// Has `work` done on each of the `parts`. It must not allocate: a
/// thread that died while it did would keep the allocator locked.
#[inline(always)]
pub(crate) fn run<Part: Send>(parts: impl Iterator<Item = Part>, work: impl Fn(Part) + Sync) {
    #[cfg(feature = "threads")]
    if Team::present_size() > 1 && parts.size_hint().1 != Some(1) {
        return Team::share(parts, work);
    }
    parts.for_each(work);
}

/// Has `change` work on all the `items`, a run at a time. It is given the index of each run's first.
pub(crate) fn change_runs<T: Send>(items: &mut [T], change: impl Fn(usize, &mut [T]) + Sync) {
    let length = items.len().div_ceil(part_count(items.len(), MIN_RUN)).max(1);
    run(items.chunks_mut(length).enumerate(), |(part, items)| change(part * length, items));
}

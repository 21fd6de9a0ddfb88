//! The bound on the work of measuring one terrain.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The most edge and corner tests that one terrain may take: a few seconds of work.
const WORK_BUDGET: u64 = 300_000_000;

/// Two edges take about as long to intersect as this many distances take to measure.
pub(super) const INTERSECTION_COST: u64 = 16;

/// What a part of the surface counts as, for its memory and its place in the tree.
pub(super) const PART_COST: u64 = 20 * INTERSECTION_COST;

/// The outlines cross so often, or are so long, that the budget ran out.
#[derive(Debug)]
pub(crate) struct TooIntricate;

/// The work that has been done. It is atomic only so that a world is `Sync`.
#[derive(Default)]
pub(super) struct Budget(AtomicU64);

impl Budget {
    pub fn spend(&self, work: u64) {
        self.0.store(self.0.load(Relaxed) + work, Relaxed);
    }

    pub fn check(&self) -> Result<(), TooIntricate> {
        self.check_room_for(0)
    }

    /// The same, while so many `parts` are held that may yet be dropped.
    pub fn check_room_for(&self, parts: usize) -> Result<(), TooIntricate> {
        if self.0.load(Relaxed).max(parts as u64 * PART_COST) <= WORK_BUDGET { Ok(()) } else { Err(TooIntricate) }
    }

    pub fn is_mostly_left(&self) -> bool {
        self.0.load(Relaxed) < WORK_BUDGET / 4
    }

    pub fn renew(&self) {
        self.0.store(0, Relaxed);
    }
}

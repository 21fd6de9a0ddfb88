//! A team of threads that share loops.
//!
//! A frame has hundreds of loops of a few microseconds each, with short serial stretches between. So workers spin through
//! those and sleep only between steps, and each takes about the same parts of every loop, whose rows are then in its own cache.
//! `docs/performance.md` sets that beside rayon.
//!
//! A part belongs to whichever thread claims it first. So a worker that is asleep, has no core or has yet to start holds
//! nothing up.

use std::{
    cell::Cell,
    hint::spin_loop,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Condvar, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicPtr, AtomicU32, AtomicU64, AtomicUsize, Ordering::*},
    },
    time::Duration,
};

use smallvec::SmallVec;

use crate::limits;

/// One for each bit of a word.
const MAX_PARTS: usize = 64;

/// Why a team is over.
#[cfg(not(meniscus_js))]
const DISMISSED: u32 = 2;
const FAILED: u32 = 1;

/// How often a thread looks for what it waits for before it sleeps: for some hundreds of microseconds.
const SPINS: u32 = if cfg!(target_family = "wasm") { 1 << 19 } else { 1 << 13 };

/// How long the caller then sleeps at a time, for a worker that has lost its core in the middle of a part.
const NAP: Duration = Duration::from_micros(100);

/// After so many of those, ten seconds or more, it takes that worker for dead. A browser can end one without a word. They are
/// counted and not timed, since a page may be frozen for any time.
const MAX_NAPS: u32 = 100_000;

type Job<'a> = &'a (dyn Fn(usize) + Sync);

/// Alone on its line of the cache, and on the one that is fetched with that.
#[derive(Default)]
#[repr(align(128))]
struct Padded<T>(T);

/// What the caller writes for each loop.
#[derive(Default)]
struct Posting {
    /// Counts the loops.
    epoch: AtomicU32,
    /// It is alive for as long as any part is open or unfinished.
    job: AtomicPtr<Job<'static>>,
    /// A bit for each part that nobody has claimed.
    open: AtomicU64,
    /// How many there are.
    parts: AtomicUsize,
}

#[derive(Default)]
pub(crate) struct Team {
    posting: Padded<Posting>,
    /// How many parts of the present loop the workers have finished.
    finished: Padded<AtomicUsize>,
    /// With the caller.
    size: usize,
    /// Whether a loop is being shared.
    is_busy: AtomicBool,
    /// Zero until it is dismissed, or has lost a worker. JavaScript may set it too.
    is_over: AtomicU32,
    sleepers: AtomicUsize,
    bed: Mutex<()>,
    alarm: Condvar,
}

thread_local! {
    /// The team that this thread's loops are shared with. It is taken out while in use and not borrowed, since a trap in wasm
    /// would never give a borrow back.
    static PRESENT: Cell<Option<Arc<Team>>> = const { Cell::new(None) };
}

impl Team {
    /// Each of its threads but the caller must [`serve`](Self::serve).
    pub fn new(size: usize) -> Arc<Self> {
        Arc::new(Self { size: size.clamp(1, limits::THREADS), ..Self::default() })
    }

    /// How many threads it has at work, with the caller.
    pub fn size(&self) -> usize {
        if self.is_over.load(Relaxed) == 0 { self.size } else { 1 }
    }

    #[cfg(meniscus_js)]
    pub fn over_flag(&self) -> *mut u32 {
        self.is_over.as_ptr()
    }

    /// Shares this thread's loops with a `team` while it does some `work`.
    pub fn with<T>(team: Option<Arc<Self>>, work: impl FnOnce() -> T) -> T {
        PRESENT.set(team);
        let result = work();
        PRESENT.set(None);
        result
    }

    #[inline]
    pub(super) fn present_size() -> usize {
        let team = PRESENT.take();
        let size = team.as_deref().map_or(1, Self::size);
        PRESENT.set(team);
        size
    }

    pub(super) fn share<Part: Send>(parts: impl Iterator<Item = Part>, work: impl Fn(Part) + Sync) {
        let slots: SmallVec<[Mutex<Option<Part>>; MAX_PARTS]> = parts.map(|part| Mutex::new(Some(part))).collect();
        let job = |index: usize| {
            let part = slots[index].lock().unwrap_or_else(PoisonError::into_inner).take();
            part.into_iter().for_each(&work);
        };
        let present = PRESENT.take();
        match &present {
            Some(team) if (2..=MAX_PARTS).contains(&slots.len()) && !team.is_busy.swap(true, Acquire) => {
                team.lead(slots.len(), &job);
                team.is_busy.store(false, Release);
            }
            _ => (0..slots.len()).for_each(job),
        }
        PRESENT.set(present);
    }

    /// Has `job` called with each index below `count`, and returns when all those calls have.
    fn lead(&self, count: usize, job: Job) {
        let Posting { epoch, job: posted, open, parts } = &self.posting.0;
        self.finished.0.store(0, Relaxed);
        posted.store(std::ptr::from_ref(&job).cast_mut().cast(), Relaxed);
        parts.store(count, Relaxed);
        // The first part is the caller's own.
        open.store(u64::MAX >> (MAX_PARTS - count) & !1, Release);
        epoch.fetch_add(1, SeqCst);
        if self.sleepers.load(SeqCst) > 0 {
            self.wake_all();
        }
        let (mut own, mut outcome) = (1, catch_unwind(AssertUnwindSafe(|| job(0))));
        while let Some(part) = self.claim(0) {
            own += 1;
            outcome = outcome.and_then(|()| catch_unwind(AssertUnwindSafe(|| job(part))));
        }
        self.wait_for(count - own);
        if let Err(panic) = outcome {
            std::panic::resume_unwind(panic);
        }
        assert!(self.is_over.load(Relaxed) != FAILED, "a worker thread has failed");
    }

    fn wait_for(&self, parts: usize) {
        let mut turns = 0;
        while self.finished.0.load(Acquire) < parts {
            turns = u32::saturating_add(turns, 1);
            if turns < SPINS {
                spin_loop();
                continue;
            }
            std::thread::sleep(NAP);
            // A native thread finishes its part even if it panics. In wasm a panic ends the call, and frees nothing.
            if cfg!(target_family = "wasm") && (self.size() == 1 || turns > SPINS + MAX_NAPS) {
                self.is_over.store(FAILED, SeqCst);
                panic!("a worker thread has died");
            }
        }
    }

    /// Takes the next open part for the thread of this `index`. Neighbours begin at the far ends of
    /// their shares, and work toward one another.
    fn claim(&self, index: usize) -> Option<usize> {
        let Posting { open, parts, .. } = &self.posting.0;
        let mut seen = open.load(Acquire);
        loop {
            let (count, last) = (parts.load(Relaxed), seen.checked_ilog2()? as usize);
            let start = (index.next_multiple_of(2) * count / self.size).saturating_sub(index % 2).min(last);
            let [after, before] = [(seen >> start).trailing_zeros(), (seen << (MAX_PARTS - 1 - start)).leading_zeros()];
            let goes_up = index.is_multiple_of(2) || before as usize > start;
            let part = if goes_up { start + after as usize } else { start - before as usize };
            seen = open.fetch_and(!(1 << part), Acquire);
            if seen >> part & 1 == 1 {
                return Some(part);
            }
        }
    }

    /// Works as the thread of this `index`, from 1 up, until the team is over.
    pub fn serve(&self, index: usize) {
        let mut seen = 0;
        while self.size() > 1 {
            let mut finished = 0;
            while let Some(part) = self.claim(index) {
                // SAFETY: the job was stored before this part was opened, and `lead` does not return until every part
                // that was claimed is counted as finished.
                let job = unsafe { *self.posting.0.job.load(Relaxed) };
                if catch_unwind(AssertUnwindSafe(|| job(part))).is_err() {
                    self.is_over.store(FAILED, SeqCst);
                }
                finished += 1;
            }
            if finished > 0 {
                self.finished.0.fetch_add(finished, Release);
            }
            seen = self.next_epoch(seen);
        }
    }

    fn next_epoch(&self, seen: u32) -> u32 {
        let epoch = &self.posting.0.epoch;
        for _ in 0..SPINS {
            if epoch.load(Relaxed) != seen {
                return epoch.load(Relaxed);
            }
            spin_loop();
        }
        let bed = self.bed.lock().unwrap_or_else(PoisonError::into_inner);
        self.sleepers.fetch_add(1, SeqCst);
        drop(self.alarm.wait_while(bed, |_| epoch.load(SeqCst) == seen && self.size() > 1));
        self.sleepers.fetch_sub(1, SeqCst);
        epoch.load(Relaxed)
    }

    /// It takes no lock, which a dead worker might hold. One that is just lying down misses this, and wakes for the next.
    fn wake_all(&self) {
        self.alarm.notify_all();
    }

    /// Has the workers return.
    #[cfg(not(meniscus_js))]
    pub fn dismiss(&self) {
        self.is_over.store(DISMISSED, SeqCst);
        drop(self.bed.lock());
        self.wake_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_workers(size: usize, test: impl FnOnce()) {
        let team = Team::new(size);
        std::thread::scope(|scope| {
            let team = &team;
            (1..size).for_each(|index| drop(scope.spawn(move || team.serve(index))));
            let outcome = catch_unwind(AssertUnwindSafe(|| Team::with(Some(team.clone()), test)));
            team.dismiss();
            outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        });
    }

    #[test]
    fn every_part_of_every_loop_is_done_once() {
        with_workers(5, || {
            let mut counts = [0; MAX_PARTS];
            for round in 0..19_200 {
                Team::share(counts.iter_mut().take(1 + round % MAX_PARTS), |count| *count += 1);
            }
            assert_eq!(counts, std::array::from_fn(|part| 19_200 / MAX_PARTS * (MAX_PARTS - part)));
        });
    }

    #[test]
    fn a_team_whose_workers_never_come_does_all_by_itself() {
        let mut done = [false; 8];
        Team::with(Some(Team::new(8)), || Team::share(done.iter_mut(), |done| *done = true));
        assert_eq!(done, [true; 8]);
    }

    #[test]
    #[should_panic(expected = "a worker thread has failed")]
    fn a_panic_in_a_worker_reaches_the_caller() {
        with_workers(2, || {
            let has_begun = AtomicBool::new(false);
            Team::share(0..2, |part| {
                while part == 0 && !has_begun.load(SeqCst) {
                    std::thread::yield_now();
                }
                has_begun.store(true, SeqCst);
                assert_eq!(part, 0);
            });
        });
    }
}

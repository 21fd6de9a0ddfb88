//! A bounding box for each run of particles in a list. The sort keeps neighbours together, so the boxes are small, and a
//! call that touches a small region can skip nearly all of the list.

use std::ops::Range;

use glam::dvec2;
use wide::f32x4;

use super::motion::Motion;
use crate::{
    geometry::Aabb,
    workers::{self, Band},
};

/// The particles in one chunk: one for each bit of a word.
pub(crate) const CHUNK: usize = 64;

/// The most particles in a run. They are still in the nearest cache when they are measured.
const MAX_RUN: usize = 16 * CHUNK;

/// The fewest that are worth a thread.
const MIN_PART: usize = 2048;

/// The least x and y, and then the least −x and −y.
#[derive(Clone, Copy, PartialEq)]
struct Bounds(f32x4);

impl Bounds {
    const EMPTY: Self = Self(f32x4::new([f32::INFINITY; 4]));

    #[inline(always)]
    fn around(motions: &[Motion]) -> Self {
        let (mut least, mut most) = ([Self::EMPTY.0; 2], [-Self::EMPTY.0; 2]);
        let mut add = |which: usize, motion: Motion| {
            least[which] = least[which].fast_min(bytemuck::cast(motion));
            most[which] = most[which].fast_max(bytemuck::cast(motion));
        };
        // Two at a time, so that neither comparison waits for the last.
        let (pairs, rest) = motions.as_chunks();
        for &[one, other] in pairs {
            add(0, one);
            add(1, other);
        }
        rest.iter().for_each(|&motion| add(0, motion));
        let ([left, bottom, ..], [right, top, ..]) =
            (least[0].fast_min(least[1]).to_array(), most[0].fast_max(most[1]).to_array());
        Self(f32x4::new([left, bottom, -right, -top]))
    }

    fn to_box(self) -> Aabb {
        let [left, bottom, right, top] = self.0.to_array().map(f64::from);
        Aabb { min: dvec2(left, bottom), max: -dvec2(right, top) }
    }
}

/// A cache. It has the boxes of the first so many whole chunks, and whoever moves, removes or reorders particles must
/// have it [`forget`](Self::forget_from) those.
#[derive(Default)]
pub(crate) struct Chunks(Vec<Bounds>);

impl Chunks {
    pub fn forget_from(&mut self, particle: usize) {
        self.0.truncate(particle / CHUNK);
    }

    /// Measures those that it lacks.
    pub fn update(&mut self, motions: &[Motion]) {
        self.0.extend(motions[self.0.len() * CHUNK..].as_chunks::<CHUNK>().0.iter().map(|run| Bounds::around(run)));
    }

    /// Has `change` edit all the `motions`, a run at a time, and measures them.
    pub fn change_all(&mut self, motions: &mut [Motion], change: impl Fn(&mut [Motion]) + Sync) {
        self.0.resize(motions.len() / CHUNK, Bounds::EMPTY);
        let length = motions.len().div_ceil(workers::part_count(motions.len(), MIN_PART)).next_multiple_of(CHUNK);
        let mut bounds = Band::new(&mut self.0);
        let parts = motions
            .chunks_mut(length.max(1))
            .map(|part| (bounds.take_until(bounds.first + length / CHUNK).items, part));
        workers::run(parts, |(bounds, part)| {
            let mut bounds = bounds.iter_mut();
            for run in part.chunks_mut(MAX_RUN) {
                change(run);
                run.as_chunks::<CHUNK>()
                    .0
                    .iter()
                    .zip(&mut bounds)
                    .for_each(|(chunk, bounds)| *bounds = Bounds::around(chunk));
            }
        });
    }

    /// Measures again those of a `run` that [`Self::runs_in`] gave.
    pub fn remeasure(&mut self, motions: &[Motion], run: Range<usize>) {
        for (bounds, run) in self.0.iter_mut().skip(run.start / CHUNK).zip(motions[run].chunks(CHUNK)) {
            *bounds = Bounds::around(run);
        }
    }

    /// The first run of `motions` that ends after `start` and may have any in a `region`.
    pub fn next_run_in(&self, motions: &[Motion], region: Aabb, start: usize) -> Option<Range<usize>> {
        debug_assert!(start > 0 || self.is_true_of(motions), "the chunks are stale");
        let limits = f32x4::new([region.max.x, region.max.y, -region.min.x, -region.min.y].map(|limit| limit as f32));
        let is_near = |bounds: &Bounds| bounds.0.simd_le(limits).all();
        let Some(first) = (start / CHUNK..self.0.len()).find(|&chunk| is_near(&self.0[chunk])) else {
            return Some(start.max(self.0.len() * CHUNK)..motions.len()).filter(|run| !run.is_empty());
        };
        let count = self.0[first..].iter().take(MAX_RUN / CHUNK).take_while(|bounds| is_near(bounds)).count();
        Some(first * CHUNK..(first + count) * CHUNK)
    }

    /// Each such run, in order.
    pub fn runs_in<'a>(&'a self, motions: &'a [Motion], region: Aabb) -> impl Iterator<Item = Range<usize>> + 'a {
        std::iter::successors(self.next_run_in(motions, region, 0), move |run| {
            self.next_run_in(motions, region, run.end)
        })
    }

    /// Of all the `motions`.
    pub fn bounds(&self, motions: &[Motion]) -> Aabb {
        debug_assert!(self.is_true_of(motions), "the chunks are stale");
        let rest = Bounds::around(&motions[self.0.len() * CHUNK..]);
        Bounds(self.0.iter().fold(rest.0, |all, each| all.fast_min(each.0))).to_box()
    }

    /// Of each chunk of the `motions`, the last included.
    pub fn each<'a>(&'a self, motions: &'a [Motion]) -> impl Iterator<Item = Aabb> + 'a {
        let unmeasured = motions[self.0.len() * CHUNK..].chunks(CHUNK).map(Bounds::around);
        self.0.iter().copied().chain(unmeasured).map(Bounds::to_box)
    }

    fn is_true_of(&self, motions: &[Motion]) -> bool {
        let mut runs = motions.chunks_exact(CHUNK);
        self.0.iter().all(|&bounds| runs.next().is_some_and(|run| Bounds::around(run) == bounds))
    }
}

//! Sweeps over a list of quads, which the threads share: each takes a run of the list, and those rows of the planes
//! that are written.

use wide::f32x4;

use super::{
    plane::Plane,
    quad::{Quad, QuadList, Quads},
};
use crate::workers::{self, Band};

/// The fewest quads that are worth a thread: a microsecond or two of work.
const MIN_PART: usize = 400;

/// A sum is taken over each of so many blocks, and then over those in order. So its rounding is the same however many
/// threads share them.
const MAX_BLOCKS: usize = 64;

/// The fewest quads in a block.
const MIN_BLOCK: usize = 128;

/// What a sweep adds up.
pub(crate) trait Sum: Copy + Send + Sync {
    fn plus(self, other: Self) -> Self;
}

impl Sum for () {
    fn plus(self, (): Self) {}
}

impl Sum for f32x4 {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
}

impl<A: Sum, B: Sum> Sum for (A, B) {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        (self.0.plus(other.0), self.1.plus(other.1))
    }
}

impl QuadList {
    /// Replaces what the `planes` hold in each quad by what the `kernel` makes of that.
    #[inline(always)]
    pub fn update<const N: usize>(
        &self,
        planes: [&mut Plane; N],
        kernel: impl Fn(Quad, [f32x4; N]) -> [f32x4; N] + Sync,
    ) {
        self.update_and_sum(planes, (), |quad, values, ()| kernel(quad, values));
    }

    /// The same, for planes whose old values are of no use.
    #[inline(always)]
    pub fn write<const N: usize>(&self, planes: [&mut Plane; N], kernel: impl Fn(Quad) -> [f32x4; N] + Sync) {
        self.update(planes, |quad, _| kernel(quad));
    }

    /// The `kernel` also adds to a sum, which starts from `zero`.
    #[inline(always)]
    pub fn update_and_sum<const N: usize, S: Sum>(
        &self,
        planes: [&mut Plane; N],
        zero: S,
        kernel: impl Fn(Quad, [f32x4; N], &mut S) -> [f32x4; N] + Sync,
    ) -> S {
        self.sweep(planes.map(Plane::quads_mut), zero, |quad, values, sum| {
            kernel(quad, values.map(f32x4::new), sum).map(f32x4::to_array)
        })
    }

    /// The same on up to four `arrays` that have an item for each quad of the grid.
    #[inline(always)]
    pub fn sweep<const N: usize, T: Copy + Send, S: Sum>(
        &self,
        arrays: [&mut [T]; N],
        zero: S,
        kernel: impl Fn(Quad, [T; N], &mut S) -> [T; N] + Sync,
    ) -> S {
        let block = self.len().div_ceil(MAX_BLOCKS).max(MIN_BLOCK);
        let (mut bands, parts) = (arrays.map(Band::new), self.part_count());
        if parts == 1 {
            let blocks = self.iter().runs(if size_of::<S>() == 0 { usize::MAX } else { block });
            return blocks.fold(zero, |sum, quads| sum.plus(sweep_band(quads, &mut bands, zero, &kernel)));
        }
        let (blocks, mut sums) = (self.len().div_ceil(block), [zero; MAX_BLOCKS]);
        let (mut quads, mut unshared) = (self.iter(), Band::new(&mut sums[..]));
        let parts = (1..=parts).map(|part| {
            let sums = unshared.take_until(blocks * part / parts).items;
            let own = quads.split_off(sums.len() * block);
            let end = own.end_index();
            (own, bands.each_mut().map(|band| band.take_until(end)), sums)
        });
        workers::run(parts, |(quads, mut bands, sums)| {
            quads.runs(block).zip(sums).for_each(|(quads, sum)| *sum = sweep_band(quads, &mut bands, zero, &kernel));
        });
        sums.into_iter().take(blocks).fold(zero, S::plus)
    }

    /// Becomes those of `other` that are `wanted`.
    #[inline(always)]
    pub fn select_from(&mut self, other: &Self, wanted: impl Fn(Quad) -> bool + Sync) {
        self.copy_from(other);
        self.retain_in_parts(other.part_count(), wanted);
    }

    fn part_count(&self) -> usize {
        if self.is_ordered() { workers::part_count(self.len(), MIN_PART) } else { 1 }
    }

    /// A run for each thread. The quads of one `group` stay together. In a list that is in order, the groups must be too.
    pub fn parts(&self, group: impl Fn(Quad) -> usize) -> impl Iterator<Item = Quads<'_>> {
        let mut quads = self.iter();
        (1..=self.part_count()).rev().map(move |parts_left| {
            if parts_left == 1 {
                return quads.split_off(usize::MAX);
            }
            let last = quads.clone().split_off(quads.len().div_ceil(parts_left)).last_quad().map(&group);
            quads.split_off_while(|quad| Some(group(quad)) <= last)
        })
    }
}

#[inline(always)]
fn sweep_band<const N: usize, T: Copy, S: Sum>(
    quads: Quads,
    bands: &mut [Band<T>; N],
    zero: S,
    kernel: &impl Fn(Quad, [T; N], &mut S) -> [T; N],
) -> S {
    const { assert!(N <= 4) };
    let (first, mut arrays) = (bands.first().map_or(0, |band| band.first), bands.iter_mut());
    let [a, b, c, d] = [(); 4].map(|()| arrays.next().map_or(&mut [][..], |band| &mut *band.items));
    sweep_slices((quads, first, zero), a, b, c, d, kernel)
}

/// The slices start at the `first` quad. Each is an argument of its own, which tells the compiler that writing to it
/// changes nothing else that the kernel reads. With no check of the index to leave the loop by, it can then keep the
/// addresses of those planes in registers.
#[inline(never)]
fn sweep_slices<const N: usize, T: Copy, S: Sum>(
    (quads, first, mut sum): (Quads, usize, S),
    a: &mut [T],
    b: &mut [T],
    c: &mut [T],
    d: &mut [T],
    kernel: &impl Fn(Quad, [T; N], &mut S) -> [T; N],
) -> S {
    const { assert!(size_of::<T>().is_multiple_of(4)) };
    let (indices, shortest) = (quads.indices(), [a.len(), b.len(), c.len(), d.len()].into_iter().take(N).min());
    let holds_quads = |length: usize| first <= indices.start && indices.end - first <= length;
    assert!(shortest.is_none_or(holds_quads), "a band must hold its quads");
    let (a, b, c, d) = (a.as_mut_ptr(), b.as_mut_ptr(), c.as_mut_ptr(), d.as_mut_ptr());
    for quad in quads {
        // They are not put in an array, through which the compiler would lose track of them.
        let item = |which: usize| {
            let start = match which {
                0 => a,
                1 => b,
                2 => c,
                _ => d,
            };
            start.wrapping_sub(first).wrapping_byte_add(quad.cell() * (size_of::<T>() / 4))
        };
        // SAFETY: a quad of a list starts at four times its index, so this is the item at that index less `first`. The
        // index is within `indices`, which each of the first N slices has been seen to hold.
        let new = kernel(quad, std::array::from_fn(|which| unsafe { item(which).read() }), &mut sum);
        // SAFETY: as above.
        let write = |which: usize| new.get(which).into_iter().for_each(|&new| unsafe { item(which).write(new) });
        write(0);
        write(1);
        write(2);
        write(3);
    }
    sum
}

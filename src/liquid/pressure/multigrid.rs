//! The pressure matrix, and one multigrid V-cycle that nearly inverts it (McAdams, Sifakis and Teran, 2010).
//!
//! The matrix is a weighted five-point Laplacian. Each face between two liquid cells has an off-diagonal entry, and
//! each face to the air adds to a Dirichlet term. The diagonal is the sum of both. A coarse cell merges 2×2 cells and
//! sums their outward terms, which is the Galerkin operator. So thin walls and odd shapes stay right on every level.

use wide::f32x4;

use crate::{
    lanes::{hoisted, horizontal_sum},
    liquid::grid::{
        layout::Layout,
        plane::{Plane, sum_of_faces},
        quad::{Quad, QuadList, Quads},
        sweep::Sum,
    },
    workers::{self, Band},
};

/// The weights of the two Jacobi sweeps that smooth the error on each side of a coarse correction. They are one over
/// the Chebyshev roots for the upper three quarters of the spectrum, which the coarse level cannot see.
pub(crate) const GENTLE_JACOBI_WEIGHT: f32 = 0.56;
pub(crate) const STRONG_JACOBI_WEIGHT: f32 = 1.39;

/// A correction that is constant over 2×2 cells comes out about half as large as it should. At 2 or more, the cycle
/// would no longer be positive definite.
pub(crate) const OVERCORRECTION: f32 = 1.8;

/// A matrix that is zero outside its `quads`, so that stale values in the planes that it multiplies have no effect.
pub(crate) struct Matrix {
    /// The quads that hold any unknown, in order.
    pub quads: QuadList,
    /// For the face before each cell, without the minus sign.
    pub off_diagonal: [Plane; 2],
    /// The part of the diagonal that ties a cell to a known pressure.
    pub dirichlet: Plane,
    diagonal: Plane,
    /// 0 where there is no unknown.
    inverse_diagonal: Plane,
}

impl Matrix {
    /// A x.
    #[inline(always)]
    pub fn apply(&self, x: &Plane, quad: Quad) -> f32x4 {
        self.diagonal.at(quad) * x.at(quad) - x.weighted_neighbour_sum(&self.off_diagonal, quad)
    }

    /// Leaves no unknowns.
    pub fn clear(&mut self) {
        let [across, up] = &mut self.off_diagonal;
        self.quads.write([across, up, &mut self.dirichlet], |_| [f32x4::ZERO; 3]);
        self.quads.clear();
    }

    fn find_diagonal(&mut self) {
        let Self { quads, off_diagonal, dirichlet, diagonal, inverse_diagonal } = self;
        quads.write([diagonal, inverse_diagonal], |quad| {
            let diagonal = dirichlet.at(quad) + sum_of_faces(off_diagonal, quad);
            [diagonal, diagonal.simd_gt(f32x4::ZERO) & (f32x4::ONE / diagonal)]
        });
    }
}

/// The first of the two cells that cover a quad on the coarser level. That is even, so its lowest bit is free to say
/// whether the quad is in the upper of their two rows.
#[derive(Clone, Copy, Default)]
struct Parent(u32);

impl Parent {
    /// Its place among the pairs of cells.
    #[inline(always)]
    fn pair(self) -> usize {
        self.0 as usize / 2
    }

    #[inline(always)]
    fn is_upper(self) -> bool {
        self.0 % 2 == 1
    }
}

/// The system A x = b on one grid.
pub(crate) struct Level {
    layout: Layout,
    pub matrix: Matrix,
    /// For each quad of the grid that is in the matrix.
    parents: Vec<Parent>,
    pub rhs: Plane,
    pub solution: Plane,
    pub scratch: Plane,
}

impl Level {
    fn new(layout: Layout) -> Self {
        let [dirichlet, diagonal, inverse_diagonal, rhs, solution, scratch] = [(); 6].map(|()| Plane::new(layout));
        let (quads, off_diagonal) = (QuadList::new(layout), Plane::pair(layout));
        let matrix = Matrix { quads, off_diagonal, dirichlet, diagonal, inverse_diagonal };
        Self { layout, matrix, parents: vec![Parent::default(); layout.cells() / 4], rhs, solution, scratch }
    }

    /// The least column and row of its quads.
    fn corner(&self) -> [usize; 2] {
        let (stride, quads) = (self.layout.stride, &self.matrix.quads);
        let (mut left, mut row_end) = (stride, 0);
        for cell in quads.iter().map(Quad::cell) {
            if cell >= row_end {
                (left, row_end) = (left.min(cell % stride), (cell / stride + 1) * stride);
            }
        }
        [left, quads.span().start / stride]
    }

    /// Pairs the cells from a `corner` on, and lists the `coarse` level's quads.
    fn find_parents(&mut self, [left, bottom]: [usize; 2], coarse: &mut Self) {
        let (stride, coarse_quads) = (self.layout.stride, &mut coarse.matrix.quads);
        let (mut row, mut row_start, mut pair_start, mut place) = (0, bottom * stride, 0, 0);
        for quad in &self.matrix.quads {
            while quad.cell() >= row_start + stride {
                (row, row_start) = (row + 1, row_start + stride);
                pair_start = if row % 2 == 0 { coarse_quads.len() } else { pair_start };
                place = pair_start;
            }
            let parent = row / 2 * coarse.layout.stride + (quad.cell() - row_start - left) / 2;
            self.parents[quad.index()] = Parent((parent + row % 2) as u32);
            coarse_quads.insert_in_order(parent, &mut place);
        }
    }

    /// Sets each cell of a plane of the `coarse` quads to the sum of a `value` over the four that it covers, or the lower
    /// two.
    #[inline(always)]
    fn sum_into<const WITH_UPPER: bool>(
        &self,
        plane: &mut Plane,
        coarse: &QuadList,
        stride: usize,
        value: impl Fn(Quad) -> f32x4 + Sync,
    ) {
        let coarse_row = |quad: Quad| 2 * self.parents[quad.index()].pair() / stride;
        let (mut pairs, mut coarse) = (Band::new(plane.cells_mut().as_chunks_mut().0), coarse.iter());
        let parts = self.matrix.quads.parts(coarse_row).map(|quads| {
            let end = quads.last_quad().map_or(0, |last| (coarse_row(last) + 1) * stride);
            (quads, coarse.split_off_while(|quad| quad.cell() < end), pairs.take_until(end / 2))
        });
        workers::run(parts, |(quads, coarse, Band { first, items })| {
            coarse.for_each(|quad| items[2 * quad.index() - first..][..2].fill([0.0; 2]));
            add_pairs::<WITH_UPPER>(quads, &self.parents, first, items, &value);
        });
    }

    fn coarsen_into(&mut self, corner: [usize; 2], coarse: &mut Self) {
        coarse.matrix.clear();
        self.find_parents(corner, coarse);
        let (Matrix { quads, off_diagonal: [across, up], dirichlet, .. }, stride) =
            (&mut coarse.matrix, coarse.layout.stride);
        let Matrix { off_diagonal, dirichlet: own_dirichlet, .. } = &self.matrix;
        // The faces inside a coarse cell drop out: those of odd columns, and of odd rows.
        self.sum_into::<true>(across, quads, stride, |quad| {
            off_diagonal[0].at(quad) * f32x4::new([1.0, 0.0, 1.0, 0.0])
        });
        self.sum_into::<false>(up, quads, stride, |quad| off_diagonal[1].at(quad));
        self.sum_into::<true>(dirichlet, quads, stride, |quad| own_dirichlet.at(quad));
    }

    /// The smoother: one weighted Jacobi sweep over `solution`. It also has a `sum` taken, which is given each quad's
    /// right-hand side and new solution.
    #[inline(always)]
    fn smooth_and_sum<S: Sum>(&mut self, weight: f32, zero: S, add: impl Fn(&mut S, f32x4, f32x4) + Sync) -> S {
        let Self { matrix, rhs, solution, scratch, .. } = self;
        let [kept, weight] = hoisted([1.0 - weight, weight].map(f32x4::splat));
        let sum = matrix.quads.update_and_sum([&mut *scratch], zero, |quad, _, sum| {
            let neighbours = solution.weighted_neighbour_sum(&matrix.off_diagonal, quad);
            let balanced = (rhs.at(quad) + neighbours) * matrix.inverse_diagonal.at(quad);
            let smoothed = solution.at(quad) * kept + balanced * weight;
            add(sum, rhs.at(quad), smoothed);
            [smoothed]
        });
        std::mem::swap(solution, scratch);
        sum
    }

    fn smooth(&mut self, weight: f32) {
        self.smooth_and_sum(weight, (), |(), _, _| {});
    }

    fn smooth_from_zero(&mut self, weight: f32) {
        let (Self { matrix, rhs, solution, .. }, [weight]) = (self, hoisted([f32x4::splat(weight)]));
        matrix.quads.write([solution], |quad| [rhs.at(quad) * matrix.inverse_diagonal.at(quad) * weight]);
    }

    /// Restriction: the residual becomes the coarse level's right-hand side.
    fn restrict_into(&self, coarse: &mut Self) {
        let residual = |quad: Quad| self.rhs.at(quad) - self.matrix.apply(&self.solution, quad);
        self.sum_into::<true>(&mut coarse.rhs, &coarse.matrix.quads, coarse.layout.stride, residual);
    }

    /// Prolongation: the coarse level's solution is added to this one's.
    fn prolong_from(&mut self, coarse: &Self) {
        let (Self { matrix, parents, solution, .. }, [gain]) = (self, hoisted([f32x4::splat(OVERCORRECTION)]));
        let pairs: &[[f32; 2]] = coarse.solution.cells().as_chunks().0;
        let (parents, inverse_diagonal) = (&parents[..], &matrix.inverse_diagonal);
        matrix.quads.update([solution], move |quad, [own]| {
            let is_unknown = inverse_diagonal.at(quad).simd_gt(f32x4::ZERO);
            let [a, b] = pairs[parents[quad.index()].pair()];
            [own + (is_unknown & (f32x4::new([a, a, b, b]) * gain))]
        });
    }
}

#[inline(never)] // Alone, its loop keeps all that it needs in registers.
fn add_pairs<const WITH_UPPER: bool>(
    quads: Quads,
    parents: &[Parent],
    first: usize,
    pairs: &mut [[f32; 2]],
    value: &impl Fn(Quad) -> f32x4,
) {
    for quad in quads {
        let ([a, b, c, d], parent) = (value(quad).to_array(), parents[quad.index()]);
        if WITH_UPPER || !parent.is_upper() {
            let pair = &mut pairs[parent.pair().wrapping_sub(first)];
            let sums = f32x4::new([pair[0], pair[1], 0.0, 0.0]) + (f32x4::new([a, c, a, c]) + f32x4::new([b, d, b, d]));
            pair.copy_from_slice(&sums.as_array()[..2]);
        }
    }
}

pub(crate) struct Multigrid {
    pub fine: Level,
    /// Enough to bring the whole grid down to a single quad.
    coarse: Vec<Level>,
    /// How many of those it takes for the present unknowns.
    depth: usize,
}

impl Multigrid {
    pub fn new(layout: Layout) -> Self {
        let layouts = std::iter::successors(Some(layout), |layout| (layout.cells() > 4).then(|| layout.coarser()));
        Self { fine: Level::new(layout), coarse: layouts.skip(1).map(Level::new).collect(), depth: 0 }
    }

    /// Builds everything else from the fine matrix's `quads`, `off_diagonal` and `dirichlet`. Cells are paired from the
    /// corner of the unknowns, so the levels are the same wherever those lie in a window.
    pub fn build_hierarchy(&mut self) {
        let (mut corner, mut level) = (self.fine.corner(), &mut self.fine);
        level.matrix.find_diagonal();
        self.depth = 0;
        for coarse in &mut self.coarse {
            if level.matrix.quads.len() <= 1 {
                break;
            }
            self.depth += 1;
            level.coarsen_into(std::mem::take(&mut corner), coarse);
            coarse.matrix.find_diagonal();
            level = coarse;
        }
    }

    /// Estimates the fine level's `solution` from its `rhs`, and returns their dot product. The way up mirrors the way
    /// down, so the estimate is symmetric, as conjugate gradients need.
    pub fn v_cycle(&mut self) -> f32 {
        all_but_last_sweep(&mut self.fine, &mut self.coarse[..self.depth]);
        horizontal_sum(self.fine.smooth_and_sum(GENTLE_JACOBI_WEIGHT, f32x4::ZERO, |sum, rhs, new| *sum += rhs * new))
    }
}

fn all_but_last_sweep(level: &mut Level, coarser: &mut [Level]) {
    level.smooth_from_zero(GENTLE_JACOBI_WEIGHT);
    level.smooth(STRONG_JACOBI_WEIGHT);
    if let Some((coarse, rest)) = coarser.split_first_mut() {
        level.restrict_into(coarse);
        all_but_last_sweep(coarse, rest);
        coarse.smooth(GENTLE_JACOBI_WEIGHT);
        level.prolong_from(coarse);
    }
    level.smooth(STRONG_JACOBI_WEIGHT);
}

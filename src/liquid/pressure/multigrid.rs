//! The pressure matrix, and one multigrid V-cycle that nearly inverts it (McAdams, Sifakis and Teran, 2010).
//!
//! The matrix is a weighted five-point Laplacian. Each face between two liquid cells has an off-diagonal entry, and
//! each face to the air adds to a Dirichlet term. The diagonal is the sum of both. A coarse cell merges 2×2 cells and
//! sums their outward terms, which is the Galerkin operator. So thin walls and odd shapes stay right on every level.

use wide::f32x4;

use crate::{
    lanes::hoisted,
    liquid::grid::{
        layout::Layout,
        plane::{Plane, sum_of_faces},
        quad::{Quad, QuadList},
    },
};

/// The weights of the two Jacobi sweeps that smooth the error on each side of a coarse correction. They are one over
/// the Chebyshev roots for the upper three quarters of the spectrum, which the coarse level cannot see.
const GENTLE_JACOBI_WEIGHT: f32 = 0.56;
const STRONG_JACOBI_WEIGHT: f32 = 1.39;

/// A correction that is constant over 2×2 cells comes out about half as large as it should. At 2 or more, the cycle
/// would no longer be positive definite.
const OVERCORRECTION: f32 = 1.8;

/// The system A x = b on one grid. The matrix is zero outside `quads`, so stale values in the other planes have no
/// effect.
pub(crate) struct Level {
    layout: Layout,
    is_finest: bool,
    /// The quads that hold any unknown.
    pub quads: QuadList,
    /// For each of `quads`, the first of the two cells that cover it on the coarser level.
    parents: Vec<usize>,
    /// For each quad of a coarse level, whether it is in `quads`.
    is_listed: Vec<bool>,
    /// For the face before each cell, without the minus sign.
    pub off_diagonal: [Plane; 2],
    /// The part of the diagonal that ties a cell to a known pressure.
    pub dirichlet: Plane,
    diagonal: Plane,
    /// 0 where there is no unknown.
    inverse_diagonal: Plane,
    pub rhs: Plane,
    pub solution: Plane,
    pub scratch: Plane,
}

impl Level {
    fn new(layout: Layout) -> Self {
        let plane = || Plane::new(layout);
        Self {
            layout,
            is_finest: false,
            quads: QuadList::new(layout),
            parents: Vec::new(),
            is_listed: vec![false; layout.cells() / 4],
            off_diagonal: Plane::pair(layout),
            dirichlet: plane(),
            diagonal: plane(),
            inverse_diagonal: plane(),
            rhs: plane(),
            solution: plane(),
            scratch: plane(),
        }
    }

    /// A x.
    #[inline(always)]
    pub fn apply(&self, x: &Plane, quad: Quad) -> f32x4 {
        self.diagonal.at(quad) * x.at(quad) - x.weighted_neighbour_sum(&self.off_diagonal, quad)
    }

    /// Leaves no unknowns.
    pub fn clear(&mut self) {
        for plane in self.off_diagonal.iter_mut().chain([&mut self.dirichlet]) {
            plane.clear(&self.quads);
        }
        self.quads.iter().for_each(|quad| self.is_listed[quad.index()] = false);
        self.quads.clear();
    }

    fn find_diagonal(&mut self) {
        for quad in &self.quads {
            let diagonal = self.dirichlet.at(quad) + sum_of_faces(&self.off_diagonal, quad);
            self.diagonal.set(quad, diagonal);
            self.inverse_diagonal.set(quad, diagonal.simd_gt(f32x4::ZERO) & (f32x4::ONE / diagonal));
        }
    }

    fn coarsen_into(&mut self, coarse: &mut Self) {
        coarse.clear();
        self.parents.clear();
        // Cells are paired from the corner of the unknowns, so the levels are the same wherever those lie in a window.
        let corner = |axis: usize| self.quads.iter().map(|quad| quad.coordinates()[axis]).min().unwrap_or(0);
        let [left, bottom] = if self.is_finest { [0, 1].map(corner) } else { [0, 0] };
        for quad in &self.quads {
            let [column, row] = quad.coordinates();
            let (column, row) = (column - left, row - bottom);
            let parent = row / 2 * coarse.layout.stride + column / 2;
            self.parents.push(parent);
            if !std::mem::replace(&mut coarse.is_listed[parent / 4], true) {
                coarse.quads.push(parent / 4 * 4);
            }
            // The faces inside a coarse cell drop out: those of odd columns, and of odd rows.
            coarse.off_diagonal[0].add_pairs(parent, self.off_diagonal[0].at(quad) * f32x4::new([1.0, 0.0, 1.0, 0.0]));
            if row % 2 == 0 {
                coarse.off_diagonal[1].add_pairs(parent, self.off_diagonal[1].at(quad));
            }
            coarse.dirichlet.add_pairs(parent, self.dirichlet.at(quad));
        }
    }

    /// The smoother: one weighted Jacobi sweep over `solution`.
    fn smooth(&mut self, weight: f32) {
        let [kept, weight] = hoisted([1.0 - weight, weight].map(f32x4::splat));
        for quad in &self.quads {
            let neighbours = self.solution.weighted_neighbour_sum(&self.off_diagonal, quad);
            let balanced = (self.rhs.at(quad) + neighbours) * self.inverse_diagonal.at(quad);
            self.scratch.set(quad, self.solution.at(quad) * kept + balanced * weight);
        }
        std::mem::swap(&mut self.solution, &mut self.scratch);
    }

    fn smooth_from_zero(&mut self, weight: f32) {
        for quad in &self.quads {
            self.solution.set(quad, self.rhs.at(quad) * self.inverse_diagonal.at(quad) * weight);
        }
    }

    /// Restriction: the residual becomes the coarse level's right-hand side.
    fn restrict_into(&self, coarse: &mut Self) {
        coarse.rhs.clear(&coarse.quads);
        for (quad, &parent) in self.quads.iter().zip(&self.parents) {
            coarse.rhs.add_pairs(parent, self.rhs.at(quad) - self.apply(&self.solution, quad));
        }
    }

    /// Prolongation: the coarse level's solution is added to this one's.
    fn prolong_from(&mut self, coarse: &Self) {
        for (quad, &parent) in self.quads.iter().zip(&self.parents) {
            let [a, b, ..] = coarse.solution.at(coarse.solution.quad(parent)).to_array();
            let is_unknown = self.inverse_diagonal.at(quad).simd_gt(f32x4::ZERO);
            let correction = is_unknown & (f32x4::new([a, a, b, b]) * OVERCORRECTION);
            self.solution.set(quad, self.solution.at(quad) + correction);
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
        Self {
            fine: Level { is_finest: true, ..Level::new(layout) },
            coarse: layouts.skip(1).map(Level::new).collect(),
            depth: 0,
        }
    }

    /// Builds everything else from the fine level's `quads`, `off_diagonal` and `dirichlet`.
    pub fn build_hierarchy(&mut self) {
        let mut level = &mut self.fine;
        level.find_diagonal();
        self.depth = 0;
        for coarse in &mut self.coarse {
            if level.quads.len() <= 1 {
                break;
            }
            self.depth += 1;
            level.coarsen_into(coarse);
            coarse.find_diagonal();
            level = coarse;
        }
    }

    /// Estimates the fine level's `solution` from its `rhs`. The way up mirrors the way down, so the estimate is
    /// symmetric, as conjugate gradients need.
    pub fn v_cycle(&mut self) {
        v_cycle(&mut self.fine, &mut self.coarse[..self.depth]);
    }
}

fn v_cycle(level: &mut Level, coarser: &mut [Level]) {
    level.smooth_from_zero(GENTLE_JACOBI_WEIGHT);
    level.smooth(STRONG_JACOBI_WEIGHT);
    if let Some((coarse, rest)) = coarser.split_first_mut() {
        level.restrict_into(coarse);
        v_cycle(coarse, rest);
        level.prolong_from(coarse);
    }
    level.smooth(STRONG_JACOBI_WEIGHT);
    level.smooth(GENTLE_JACOBI_WEIGHT);
}

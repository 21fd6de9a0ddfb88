//! The pressure matrix, and one multigrid V-cycle that nearly inverts it (McAdams et al., 2010).
//!
//! The matrix is a network of conductances: `links` between neighbouring liquid cells, and a `leak`
//! from each cell to the air. A coarse cell merges 2×2 cells and sums their outward conductances,
//! which is the Galerkin operator. So thin walls and odd shapes stay right on every level.

use wide::f32x4;

use super::plane::{Layout, Plane, over_faces};

/// The weights of two Jacobi sweeps, whose product damps the upper three quarters of the spectrum.
const SWEEPS: [f32; 2] = [0.56, 1.39];

/// A correction that is constant over 2×2 cells comes out about half as large as it should.
const OVERCORRECTION: f32 = 1.8;

/// `links` and `leak` are zero outside `quads`, so stale values in the other planes have no effect.
pub(super) struct Level {
    layout: Layout,
    /// The quads that hold any unknown.
    pub quads: Vec<usize>,
    /// For each of `quads`, the first of the two cells above it on the coarser level.
    parents: Vec<usize>,
    listed: Vec<bool>,
    pub links: [Plane; 2],
    pub leak: Plane,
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
            quads: Vec::new(),
            parents: Vec::new(),
            listed: vec![false; layout.cells() / 4],
            links: Plane::pair(layout),
            leak: plane(),
            diagonal: plane(),
            inverse_diagonal: plane(),
            rhs: plane(),
            solution: plane(),
            scratch: plane(),
        }
    }

    /// The matrix times `x`.
    #[inline(always)]
    pub fn apply(&self, x: &Plane, quad: usize) -> f32x4 {
        self.diagonal.at(quad) * x.at(quad) - x.around_through(&self.links, quad)
    }

    pub fn clear(&mut self) {
        for plane in self.links.iter_mut().chain([&mut self.leak]) {
            plane.clear(&self.quads);
        }
        for quad in self.quads.drain(..) {
            self.listed[quad / 4] = false;
        }
    }

    fn find_diagonal(&mut self) {
        for &quad in &self.quads {
            let diagonal = self.leak.at(quad) + over_faces(&self.links, quad);
            self.diagonal.set(quad, diagonal);
            self.inverse_diagonal.set(quad, diagonal.simd_gt(f32x4::ZERO) & (f32x4::ONE / diagonal));
        }
    }

    fn coarsen_into(&mut self, coarse: &mut Self) {
        coarse.clear();
        self.parents.clear();
        for &quad in &self.quads {
            let (row, column) = (quad / self.layout.stride, quad % self.layout.stride);
            let parent = row / 2 * coarse.layout.stride + column / 2;
            self.parents.push(parent);
            if !std::mem::replace(&mut coarse.listed[parent / 4], true) {
                coarse.quads.push(parent / 4 * 4);
            }
            // Links inside a coarse cell drop out: those of odd columns, and of odd rows.
            coarse.links[0].add_pairs(parent, self.links[0].at(quad) * f32x4::new([1.0, 0.0, 1.0, 0.0]));
            if row % 2 == 0 {
                coarse.links[1].add_pairs(parent, self.links[1].at(quad));
            }
            coarse.leak.add_pairs(parent, self.leak.at(quad));
        }
    }

    /// One Jacobi sweep over `solution`.
    fn relax(&mut self, weight: f32) {
        for &quad in &self.quads {
            let balanced =
                (self.rhs.at(quad) + self.solution.around_through(&self.links, quad)) * self.inverse_diagonal.at(quad);
            self.scratch.set(quad, self.solution.at(quad) * (1.0 - weight) + balanced * weight);
        }
        std::mem::swap(&mut self.solution, &mut self.scratch);
    }

    fn relax_from_zero(&mut self, weight: f32) {
        for &quad in &self.quads {
            self.solution.set(quad, self.rhs.at(quad) * self.inverse_diagonal.at(quad) * weight);
        }
    }

    fn restrict_into(&self, coarse: &mut Self) {
        coarse.rhs.clear(&coarse.quads);
        for (&quad, &parent) in self.quads.iter().zip(&self.parents) {
            coarse.rhs.add_pairs(parent, self.rhs.at(quad) - self.apply(&self.solution, quad));
        }
    }

    fn correct_from(&mut self, coarse: &Self) {
        for (&quad, &parent) in self.quads.iter().zip(&self.parents) {
            let [a, b, ..] = coarse.solution.at(parent).to_array();
            let unknown = self.inverse_diagonal.at(quad).simd_gt(f32x4::ZERO);
            self.solution.set(quad, self.solution.at(quad) + (unknown & (f32x4::new([a, a, b, b]) * OVERCORRECTION)));
        }
    }
}

pub(super) struct Multigrid {
    pub fine: Level,
    /// Down to a single quad.
    coarse: Vec<Level>,
}

impl Multigrid {
    pub fn new(layout: Layout) -> Self {
        let layouts = std::iter::successors(Some(layout), |layout| (layout.cells() > 4).then(|| layout.coarser()));
        Self { fine: Level::new(layout), coarse: layouts.skip(1).map(Level::new).collect() }
    }

    /// Builds everything else from the fine level's `quads`, `links` and `leak`.
    pub fn prepare(&mut self) {
        let mut level = &mut self.fine;
        level.find_diagonal();
        for coarse in &mut self.coarse {
            level.coarsen_into(coarse);
            coarse.find_diagonal();
            level = coarse;
        }
    }

    /// Estimates the fine level's `solution` from its `rhs`. The way up mirrors the way down, so the
    /// estimate is symmetric, as conjugate gradients need.
    pub fn cycle(&mut self) {
        descend(&mut self.fine, &mut self.coarse);
    }
}

fn descend(level: &mut Level, coarser: &mut [Level]) {
    level.relax_from_zero(SWEEPS[0]);
    level.relax(SWEEPS[1]);
    if let Some((coarse, rest)) = coarser.split_first_mut() {
        level.restrict_into(coarse);
        descend(coarse, rest);
        level.correct_from(coarse);
    }
    level.relax(SWEEPS[1]);
    level.relax(SWEEPS[0]);
}

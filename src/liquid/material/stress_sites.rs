//! Where the solve for stress has work to do, and how many iterations that takes.

use glam::Vec2;

use crate::liquid::grid::{
    layout::Layout,
    quad::{QuadList, QuadSet},
};

/// The iterations that a thin liquid gets. Its momentum diffuses less than a cell in a substep.
pub(super) const MIN_ITERATIONS: usize = 2;

/// Those that sand gets, and past which a liquid leans on its warm start. Each makes a rigid material about 0.3 cells a
/// substep stiffer, as a speed of sound, and costs as much again.
const USUAL_ITERATIONS: f32 = 24.0;

/// The iterations for each unit of √stiffness that converge within one substep. It is how Chebyshev's method scales.
const ITERATIONS_PER_ROOT: f32 = 3.0;

/// The same that halve the error, which the warm start then finishes. With fewer, that error rings as a jelly would.
const HALVING_ITERATIONS_PER_ROOT: f32 = 1.0;

/// However stiff a liquid is, its slowest mode is a bend of its whole length. This many for each cell of that halve it.
const ITERATIONS_PER_CELL: f32 = 4.0;

/// It bounds the time of a substep, at about twenty times honey's.
const MAX_ITERATIONS: usize = 512;

/// The quads with any stress, by how much work they need, and those whose faces they push.
pub(super) struct Sites {
    pub plastic: QuadList,
    pub viscous: QuadList,
    pub thin: QuadList,
    /// The first two together.
    pub stiff: QuadSet,
    pub with_pressure: QuadList,
    pub stiff_faces: QuadList,
    pub thin_faces: QuadList,
}

impl Sites {
    pub fn new(layout: Layout) -> Self {
        let [plastic, viscous, thin, with_pressure, stiff_faces, thin_faces] = [(); 6].map(|()| QuadList::new(layout));
        Self { plastic, viscous, thin, stiff: QuadSet::new(layout), with_pressure, stiff_faces, thin_faces }
    }

    /// How many a solve takes, given the largest stiffness.
    pub fn iterations(&self, stiffness: f32) -> usize {
        let converging = if self.plastic.is_empty() { ITERATIONS_PER_ROOT * stiffness.sqrt() } else { f32::INFINITY };
        let halving = (HALVING_ITERATIONS_PER_ROOT * stiffness.sqrt()).min(ITERATIONS_PER_CELL * self.viscous_length());
        (converging.min(USUAL_ITERATIONS).max(halving).ceil() as usize).clamp(MIN_ITERATIONS, MAX_ITERATIONS)
    }

    /// In cells: the longer side of the box around the viscous quads.
    fn viscous_length(&self) -> f32 {
        let corners = self.viscous.iter().map(|quad| Vec2::from(quad.coordinates().map(|index| index as f32)));
        let (low, high) = corners.fold((Vec2::MAX, Vec2::ZERO), |(low, high), at| (low.min(at), high.max(at)));
        (high + Vec2::new(4.0, 1.0) - low).max_element().max(0.0)
    }
}

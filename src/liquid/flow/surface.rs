//! Which cells are liquid, and where between the cells its surface lies.

use wide::f32x4;

use super::{
    immersion::Immersion,
    plane::{Layout, Plane, over_faces},
    scatter::Grid,
    walls::Walls,
};
use crate::lanes::unit;

/// The fullness at the surface.
pub(super) const HALF_FULL: f32 = 0.5;

/// The surface counts as at least this far, in cells, from the centre of a liquid cell.
const NEAREST_SURFACE: f32 = 0.05;

/// A cell is also as full as twice the amount by which its neighbourhood is wetter than this. Stretched
/// liquid has gaps between its particles, and taking those for air would let the pool collapse into them.
const PINHOLE: f32 = 0.35;

/// A crevice between two solids has too little room to tell whether it is wet. Below about this much,
/// it goes by how full its neighbours were.
const CREVICE: f32 = 0.02;

/// Every plane but `released` is zero outside the grid's active quads.
pub(super) struct Surface {
    /// The density, with the part of each kernel that lies in a wall as wet as the cells around.
    pub fullness: Plane,
    /// 1 in a wet cell that has let go of its wall. Its pressure is that of the air.
    pub released: Plane,
    /// 1 in a cell whose pressure is solved for.
    pub liquid: Plane,
    /// The quads with any such cell.
    pub wet: Vec<usize>,
    /// For each open face of a liquid cell, 1 over the distance in cells across which its pressure
    /// difference acts: to the next centre, or only to the surface (the ghost fluid method). It is also
    /// divided by the heft there, so it is how readily the face gives way to a pressure.
    pub reach: [Plane; 2],
}

impl Surface {
    pub fn new(layout: Layout) -> Self {
        let plane = || Plane::new(layout);
        Self { fullness: plane(), released: plane(), liquid: plane(), wet: Vec::new(), reach: Plane::pair(layout) }
    }

    pub fn locate(&mut self, grid: &Grid, walls: &Walls, immersion: Option<&Immersion>) {
        for plane in [&mut self.fullness, &mut self.liquid].into_iter().chain(&mut self.reach) {
            plane.clear(&grid.retired);
        }
        for &quad in &grid.active {
            let (density, share) = (grid.density.at(quad), walls.share.at(quad));
            let nearby = |plane: &Plane| plane.at(quad) + plane.around_through(&walls.open, quad);
            let openness = over_faces(&walls.open, quad);
            let hearsay = self.fullness.around_through(&walls.open, quad) / openness.fast_max(f32x4::splat(1e-3));
            let wetness = (nearby(&grid.density) + hearsay * CREVICE) / (nearby(&walls.share) + CREVICE);
            let is_open = openness.simd_gt(f32x4::ZERO);
            let own = density + (f32x4::ONE - share) * wetness;
            self.fullness.set(quad, is_open & own.fast_max(((wetness - PINHOLE) * 2.0).fast_min(f32x4::ONE)));
        }
        if let Some(immersion) = immersion {
            immersion.soak_gaps(grid, &mut self.fullness);
        }
        self.classify(grid, walls);
    }

    /// 1 well under water and 0 beside air, where a low density is the surface and no error. It fades
    /// in, so that a surface that lies level with a row of cells does not switch it on and off.
    #[inline(always)]
    pub fn submersion(&self, walls: &Walls, quad: usize) -> f32x4 {
        let mut emptiest = f32x4::ONE;
        for (axis, open) in walls.open.iter().enumerate() {
            let before = (open.at(quad), self.fullness.before(axis, quad) * self.liquid.before(axis, quad));
            let after = (open.after(axis, quad), self.fullness.after(axis, quad) * self.liquid.after(axis, quad));
            for (open, fullness) in [before, after] {
                emptiest = emptiest.fast_min(open.simd_gt(f32x4::ZERO).select(fullness, f32x4::ONE));
            }
        }
        unit((emptiest - 0.6) * 5.0)
    }

    /// Works out the rest from `fullness` and `released`.
    pub fn classify(&mut self, grid: &Grid, walls: &Walls) {
        let half = f32x4::splat(HALF_FULL);
        self.wet.clear();
        for &quad in &grid.active {
            let liquid = self.fullness.at(quad).simd_gt(half) & self.released.at(quad).simd_eq(f32x4::ZERO);
            self.liquid.set(quad, liquid & f32x4::ONE);
            if liquid.any() {
                self.wet.push(quad);
            }
            // The cells before these are done already, since the list is in order.
            for axis in 0..2 {
                let (a, b) = (self.fullness.before(axis, quad) - half, self.fullness.at(quad) - half);
                let span = a.abs() + b.abs() + f32x4::splat(1e-9);
                let in_liquid = a.fast_max(f32x4::ZERO) + b.fast_max(f32x4::ZERO);
                let reach = span / in_liquid.fast_max(span * NEAREST_SURFACE);
                let wetted = liquid | self.liquid.before(axis, quad).simd_gt(f32x4::ZERO);
                self.reach[axis].set(quad, reach & wetted & walls.open[axis].at(quad).simd_gt(f32x4::ZERO));
            }
        }
        if let Some(mixture) = &grid.mixture {
            for (axis, reach) in self.reach.iter_mut().enumerate() {
                grid.active.iter().for_each(|&quad| reach.set(quad, reach.at(quad) / mixture.face_heft(axis, quad)));
            }
        }
    }
}

//! Material properties in the grid's units, for one material or for the mixture in each cell.

use wide::f32x4;

use super::{layout::Layout, plane::Plane, quad::Quad, substep::Substep};
use crate::lanes::saturate;

/// Per second. A liquid adheres to walls if its momentum diffuses across a cell this often. At spacings from 4 mm to
/// 10 cm, honey's does and oil's does not.
const ADHESION_RATE: f32 = 12.0;

/// The share of grains in a cell below which they are in suspension, and do not bear on one another.
pub(crate) const SUSPENSION_LIMIT: f32 = 0.4;

/// One over the share that lies between that limit and a cell of grains that is fully jammed, at 0.8.
const JAMMING_SLOPE: f32 = 2.5;

/// With `T = f32` one material in one substep, and with `T = Plane` the mean over each cell's particles.
#[derive(Clone, Copy)]
pub(crate) struct CellMaterial<T> {
    /// Density over that of water.
    pub relative_density: T,
    /// The cube root of μ Δt / (ρ Δx²), with the ρ of water. The root is what mixes linearly (Kendall and Monroe, 1917).
    pub viscosity_root: T,
    /// 1 for a granular material.
    pub grain_fraction: T,
    /// The coefficient of friction of its grains.
    pub friction: T,
    /// The Laplace pressure under a surface whose radius is one cell.
    pub tension: T,
    /// The share of its velocity that it loses while it bears weight.
    pub damping: T,
}

impl<T> CellMaterial<T> {
    pub fn each_mut(&mut self) -> [&mut T; 6] {
        let Self { relative_density, viscosity_root, grain_fraction, friction, tension, damping } = self;
        [relative_density, viscosity_root, grain_fraction, friction, tension, damping]
    }
}

impl CellMaterial<f32> {
    /// Whether it resists a change of shape.
    pub fn has_stress(self) -> bool {
        self.viscosity_root + self.grain_fraction + self.tension > 0.0
    }

    /// Whether the solver can treat it as inviscid water, and do without the planes.
    pub fn is_plain_water(self) -> bool {
        !self.has_stress() && self.relative_density == 1.0
    }
}

impl CellMaterial<Plane> {
    pub fn new(layout: Layout) -> Self {
        let [relative_density, viscosity_root, grain_fraction, friction, tension, damping] =
            [(); 6].map(|()| Plane::new(layout));
        Self { relative_density, viscosity_root, grain_fraction, friction, tension, damping }
    }

    #[inline(always)]
    pub fn viscosity(&self, quad: Quad) -> f32x4 {
        let root = self.viscosity_root.at(quad);
        root * root * root
    }

    pub fn adheres(&self, cell: usize, substep: Substep) -> bool {
        let root = self.viscosity_root[cell];
        root * root * root > ADHESION_RATE * substep.seconds * self.relative_density[cell]
    }

    /// 1 where grains touch one another, and 0 where they are in suspension.
    #[inline(always)]
    pub fn jamming(&self, quad: Quad) -> f32x4 {
        saturate((self.grain_fraction.at(quad) - SUSPENSION_LIMIT) * JAMMING_SLOPE)
    }

    /// Whether the grains of a cell bear on one another, with pores between them that air or a liquid passes through.
    pub fn is_porous(&self, cell: usize) -> bool {
        self.grain_fraction[cell] >= SUSPENSION_LIMIT
    }

    #[inline(always)]
    pub fn are_porous(&self, quad: Quad) -> f32x4 {
        self.grain_fraction.at(quad).simd_ge(f32x4::splat(SUSPENSION_LIMIT))
    }

    /// The relative density on the face before each cell.
    #[inline(always)]
    pub fn face_density(&self, axis: usize, quad: Quad) -> f32x4 {
        (self.relative_density.before(axis, quad) + self.relative_density.at(quad)) * 0.5
    }
}

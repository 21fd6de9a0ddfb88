//! What each cell holds, once there is anything but plain water: the mean of its particles' properties.
//!
//! The commonest material is the background, so only the particles of the others are scattered.

use wide::f32x4;

use super::{
    SPACINGS_PER_CELL, Substep,
    plane::{Layout, Plane},
    tension,
};
use crate::{
    bodies::WATER_DENSITY,
    lanes::unit,
    liquid::{Stock, flowing, particles::Motion},
};

/// The viscosity, as defined below, past which a material is simply rigid.
const STIFFEST: f64 = 1e6;

/// A liquid clings if its viscosity reaches across a cell this often in a second.
pub(super) const CLINGING: f32 = 12.0;

/// How much a cell listens to its neighbours, which matters only if it is empty.
const HEARSAY: f32 = 1e-3;

/// A material in the grid's units for one substep, or one number for each of those in each cell.
#[derive(Clone, Copy)]
pub(super) struct Traits<T> {
    /// Density over that of water.
    pub heft: T,
    /// The cube root of the stress per unit of strain, which is what mixes evenly (Kendall and Monroe, 1917).
    pub thickness: T,
    /// 1 for a material with friction.
    pub grains: T,
    pub friction: T,
    /// The pressure under a surface whose radius is one cell.
    pub tension: T,
}

impl<T> Traits<T> {
    fn each_mut(&mut self) -> [&mut T; 5] {
        [&mut self.heft, &mut self.thickness, &mut self.grains, &mut self.friction, &mut self.tension]
    }
}

impl Traits<f32> {
    pub fn of(stock: &Stock, cell: f64, substep: Substep) -> Self {
        let per_pascal = f64::from(substep.seconds) / (WATER_DENSITY * cell);
        let properties = stock.properties;
        Self {
            heft: stock.heft(),
            thickness: libm::cbrt((properties.viscosity * per_pascal / cell).min(STIFFEST)) as f32,
            grains: properties.is_granular().into(),
            friction: if properties.is_granular() { properties.friction as f32 } else { 0.0 },
            tension: (tension::bearable(&properties, cell, substep) * per_pascal / cell).min(1e6) as f32,
        }
    }

    /// Whether it resists a change of shape.
    pub fn has_stress(self) -> bool {
        self.thickness + self.grains + self.tension > 0.0
    }
}

/// The planes hold good in the grid's active quads.
pub(super) struct Mixture {
    pub cells: Traits<Plane>,
    /// The density of one material. It is zero between materials.
    volume: Plane,
}

impl Mixture {
    pub fn new(layout: Layout) -> Self {
        let plane = || Plane::new(layout);
        let cells = Traits { heft: plane(), thickness: plane(), grains: plane(), friction: plane(), tension: plane() };
        Self { cells, volume: plane() }
    }

    /// `density` is that of all the materials together.
    pub fn measure(&mut self, stocks: &[Stock], layout: Layout, active: &[usize], density: &Plane, substep: Substep) {
        let Some(commonest) = flowing(stocks).max_by_key(|stock| stock.particles.len()) else { return };
        let values = |stock| Traits::of(stock, layout.cell, substep).each_mut().map(|value| *value);
        let background = values(commonest);
        for (plane, value) in self.cells.each_mut().into_iter().zip(background) {
            active.iter().for_each(|&quad| plane.set(quad, f32x4::splat(value)));
        }
        for stock in flowing(stocks).filter(|stock| stock.material != commonest.material) {
            self.scatter(&stock.particles.motions, layout);
            let (own, mut planes) = (values(stock), self.cells.each_mut());
            for &quad in active {
                let heard = |plane: &Plane| plane.at(quad) + HEARSAY * plane.around(quad);
                let volume = heard(&self.volume);
                if volume.simd_gt(f32x4::ZERO).any() {
                    let share = unit(volume / heard(density).fast_max(f32x4::splat(1e-20)));
                    for (index, plane) in planes.iter_mut().enumerate() {
                        let mixed = plane.at(quad) + share * (own[index] - background[index]);
                        // Where the background has been taken out, rounding must leave none of it.
                        plane.set(quad, mixed & mixed.simd_gt(f32x4::splat(1e-4 * background[index])));
                    }
                }
            }
            self.volume.clear(active);
        }
    }

    fn scatter(&mut self, particles: &[Motion], layout: Layout) {
        let locator = layout.locator();
        for &particle in particles {
            let place = locator.place(particle);
            let [_, _, x, y] = place.offsets.to_array();
            let weights = f32x4::new([1.0 - x, x, 1.0 - x, x]) * f32x4::new([1.0 - y, 1.0 - y, y, y]);
            self.volume.add_square(place.center, weights * (SPACINGS_PER_CELL * SPACINGS_PER_CELL).recip() as f32);
        }
    }

    #[inline(always)]
    pub fn viscosity(&self, quad: usize) -> f32x4 {
        let thickness = self.cells.thickness.at(quad);
        thickness * thickness * thickness
    }

    pub fn clings(&self, cell: usize, substep: Substep) -> bool {
        self.viscosity(cell).to_array()[0] > CLINGING * substep.seconds * self.cells.heft[cell]
    }

    /// 1 where grains touch one another, and 0 where they swim apart.
    #[inline(always)]
    pub fn jamming(&self, quad: usize) -> f32x4 {
        unit((self.cells.grains.at(quad) - 0.4) * 2.5)
    }

    /// The heft on each face before a cell.
    #[inline(always)]
    pub fn face_heft(&self, axis: usize, quad: usize) -> f32x4 {
        (self.cells.heft.before(axis, quad) + self.cells.heft.at(quad)) * 0.5
    }
}

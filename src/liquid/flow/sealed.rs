//! Regions that are full to the brim, with no air to give way.

use std::ops::Range;

use glam::DVec2;

use super::{
    immersion::Immersion,
    plane::{Layout, Plane},
    scatter::Grid,
    surface::{HALF_FULL, Surface},
    walls::{Walls, flood},
};

/// A region that a body has sealed is looked for only from cells with this much excess density, and
/// only from so many of them.
const PRESSED: (f32, usize) = (0.2, 3);

/// A region this much denser than rest is under pressure.
const PACKED: f32 = 1.05;

/// The most density error that is acted on at once.
pub(super) const LARGEST_ERROR: f32 = 0.5;

struct Region {
    /// Its run of the cells, the first of which is where it was found from.
    cells: Range<usize>,
    /// Its mean density over that of rest.
    packing: f32,
}

pub(super) struct Sealed {
    regions: Vec<Region>,
    cells: Vec<usize>,
    /// Scratch for the flood fill.
    flooded: Vec<usize>,
    /// True for each of `cells`.
    seen: Vec<bool>,
}

impl Sealed {
    pub fn new(layout: Layout) -> Self {
        Self { regions: Vec::new(), cells: Vec::new(), flooded: Vec::new(), seen: vec![false; layout.cells()] }
    }

    pub fn find(
        &mut self,
        grid: &Grid,
        walls: &Walls,
        immersion: Option<&Immersion>,
        surface: &Surface,
        gravity: DVec2,
    ) {
        self.regions.clear();
        self.cells.drain(..).for_each(|cell| self.seen[cell] = false);
        let is_wet = |cell: usize| surface.fullness[cell] > HALF_FULL;
        let beside_bodies = immersion.iter().flat_map(|immersion| &immersion.facets).map(|facet| facet.cell);
        let pressed = beside_bodies.filter(|&cell| is_wet(cell) && grid.density[cell] > walls.room[cell] + PRESSED.0);
        for start in walls.summits(gravity).filter(|&summit| is_wet(summit)).chain(pressed.take(PRESSED.1)) {
            if self.seen[start] {
                continue;
            }
            if flood(grid.layout, &walls.open, start, &mut self.seen, &mut self.flooded, |_| true, is_wet) {
                let packing = sum(&grid.density, &self.flooded) / (sum(&walls.room, &self.flooded) + 1e-6);
                self.regions.push(Region { cells: self.cells.len()..self.cells.len() + self.flooded.len(), packing });
                self.cells.extend(&self.flooded);
            } else {
                self.flooded.iter().for_each(|&cell| self.seen[cell] = false);
            }
        }
    }

    pub fn holds(&self, cell: usize) -> bool {
        self.seen[cell]
    }

    fn each(&self) -> impl Iterator<Item = (&[usize], f32)> {
        self.regions.iter().map(|region| (&self.cells[region.cells.clone()], region.packing))
    }

    /// Water under pressure lets go of no wall: a cell that did would swallow all the excess. Returns
    /// whether there is any such water.
    pub fn hold_packed(&self, released: &mut Plane) -> bool {
        let packed = || self.each().filter(|&(_, packing)| packing > PACKED);
        packed().flat_map(|(cells, _)| cells).for_each(|&cell| released[cell] = 0.0);
        packed().next().is_some()
    }

    /// A region with no leak could have any pressure, which makes the matrix singular. A leak at its summit
    /// pins the pressure there to zero. Nothing flows through it, since nothing flows in.
    pub fn vent(&self, leak: &mut Plane, liquid: &Plane) {
        for (cells, _) in self.each() {
            if cells.iter().all(|&cell| leak[cell] == 0.0 && liquid[cell] > 0.0) {
                leak[cells[0]] = 1.0;
            }
        }
    }

    /// A sealed region cannot change its volume, only even it out. So the density `errors` are taken
    /// against its own mean. They are scaled by `share`.
    pub fn balance(&self, errors: &mut Plane, share: f32, grid: &Grid, walls: &Walls, liquid: &Plane) {
        for (cells, packing) in self.each().filter(|(cells, _)| cells.iter().all(|&cell| liquid[cell] > 0.0)) {
            for &cell in if packing > PACKED { cells } else { &[] } {
                errors[cell] =
                    (grid.density[cell] / packing - walls.room[cell]).min(LARGEST_ERROR) * walls.share[cell] * share;
            }
            let mean = sum(errors, cells) / (sum(&walls.share, cells) + 1e-6);
            cells.iter().for_each(|&cell| errors[cell] -= mean * walls.share[cell]);
        }
    }
}

fn sum(plane: &Plane, cells: &[usize]) -> f32 {
    cells.iter().map(|&cell| plane[cell]).sum()
}

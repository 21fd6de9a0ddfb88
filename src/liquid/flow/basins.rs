//! How much room is left in each part of the world that walls close off from the rest.

use super::{
    SPACINGS_PER_CELL,
    plane::Layout,
    scatter::Grid,
    walls::{Walls, flood},
};

const NONE: u32 = u32::MAX;

pub(super) struct Basins {
    /// The revision of the solids that these stand for.
    pub revision: u64,
    /// For each cell, its basin.
    places: Vec<u32>,
    /// For each basin, its area and the part of that which is free, in particles.
    areas: Vec<f32>,
    free: Vec<f32>,
}

const PER_CELL: f32 = (SPACINGS_PER_CELL * SPACINGS_PER_CELL) as f32;

impl Basins {
    /// The `walls` must have no moving bodies in them.
    pub fn new(layout: Layout, walls: &Walls) -> Self {
        let (mut places, mut areas) = (vec![NONE; layout.cells()], Vec::new());
        let (mut seen, mut cells) = (vec![false; layout.cells()], Vec::new());
        for summit in walls.summits(glam::DVec2::ZERO) {
            flood(layout, &walls.open, summit, &mut seen, &mut cells, |_| true, |_| true);
            cells.iter().for_each(|&cell| places[cell] = areas.len() as u32);
            areas.push(0.0);
        }
        // The particles' kernels reach one cell into the walls.
        for cell in (0..layout.cells()).filter(|&cell| seen[cell]) {
            for row in [cell - layout.stride, cell, cell + layout.stride] {
                let own = places[cell];
                places[row - 1..row + 2].iter_mut().filter(|place| **place == NONE).for_each(|place| *place = own);
            }
        }
        for (cell, &place) in places.iter().enumerate().filter(|&(_, &place)| place != NONE) {
            areas[place as usize] += f64::from(walls.room[cell] * PER_CELL);
        }
        let areas: Vec<f32> = areas.into_iter().map(|area| area as f32).collect();
        Self { revision: walls.revision, places, free: areas.clone(), areas }
    }

    /// `bodies` gives a cell of each moving body, and its area in cells.
    pub fn measure(&mut self, grid: &Grid, bodies: impl Iterator<Item = (usize, f32)>) {
        self.free.copy_from_slice(&self.areas);
        let liquid = grid.active.iter().flat_map(|&quad| quad..quad + 4).map(|cell| (cell, grid.density[cell]));
        for (cell, taken) in liquid.chain(bodies) {
            if let Some(free) = self.free.get_mut(self.places[cell] as usize) {
                *free -= taken * PER_CELL;
            }
        }
    }

    /// Whether a cell's basin has room for a few cells more.
    pub fn has_room(&self, cell: usize) -> bool {
        self.free.get(self.places[cell] as usize).is_some_and(|&free| free > 8.0 * PER_CELL)
    }

    /// Takes the room for one particle in a cell's basin, if there is any.
    pub fn claim(&mut self, cell: usize) -> bool {
        self.free.get_mut(self.places[cell] as usize).filter(|free| **free >= 1.0).map(|free| *free -= 1.0).is_some()
    }
}

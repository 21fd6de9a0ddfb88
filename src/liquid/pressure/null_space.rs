//! Sealed regions, which are full to the brim with no air to give way. All their boundaries are Neumann ones, so a
//! constant can be added to their pressure: the matrix has a null space.

use std::ops::Range;

use glam::DVec2;

use super::free_surface::FreeSurface;
use crate::liquid::{
    grid::{flood_fill::FloodFill, layout::Layout, mac_grid::MacGrid, plane::Plane},
    solid::{peaks::highest_cells, solid_grid::SolidGrid},
};

/// As a share of rest density. A region that a body has sealed is looked for only from cells beside it with this much
/// excess, which open water seldom has.
const SEED_EXCESS: f32 = 0.2;

/// How many such cells are tried in a substep. Each search that fails may cross a whole pool.
const MAX_SEEDS: usize = 3;

/// A region this much denser than rest is under pressure. The noise in its mean density is far less.
pub(crate) const COMPRESSED: f32 = 1.05;

struct Region {
    /// Its run of the cells, the highest first.
    cells: Range<usize>,
    /// Its mean density over that of rest.
    compression: f32,
}

pub(crate) struct SealedRegions {
    regions: Vec<Region>,
    cells: Vec<usize>,
    /// It has visited just those cells.
    flood: FloodFill,
    /// The cells from which a search has found air, as a list and as marks. Both are empty between searches.
    vented: Vec<usize>,
    is_vented: Vec<bool>,
}

impl SealedRegions {
    pub fn new(layout: Layout) -> Self {
        let (regions, cells, vented) = Default::default();
        Self { regions, cells, flood: FloodFill::new(layout), vented, is_vented: vec![false; layout.cells()] }
    }

    fn clear(&mut self) {
        self.regions.clear();
        self.cells.drain(..).for_each(|cell| self.flood.visited[cell] = false);
    }

    pub fn find(&mut self, grid: &MacGrid, solids: &SolidGrid, surface: &FreeSurface, gravity: DVec2) {
        self.clear();
        let (Self { regions, cells, flood, vented, is_vented }, cut_cells) = (self, &solids.cut_cells);
        let is_full = |cell: usize| surface.is_full(cell);
        let is_squeezed =
            |&cell: &usize| is_full(cell) && grid.density[cell] > cut_cells.max_density[cell] + SEED_EXCESS;
        let beside_bodies = solids.bodies.iter().flat_map(|raster| &raster.facets).map(|facet| facet.cell);
        let brimming =
            highest_cells(grid.in_span(&cut_cells.peaks, |peak| peak.cell), gravity).filter(|&cell| is_full(cell));
        for start in brimming.chain(beside_bodies.filter(is_squeezed).take(MAX_SEEDS)) {
            if flood.visited[start] {
                continue;
            }
            if flood.fill_while(&cut_cells.face_fraction, start, |_| true, |cell| is_full(cell) && !is_vented[cell]) {
                let found = &mut flood.region;
                let depth = |index: usize| grid.layout.corner(found[index]).dot(gravity);
                let highest = (0..found.len()).min_by(|&one, &other| depth(one).total_cmp(&depth(other)));
                found.swap(0, highest.unwrap_or(0));
                let compression = sum_over(&grid.density, found) / (sum_over(&cut_cells.max_density, found) + 1e-6);
                regions.push(Region { cells: cells.len()..cells.len() + found.len(), compression });
                cells.extend(&*found);
            } else {
                flood.region.iter().for_each(|&cell| (flood.visited[cell], is_vented[cell]) = (false, true));
                vented.extend(&flood.region);
            }
        }
        vented.drain(..).for_each(|cell| is_vented[cell] = false);
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.flood.visited[cell]
    }

    /// The cells of each region, and its mean density over that of rest.
    pub fn iter(&self) -> impl Iterator<Item = (&[usize], f32)> {
        self.regions.iter().map(|region| (&self.cells[region.cells.clone()], region.compression))
    }

    /// Compressed liquid separates from no wall: a cell that did would swallow all the excess. Returns whether there is
    /// any such liquid.
    pub fn attach_compressed(&self, is_separated: &mut Plane) -> bool {
        let compressed = || self.iter().filter(|&(_, compression)| compression > COMPRESSED);
        compressed().flat_map(|(cells, _)| cells).for_each(|&cell| is_separated[cell] = 0.0);
        compressed().next().is_some()
    }

    /// The compatibility condition. A sealed region cannot change its volume, so its `sources` are made to sum to zero.
    pub fn balance(&self, sources: &mut Plane, volume: &Plane, is_liquid: &Plane) {
        for (cells, _) in self.iter().filter(|(cells, _)| cells.iter().all(|&cell| is_liquid[cell] > 0.0)) {
            let mean = sum_over(sources, cells) / (sum_over(volume, cells) + 1e-6);
            cells.iter().for_each(|&cell| sources[cell] -= mean * volume[cell]);
        }
    }

    /// Removes the null space: a Dirichlet term at each region's first cell pins the pressure there to zero. Nothing
    /// flows through it, since nothing flows in.
    pub fn pin_pressure(&self, dirichlet: &mut Plane, is_liquid: &Plane) {
        for (cells, _) in self.iter() {
            if cells.iter().all(|&cell| dirichlet[cell] == 0.0 && is_liquid[cell] > 0.0) {
                dirichlet[cells[0]] = 1.0;
            }
        }
    }
}

fn sum_over(plane: &Plane, cells: &[usize]) -> f32 {
    cells.iter().map(|&cell| plane[cell]).sum()
}

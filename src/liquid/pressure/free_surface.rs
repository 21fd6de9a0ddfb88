//! The free surface: which cells are liquid, and where between the cells the surface lies.
//!
//! The pressure is zero there, a Dirichlet boundary. The ghost fluid method puts that zero on the surface itself, and
//! not at the centre of the next cell.

use glam::DVec2;
use wide::f32x4;

use crate::liquid::{
    grid::{
        layout::Layout,
        mac_grid::MacGrid,
        plane::{Plane, sum_of_faces},
        quad::QuadList,
    },
    solid::{
        body_raster::{BodyRaster, SUBMERGED},
        cut_cells::CutCells,
        solid_grid::SolidGrid,
    },
};

/// The fill fraction at the surface.
pub(crate) const HALF_FULL: f32 = 0.5;

/// A cell's wetness is this times its fill fraction, less [`WETNESS_OFFSET`]. It runs from 0 to 1 between a quarter and
/// three quarters full, so it is a half at the surface, and noise in the density does not show on either side.
pub(crate) const WETNESS_SLOPE: f32 = 2.0;

/// That slope times the quarter at which it starts.
pub(crate) const WETNESS_OFFSET: f32 = 0.5;

/// A liquid cell counts as at least this much over half full, which bounds the matrix's diagonal. A bound on each face's θ
/// would do that too, but the faces of one cell would then disagree on where the surface is, and a level one would stir.
pub(crate) const MIN_OVER_HALF: f32 = 0.025;

/// A cell is also as full as twice the amount by which its neighbourhood is fuller than this. Stretched liquid has
/// pinholes between its particles, and taking those for air would let the pool collapse into them.
pub(crate) const PINHOLE_FILL: f32 = 0.35;

/// A volume fraction. A crevice between two solids has too little room to tell whether it is wet. Below about this
/// much, it goes by how full its neighbours were.
pub(crate) const CREVICE_VOLUME: f32 = 0.02;

/// The part of a cell that lies in a wall is as full as the cells at its own height, since a surface at rest is level.
/// The cell itself, and those above and below it, count only this much: on a slope, their open parts lie higher or lower.
pub(crate) const OFF_LEVEL_WEIGHT: f32 = 0.05;

/// What one substep knows of the surface. The next starts from it.
pub(crate) struct FreeSurface {
    /// The density, with the part of each kernel that lies in a wall as full as the cells around. Its contour at
    /// [`HALF_FULL`] is the surface, so it serves as the level set. It is zero outside the active quads.
    pub fill_fraction: Plane,
    /// 1 in a full cell that has separated from its wall. Its pressure is that of the air.
    pub is_separated: Plane,
    /// Every such cell.
    separated_cells: Vec<usize>,
}

impl FreeSurface {
    pub fn new(layout: Layout) -> Self {
        Self { fill_fraction: Plane::new(layout), is_separated: Plane::new(layout), separated_cells: Vec::new() }
    }

    pub fn is_full(&self, cell: usize) -> bool {
        self.fill_fraction[cell] > HALF_FULL
    }

    pub fn separated_cells(&self) -> &[usize] {
        &self.separated_cells
    }

    pub fn set_separated_cells(&mut self, cells: impl IntoIterator<Item = usize>) {
        self.separated_cells.drain(..).for_each(|cell| self.is_separated[cell] = 0.0);
        self.separated_cells.extend(cells);
        self.separated_cells.iter().for_each(|&cell| self.is_separated[cell] = 1.0);
    }

    /// Works out the fill fraction from the grid's density. The `spare` plane is scratch, which must be zero outside the
    /// active quads and is left so.
    pub fn locate(&mut self, grid: &MacGrid, solids: &SolidGrid, gravity: DVec2, spare: &mut Plane) {
        let (CutCells { face_fraction, volume_fraction, .. }, fill) = (&solids.cut_cells, &mut self.fill_fraction);
        let down = gravity.normalize_or_zero().as_vec2();
        let level_weights = (1.0 - (1.0 - OFF_LEVEL_WEIGHT) * down * down).to_array();
        grid.active.write([&mut *spare], |quad| {
            let openness = sum_of_faces(face_fraction, quad);
            let last_around = fill.weighted_neighbour_sum(face_fraction, quad) / openness.fast_max(f32x4::splat(1e-3));
            let [density, volume] = [&grid.density, volume_fraction].map(|plane| {
                let [across, up] = [0, 1].map(|axis| plane.weighted_pair_sum(axis, &face_fraction[axis], quad));
                let level = plane.at(quad) * OFF_LEVEL_WEIGHT + (across * level_weights[0] + up * level_weights[1]);
                [plane.at(quad) + (across + up), level]
            });
            let [around, level] =
                [0, 1].map(|which| (density[which] + last_around * CREVICE_VOLUME) / (volume[which] + CREVICE_VOLUME));
            let own = grid.density.at(quad) + (f32x4::ONE - volume_fraction.at(quad)) * level;
            let without_pinholes = own.fast_max(((around - PINHOLE_FILL) * 2.0).fast_min(f32x4::ONE));
            [openness.simd_gt(f32x4::ZERO) & without_pinholes]
        });
        std::mem::swap(fill, spare);
        if let Some(raster) = &solids.bodies {
            self.flood_gaps(grid, raster);
        }
    }

    /// Counts the gap between a submerged body and a wall as full. It opens before any particle is in it, and taken for
    /// air it would suck the body back.
    fn flood_gaps(&mut self, grid: &MacGrid, raster: &BodyRaster) {
        for facets in raster.bodies.iter().map(|body| raster.facets_of(body)) {
            let in_gap = || facets.iter().filter(|facet| facet.is_beside_wall);
            if in_gap().next().is_none() {
                continue;
            }
            let sides = || facets.iter().filter(|facet| !facet.is_beside_wall);
            let wet: f32 = sides().filter(|facet| self.is_full(facet.cell)).map(|facet| facet.area).sum();
            if wet > SUBMERGED * sides().map(|facet| facet.area).sum::<f32>() {
                for facet in in_gap().filter(|facet| grid.has_active_faces(facet.cell)) {
                    self.fill_fraction[facet.cell] = 1.0;
                }
            }
        }
    }
}

/// The unknowns of the pressure solve. Every plane is zero outside the active quads.
pub(crate) struct LiquidCells {
    /// 1 in a cell whose pressure is solved for.
    pub is_liquid: Plane,
    /// The quads with any such cell.
    pub quads: QuadList,
    /// For each open face of a liquid cell, 1 / (ρ θ): how readily it gives way to a difference in pressure. θ is the
    /// distance in cells across which that acts: 1 to the next centre, or less to the surface.
    pub face_coefficient: [Plane; 2],
}

impl LiquidCells {
    pub fn new(layout: Layout) -> Self {
        Self { is_liquid: Plane::new(layout), quads: QuadList::new(layout), face_coefficient: Plane::pair(layout) }
    }

    pub fn clear(&mut self, quads: &QuadList) {
        self.face_coefficient.iter_mut().chain([&mut self.is_liquid]).for_each(|plane| plane.clear(quads));
    }

    pub fn classify(&mut self, surface: &FreeSurface, grid: &MacGrid, cut_cells: &CutCells) {
        let (half, fill) = (f32x4::splat(HALF_FULL), &surface.fill_fraction);
        let is_liquid = |fill: f32x4, is_separated: f32x4| fill.simd_gt(half) & is_separated.simd_eq(f32x4::ZERO);
        let [across, up] = &mut self.face_coefficient;
        grid.active.write([across, up, &mut self.is_liquid], |quad| {
            let (own, mut coefficients) = (is_liquid(fill.at(quad), surface.is_separated.at(quad)), [f32x4::ZERO; 2]);
            for (axis, coefficient) in coefficients.iter_mut().enumerate() {
                let (a, b) = (fill.before(axis, quad) - half, fill.at(quad) - half);
                let in_liquid = (a.fast_max(f32x4::ZERO) + b.fast_max(f32x4::ZERO)).fast_max(MIN_OVER_HALF.into());
                let in_air = -(a.fast_min(f32x4::ZERO) + b.fast_min(f32x4::ZERO));
                let inverse_theta = (in_liquid + in_air) / in_liquid;
                let touches_liquid = own | is_liquid(fill.before(axis, quad), surface.is_separated.before(axis, quad));
                let is_open = cut_cells.face_fraction[axis].at(quad).simd_gt(f32x4::ZERO);
                *coefficient = inverse_theta & touches_liquid & is_open;
            }
            [coefficients[0], coefficients[1], own & f32x4::ONE]
        });
        self.quads.select_from(&grid.active, |quad| self.is_liquid.at(quad).simd_gt(f32x4::ZERO).any());
        if let Some(materials) = grid.materials.get() {
            grid.active.update(self.face_coefficient.each_mut(), |quad, [across, up]| {
                [across / materials.face_density(0, quad), up / materials.face_density(1, quad)]
            });
        }
    }
}

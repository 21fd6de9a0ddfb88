//! Rasterises the moving bodies into the cut cells, afresh in every substep.
//!
//! A body takes over a fraction of each face near it: the fraction of the square around that face which it covers.
//! That changes smoothly as the body moves, so buoyancy has no steps in it. What a body takes of a cell's faces, summed
//! with their signs, is the area that it shows to that cell's pressure: one entry of the coupling matrix J.

use std::ops::Range;

use glam::Vec2;
use wide::f32x4;

use super::{
    cut_cells::{CutCells, MIN_FACE_FRACTION},
    facet::{Facet, SeamFacet, seep_into_seam},
};
use crate::{
    bodies::{Bodies, RigidBody},
    geometry::{Aabb, Silhouette},
    lanes::{LANES, saturate, tent_integral},
    liquid::grid::{
        layout::Layout,
        mac_grid::MacGrid,
        plane::{Plane, sum_of_faces},
        quad::{Quad, QuadList},
        rect::Rect,
    },
    solids::Solids,
};

/// Cells. A body this thick closes a face wherever it lies. Thinner ones are thickened to it.
const MIN_THICKNESS: f64 = 2.1;

/// Cells. Beyond this, a body touches neither a face's square nor a density kernel.
pub(crate) const INFLUENCE: f32 = 1.6;

/// Cells. The stress at the corners of a cell that is barely open reads faces up to 2.1 deep in a body. One that did not
/// move with the body would hold it back like a wall.
const NO_SLIP_DEPTH: f32 = 2.25;

/// Cells. Water may pack this much nearer to a body before it counts as too dense. The distance alone overstates how
/// much of a kernel a corner covers.
pub(crate) const PACKING_MARGIN: f32 = 0.15;

/// A face between a body and a wall is closed while it is less open than this. No particle fits into so narrow a gap,
/// and the grid would take it for air.
pub(crate) const MIN_GAP_FRACTION: f32 = 0.5;

/// A cell with a smaller volume fraction than this, before any body, is beside a wall. Open water has exactly 1.
pub(crate) const BESIDE_WALL: f32 = 0.97;

/// A body with this share of its open sides wet is under water. The rest may be pinholes between particles.
pub(crate) const SUBMERGED: f32 = 0.9;

/// The sum of a cell's face fractions when none is cut, less an allowance for rounding.
pub(crate) const UNCUT: f32 = 3.99;

const UNCHANGED: u32 = u32::MAX;

/// How much thicker on each side, in metres, a body is to water than it really is.
pub(crate) fn thickening(body: &RigidBody, solids: &Solids) -> f64 {
    let missing = MIN_THICKNESS * solids.cell() - body.hull.thickness;
    if missing > 0.0 { missing / 2.0 } else { 0.0 }
}

/// Holds all the cells that a body has any effect on.
pub(crate) fn influence(body: &RigidBody, solids: &Solids) -> Aabb {
    body.bounds().grown(thickening(body, solids) + f64::from(INFLUENCE) * solids.cell())
}

/// A face just inside a body, where viscous liquid moves with it.
#[derive(Clone, Copy)]
pub(crate) struct NoSlipFace {
    pub axis: usize,
    pub face: usize,
    /// Times the body's velocity, it is the face's.
    pub jacobian: f32x4,
}

/// What a raster must have that plain water does without.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    /// For the solve for stress.
    pub no_slip_faces: bool,
    /// Those far from liquid too, which may bound a pocket of air.
    pub dry_bodies: bool,
    /// For the air that leaks through seams.
    pub seam_facets: bool,
}

/// A body that is near liquid.
pub(crate) struct ImmersedBody {
    /// Its place among all bodies.
    pub index: usize,
    /// Its runs of the raster's lists.
    pub facets: Range<usize>,
    pub seam_facets: Range<usize>,
    pub no_slip_faces: Range<usize>,
}

/// What the planes that bodies change hold in one quad, without any body.
#[derive(Clone, Copy)]
struct Uncovered {
    face_fraction: [f32x4; 2],
    volume_fraction: f32x4,
    max_density: f32x4,
}

pub(crate) struct BodyRaster {
    pub bodies: Vec<ImmersedBody>,
    /// Of open cells only.
    pub facets: Vec<Facet>,
    /// These two are empty unless they were asked for.
    pub seam_facets: Vec<SeamFacet>,
    pub no_slip_faces: Vec<NoSlipFace>,
    /// The quads of the cut cells that were changed, and what each held before.
    changed: QuadList,
    uncovered: Vec<Uncovered>,
    /// For each quad of the grid, its place in those.
    places: Vec<u32>,
    silhouette: Silhouette,
    /// The quads near one body, with the column and row of each.
    quads: Vec<(Quad, [f32; 2])>,
    /// For that body, and zero between bodies: [`INFLUENCE`] less the distance, and the fraction of each face covered.
    nearness: Plane,
    covered: [Plane; 2],
}

impl BodyRaster {
    pub fn new(layout: Layout) -> Self {
        Self {
            bodies: Vec::new(),
            facets: Vec::new(),
            seam_facets: Vec::new(),
            no_slip_faces: Vec::new(),
            changed: QuadList::new(layout),
            uncovered: Vec::new(),
            places: vec![UNCHANGED; layout.cells() / 4],
            silhouette: Silhouette::default(),
            quads: Vec::new(),
            nearness: Plane::new(layout),
            covered: Plane::pair(layout),
        }
    }

    pub fn facets_of(&self, body: &ImmersedBody) -> &[Facet] {
        &self.facets[body.facets.clone()]
    }

    /// Takes the bodies out of the cut cells again.
    pub fn erase(&mut self, cut_cells: &mut CutCells) {
        for (quad, uncovered) in self.changed.iter().zip(self.uncovered.drain(..)) {
            (0..2).for_each(|axis| cut_cells.face_fraction[axis].set(quad, uncovered.face_fraction[axis]));
            cut_cells.volume_fraction.set(quad, uncovered.volume_fraction);
            cut_cells.max_density.set(quad, uncovered.max_density);
            self.places[quad.index()] = UNCHANGED;
        }
        self.changed.clear();
        self.bodies.clear();
        self.facets.clear();
        self.seam_facets.clear();
        self.no_slip_faces.clear();
    }

    /// Puts the `chosen` bodies into cut cells that have none, as far as they are `within` a rectangle.
    pub fn draw(
        &mut self,
        cut_cells: &mut CutCells,
        (grid, within): (&MacGrid, Rect),
        bodies: &Bodies,
        chosen: &[usize],
        solids: &Solids,
        needs: Needs,
    ) {
        for &index in chosen {
            let body = &bodies.all[index];
            if self.measure_distances(body, grid, within, solids, needs.dry_bodies) {
                let (first_facet, first_face) = (self.facets.len(), self.no_slip_faces.len());
                self.cover(cut_cells);
                if needs.no_slip_faces {
                    self.list_no_slip_faces(body, grid);
                }
                self.list_facets(body, grid.layout);
                let (facets, no_slip_faces) = (first_facet..self.facets.len(), first_face..self.no_slip_faces.len());
                self.bodies.push(ImmersedBody { index, facets, seam_facets: 0..0, no_slip_faces });
            }
        }
        self.keep_open_facets(cut_cells, bodies, grid.layout, needs.seam_facets);
    }

    /// Fills `quads` and `nearness`, unless the body is far from all liquid and that `may_be_dry` does not allow it.
    fn measure_distances(
        &mut self,
        body: &RigidBody,
        grid: &MacGrid,
        within: Rect,
        solids: &Solids,
        may_be_dry: bool,
    ) -> bool {
        let layout = grid.layout;
        let per_metre = layout.cell.recip();
        let to_grid = |point| body.pose.to_world(point) * per_metre + 0.5;
        match (&body.hull.parts[..], &body.soft) {
            (_, Some(soft)) => self.silhouette.set_edges(&soft.outline.edges, to_grid),
            ([form], _) => self.silhouette.set(form, per_metre, to_grid),
            _ => self.silhouette.set_loops(&body.hull.outline, to_grid),
        }
        let reach = INFLUENCE + (thickening(body, solids) * per_metre) as f32;
        let [columns, rows] = self.silhouette.extent(reach, within.end);
        let (first, rows) = (columns.start.max(within.start[0]) / 4 * 4, rows.start.max(within.start[1])..rows.end);
        let row_quads =
            |row: usize| (first..columns.end).step_by(4).map(move |column| (layout.index([column, row]), column));
        if !may_be_dry && !rows.clone().flat_map(row_quads).any(|(cell, _)| grid.active.contains(cell)) {
            return false;
        }
        self.quads.clear();
        for row in rows {
            let distances = self.silhouette.row(row, first, row_quads(row).len(), reach);
            for ((cell, column), distance) in row_quads(row).zip(distances) {
                let nearness = (reach - distance).fast_max(f32x4::ZERO);
                if nearness.simd_gt(f32x4::ZERO).any() {
                    let quad = self.nearness.quad(cell);
                    self.nearness.set(quad, nearness);
                    self.quads.push((quad, [column as f32, row as f32]));
                }
            }
        }
        true
    }

    /// How deep in the body each face is, in cells.
    #[inline(always)]
    fn face_depth(&self, axis: usize, quad: Quad) -> f32x4 {
        (self.nearness.at(quad) + self.nearness.before(axis, quad)) * 0.5 - INFLUENCE
    }

    /// Takes the body's share of the faces and of the density kernels.
    fn cover(&mut self, cut_cells: &mut CutCells) {
        let CutCells { face_fraction, volume_fraction, max_density, .. } = cut_cells;
        for index in 0..self.quads.len() {
            let (quad, _) = self.quads[index];
            if self.places[quad.index()] == UNCHANGED {
                self.places[quad.index()] = self.uncovered.len() as u32;
                self.changed.push(quad.cell());
                self.uncovered.push(Uncovered {
                    face_fraction: [face_fraction[0].at(quad), face_fraction[1].at(quad)],
                    volume_fraction: volume_fraction.at(quad),
                    max_density: max_density.at(quad),
                });
            }
            let uncovered = self.uncovered[self.places[quad.index()] as usize];
            let is_beside_wall = uncovered.volume_fraction.simd_lt(f32x4::splat(BESIDE_WALL));
            for (axis, fraction) in face_fraction.iter_mut().enumerate() {
                let open = fraction.at(quad);
                let left = open - saturate(self.face_depth(axis, quad) + 0.5) * uncovered.face_fraction[axis];
                let least = (is_beside_wall & left.simd_lt(open))
                    .select(f32x4::splat(MIN_GAP_FRACTION), f32x4::ZERO)
                    .fast_max(f32x4::splat(MIN_FACE_FRACTION as f32));
                let left = left & left.simd_ge(least);
                fraction.set(quad, left);
                self.covered[axis].set(quad, open - left);
            }
            let nearness = self.nearness.at(quad);
            let in_body = uncovered.volume_fraction * tent_integral(nearness - INFLUENCE);
            volume_fraction.set(quad, saturate(volume_fraction.at(quad) - in_body));
            let well_in_body = uncovered.max_density * tent_integral(nearness - (INFLUENCE + PACKING_MARGIN));
            max_density.set(quad, saturate(max_density.at(quad) - well_in_body));
        }
    }

    fn list_no_slip_faces(&mut self, body: &RigidBody, grid: &MacGrid) {
        let (cell, origin) = (grid.layout.cell as f32, (body.origin + grid.layout.cell / 2.0).as_vec2());
        for &(quad, [column, row]) in self.quads.iter().filter(|(quad, _)| grid.active.contains(quad.cell())) {
            for axis in 0..2 {
                let is_shallow = self.face_depth(axis, quad).simd_lt(f32x4::splat(NO_SLIP_DEPTH));
                let is_listed = is_shallow & self.covered[axis].at(quad).simd_gt(f32x4::ZERO);
                for lane in (0..4).filter(|lane| is_listed.to_bitmask() >> lane & 1 == 1) {
                    let arm = Vec2::new(column + lane as f32, row) * cell - origin;
                    let jacobian = f32x4::new(if axis == 0 { [1.0, 0.0, -arm.y, 0.0] } else { [0.0, 1.0, arm.x, 0.0] });
                    self.no_slip_faces.push(NoSlipFace { axis, face: quad.cell() + lane, jacobian });
                }
            }
        }
    }

    fn list_facets(&mut self, body: &RigidBody, layout: Layout) {
        let (cell, origin) = (layout.cell as f32, (body.origin + layout.cell / 2.0).as_vec2());
        // All pressure on a disc acts through its middle. The grid's errors would wind it up.
        let hub = body.hull.is_ball().then(|| (body.pose.position - body.origin).as_vec2());
        for &(quad, [column, row]) in &self.quads {
            let [x, y] = [0, 1].map(|axis| self.covered[axis].after(axis, quad) - self.covered[axis].at(quad));
            let (arm_x, arm_y) = ((LANES + column) * cell - origin.x, row * cell - origin.y);
            let (lever_x, lever_y) = hub.map_or((arm_x, arm_y), |hub| (f32x4::splat(hub.x), hub.y));
            let jacobians = f32x4::transpose([x, y, lever_x * y - x * lever_y, f32x4::ZERO]);
            let volume_fractions = self.uncovered[self.places[quad.index()] as usize].volume_fraction.to_array();
            let (areas, covered) = ((x * x + y * y).sqrt().to_array(), sum_of_faces(&self.covered, quad).to_array());
            for lane in (0..4).filter(|&lane| areas[lane] > 0.0) {
                self.facets.push(Facet {
                    cell: quad.cell() + lane,
                    jacobian: jacobians[lane],
                    arm: Vec2::new(arm_x.as_array()[lane], arm_y),
                    area: areas[lane],
                    is_beside_wall: volume_fractions[lane] < BESIDE_WALL,
                    covered: covered[lane],
                    seam_end: 0.0,
                });
            }
        }
        for &(quad, _) in &self.quads {
            for plane in self.covered.iter_mut().chain([&mut self.nearness]) {
                plane.set(quad, f32x4::ZERO);
            }
        }
    }

    /// Drops the facets of closed cells, and finds the ends of the seams that those make.
    fn keep_open_facets(&mut self, cut_cells: &CutCells, bodies: &Bodies, layout: Layout, lists_seams: bool) {
        let [across, up] = &cut_cells.face_fraction;
        let openness = |cell: usize| across[cell] + across[cell + 1] + up[cell] + up[cell + layout.stride];
        let mut kept = 0;
        for ImmersedBody { index, facets: run, seam_facets, .. } in &mut self.bodies {
            let (first, first_in_seam, mut has_seam) = (kept, self.seam_facets.len(), false);
            for read in run.clone() {
                let facet = &mut self.facets[read];
                let open = openness(facet.cell);
                let is_open = open > 0.0;
                facet.seam_end = open * (UNCUT - open - facet.covered).clamp(0.0, 1.0);
                has_seam |= facet.ends_seam();
                if lists_seams && (facet.ends_seam() || !is_open) {
                    self.seam_facets.push(SeamFacet::new(facet, !is_open));
                }
                if is_open {
                    self.facets[kept] = self.facets[read];
                    kept += 1;
                }
            }
            (*run, *seam_facets) = (first..kept, first_in_seam..self.seam_facets.len());
            if has_seam && bodies.all[*index].has_finite_mass() {
                seep_into_seam(&mut self.facets[first..kept], layout.cell as f32);
            }
        }
        self.facets.truncate(kept);
    }
}

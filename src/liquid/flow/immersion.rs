//! Puts the moving bodies on the flow grid, afresh in every substep.
//!
//! A body takes over a share of each face near it: the share of the square around that face which it
//! covers. That changes smoothly as the body moves, so buoyancy has no steps in it. What a body takes of
//! a cell's faces, summed with their signs, is the area that it shows to that cell's pressure.

use std::ops::Range;

use glam::Vec2;
use wide::f32x4;

use super::{
    grips::Grip,
    plane::{Layout, Plane, over_faces},
    scatter::Grid,
    surface::HALF_FULL,
    walls::{AJAR, Walls},
};
use crate::{
    bodies::{Bodies, Rigid},
    geometry::{Form, Silhouette},
    lanes::{LANES, tent_share, unit},
    solids::Solids,
};

/// The thinnest body, in cells, that shuts a face wherever it lies.
const THINNEST: f64 = 2.1;

/// How far from a body, in cells, it has any effect on the grid.
const INFLUENCE: f32 = 1.6;

/// Water may pack this much nearer to a body, in cells, before it counts as too dense. The distance
/// alone overstates how much of a kernel a corner covers.
const LEEWAY: f32 = 0.15;

/// A face between a body and a wall is shut while it is less open than this. No particle fits
/// into so narrow a gap, and the grid would take it for air.
const CRACK: f32 = 0.5;

/// A cell with less of its kernel open than this, before any body, is beside a wall.
const HEMMED: f32 = 0.97;

/// A body with this share of its open sides wet is under water.
pub(super) const SUBMERGED: f32 = 0.9;

const UNCHANGED: u32 = u32::MAX;

/// How much thicker on each side, in metres, a body is to water than it really is.
pub(crate) fn padding(body: &Rigid, solids: &Solids) -> f64 {
    let missing = THINNEST * solids.cell() - body.hull.thickness;
    if missing > 0.0 { missing / 2.0 } else { 0.0 }
}

/// One body as one cell sees it.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    pub cell: usize,
    /// The area toward the body along x and y, in cells, and its moment about the body's origin. The
    /// last lane is zero. Times the body's velocity, it is the flow out of the cell.
    pub area: f32x4,
    /// From the body's origin to the cell's centre, in metres.
    pub arm: Vec2,
    /// The length of the area.
    pub size: f32,
    /// How much of the cell's four faces is the body's.
    taken: f32,
    /// How much the cell is open and yet beside some other solid.
    seam_end: f32,
    /// Whether the cell is beside a wall.
    pub is_hemmed: bool,
}

/// A body that is near water.
pub(super) struct Immersed {
    pub index: usize,
    /// Its runs of the facets and the grips.
    pub facets: Range<usize>,
    pub grips: Range<usize>,
}

pub(super) struct Immersion {
    pub bodies: Vec<Immersed>,
    /// Of open cells only.
    pub facets: Vec<Facet>,
    /// The faces just inside each body, if they were asked for.
    pub grips: Vec<Grip>,
    /// Each quad of the walls that was changed, and what it holds without any body.
    originals: Vec<(usize, [f32x4; 4])>,
    /// For each quad, its place in `originals`.
    places: Vec<u32>,
    silhouette: Silhouette,
    /// Scratch for one body, zero between bodies: [`INFLUENCE`] less the distance, and the faces taken.
    nearness: Plane,
    taken: [Plane; 2],
    /// The quads near that body, with the column and row of each.
    quads: Vec<(usize, [f32; 2])>,
}

impl Immersion {
    pub fn new(layout: Layout) -> Self {
        Self {
            bodies: Vec::new(),
            facets: Vec::new(),
            grips: Vec::new(),
            originals: Vec::new(),
            places: vec![UNCHANGED; layout.cells() / 4],
            silhouette: Silhouette::default(),
            nearness: Plane::new(layout),
            taken: Plane::pair(layout),
            quads: Vec::new(),
        }
    }

    /// Takes the bodies out of `walls` where they were, and puts them in where they are.
    pub fn update(&mut self, walls: &mut Walls, grid: &Grid, bodies: &Bodies, solids: &Solids, with_grips: bool) {
        for (quad, values) in self.originals.drain(..) {
            walls.movable().into_iter().zip(values).for_each(|(plane, value)| plane.set(quad, value));
            self.places[quad / 4] = UNCHANGED;
        }
        self.bodies.clear();
        self.facets.clear();
        self.grips.clear();
        for (index, body) in bodies.all.iter().enumerate().filter(|(_, body)| body.moves()) {
            if self.measure(body, grid, solids) {
                let (first, first_grip) = (self.facets.len(), self.grips.len());
                self.cover(walls);
                if with_grips {
                    self.list_grips(body, grid);
                }
                self.list_facets(body, grid.layout);
                self.bodies.push(Immersed {
                    index,
                    facets: first..self.facets.len(),
                    grips: first_grip..self.grips.len(),
                });
            }
        }
        self.keep_open_facets(walls, bodies, grid.layout);
    }

    /// Counts the gap between a submerged body and a wall as full. It opens before any particle is in it,
    /// and taken for air it would suck the body back.
    pub fn soak_gaps(&self, grid: &Grid, fullness: &mut Plane) {
        for facets in self.bodies.iter().map(|body| &self.facets[body.facets.clone()]) {
            if facets.iter().any(|facet| facet.is_hemmed) {
                let sides = || facets.iter().filter(|facet| !facet.is_hemmed);
                let wet: f32 = sides().filter(|facet| fullness[facet.cell] > HALF_FULL).map(|facet| facet.size).sum();
                if wet > SUBMERGED * sides().map(|facet| facet.size).sum::<f32>() {
                    facets
                        .iter()
                        .filter(|facet| facet.is_hemmed && grid.is_surrounded(facet.cell))
                        .for_each(|facet| fullness[facet.cell] = 1.0);
                }
            }
        }
    }

    /// Fills `quads` and `nearness`, unless the body is far from all water.
    fn measure(&mut self, body: &Rigid, grid: &Grid, solids: &Solids) -> bool {
        let layout = grid.layout;
        let per_metre = layout.cell.recip();
        self.silhouette.set(&body.hull.form, per_metre, |point| body.pose.to_world(point) * per_metre + 0.5);
        let reach = INFLUENCE + (padding(body, solids) * per_metre) as f32;
        let [columns, rows] = self.silhouette.extent(reach, [layout.stride, layout.rows]);
        let first = columns.start / 4 * 4;
        let row_quads =
            |row: usize| (first..columns.end).step_by(4).map(move |column| (row * layout.stride + column, column));
        if !rows.clone().flat_map(row_quads).any(|(quad, _)| grid.is_active(quad)) {
            return false;
        }
        self.quads.clear();
        for row in rows {
            let distances = self.silhouette.row(row, first, row_quads(row).len(), reach);
            for ((quad, column), distance) in row_quads(row).zip(distances) {
                let nearness = (reach - distance).fast_max(f32x4::ZERO);
                if nearness.simd_gt(f32x4::ZERO).any() {
                    self.nearness.set(quad, nearness);
                    self.quads.push((quad, [column as f32, row as f32]));
                }
            }
        }
        true
    }

    /// Takes the body's share of the faces and of the density kernels.
    fn cover(&mut self, walls: &mut Walls) {
        for &(quad, _) in &self.quads {
            if self.places[quad / 4] == UNCHANGED {
                self.places[quad / 4] = self.originals.len() as u32;
                self.originals.push((quad, walls.movable().map(|plane| plane.at(quad))));
            }
            let [open_x, open_y, share, room] = self.originals[self.places[quad / 4] as usize].1;
            let (nearness, is_hemmed) = (self.nearness.at(quad), share.simd_lt(f32x4::splat(HEMMED)));
            for (axis, bare) in [open_x, open_y].into_iter().enumerate() {
                let depth = (nearness + self.nearness.before(axis, quad)) * 0.5 - INFLUENCE;
                let open = walls.open[axis].at(quad);
                let left = open - unit(depth + 0.5) * bare;
                let least = (is_hemmed & left.simd_lt(open))
                    .select(f32x4::splat(CRACK), f32x4::ZERO)
                    .fast_max(f32x4::splat(AJAR as f32));
                let left = left & left.simd_ge(least);
                walls.open[axis].set(quad, left);
                self.taken[axis].set(quad, open - left);
            }
            walls.share.set(quad, unit(walls.share.at(quad) - share * tent_share(nearness - INFLUENCE)));
            walls.room.set(quad, unit(walls.room.at(quad) - room * tent_share(nearness - (INFLUENCE + LEEWAY))));
        }
    }

    fn list_grips(&mut self, body: &Rigid, grid: &Grid) {
        let (cell, origin) = (grid.layout.cell as f32, (body.origin + grid.layout.cell / 2.0).as_vec2());
        for &(quad, [column, row]) in self.quads.iter().filter(|&&(quad, _)| grid.is_active(quad)) {
            for axis in 0..2 {
                let depth = (self.nearness.at(quad) + self.nearness.before(axis, quad)) * 0.5 - INFLUENCE;
                let is_gripped =
                    depth.simd_lt(f32x4::splat(INFLUENCE)) & self.taken[axis].at(quad).simd_gt(f32x4::ZERO);
                for lane in (0..4).filter(|lane| is_gripped.to_bitmask() >> lane & 1 == 1) {
                    let arm = Vec2::new(column + lane as f32, row) * cell - origin;
                    let lever = f32x4::new(if axis == 0 { [1.0, 0.0, -arm.y, 0.0] } else { [0.0, 1.0, arm.x, 0.0] });
                    self.grips.push(Grip { axis, face: quad + lane, lever });
                }
            }
        }
    }

    fn list_facets(&mut self, body: &Rigid, layout: Layout) {
        let (cell, origin) = (layout.cell as f32, (body.origin + layout.cell / 2.0).as_vec2());
        // All pressure on a disc acts through its middle. The grid's errors would wind it up.
        let is_disc = matches!(body.hull.form, Form::Rounded { from, to, .. } if from == to);
        let hub = is_disc.then(|| (body.pose.position - body.origin).as_vec2());
        for &(quad, [column, row]) in &self.quads {
            let [x, y] = [0, 1].map(|axis| self.taken[axis].after(axis, quad) - self.taken[axis].at(quad));
            let arm_x = (LANES + column) * cell - origin.x;
            let lever = hub.map_or((arm_x, row * cell - origin.y), |hub| (f32x4::splat(hub.x), hub.y));
            let areas = f32x4::transpose([x, y, lever.0 * y - x * lever.1, f32x4::ZERO]);
            let [_, _, shares, _] = self.originals[self.places[quad / 4] as usize].1.map(f32x4::to_array);
            let (sizes, taken) = ((x * x + y * y).sqrt().to_array(), over_faces(&self.taken, quad).to_array());
            for lane in (0..4).filter(|&lane| sizes[lane] > 0.0) {
                self.facets.push(Facet {
                    cell: quad + lane,
                    area: areas[lane],
                    arm: Vec2::new(arm_x.as_array()[lane], row * cell - origin.y),
                    size: sizes[lane],
                    taken: taken[lane],
                    seam_end: 0.0,
                    is_hemmed: shares[lane] < HEMMED,
                });
            }
        }
        for &(quad, _) in &self.quads {
            for plane in self.taken.iter_mut().chain([&mut self.nearness]) {
                plane.set(quad, f32x4::ZERO);
            }
        }
    }

    /// Drops the facets of shut cells: those where a body lies against a wall or another body.
    fn keep_open_facets(&mut self, walls: &Walls, bodies: &Bodies, layout: Layout) {
        let [across, up] = &walls.open;
        let openness = |cell: usize| across[cell] + across[cell + 1] + up[cell] + up[cell + layout.stride];
        let mut kept = 0;
        for Immersed { index, facets: run, .. } in &mut self.bodies {
            let first = kept;
            for read in run.clone() {
                let facet = self.facets[read];
                let open = openness(facet.cell);
                if open > 0.0 {
                    self.facets[kept] = Facet { seam_end: open * (3.99 - open - facet.taken).clamp(0.0, 1.0), ..facet };
                    kept += 1;
                }
            }
            *run = first..kept;
            if bodies.all[*index].yields() {
                seep(&mut self.facets[first..kept], layout.cell as f32);
            }
        }
        self.facets.truncate(kept);
    }
}

/// No water gets into a seam on the grid, so a cork on the floor would never rise. Real water seeps in.
/// So the area of the seam is handed to the cells at its ends, whose pressure then acts on it. They share
/// it like two people carrying a plank, which is exact when the pressure changes evenly along the seam.
fn seep(facets: &mut [Facet], cell: f32) {
    let exposed: f32x4 = facets.iter().map(|facet| facet.area).sum();
    let ends: f32 = facets.iter().map(|facet| facet.seam_end).sum();
    let [x, y, moment, _] = exposed.to_array();
    let (normal, size) = Vec2::new(x, y).normalize_and_length();
    if ends < 0.1 || size < 1e-3 {
        return;
    }
    let along = |facet: &Facet| facet.arm.perp_dot(normal);
    let mean = facets.iter().map(|facet| facet.seam_end * along(facet)).sum::<f32>() / ends;
    let spread =
        facets.iter().map(|facet| facet.seam_end * (along(facet) - mean) * (along(facet) - mean)).sum::<f32>() / ends;
    // Ends that lie together cannot balance anything, and a load far outside them would need great forces.
    let offset = (moment / size - mean).clamp(-4.0 * spread.sqrt(), 4.0 * spread.sqrt());
    let tilt = offset / (spread + cell * cell);
    for facet in facets {
        facet.area -= exposed * (facet.seam_end / ends * (1.0 + tilt * (along(facet) - mean)));
    }
}

//! Cut cells: the static solids as the grid sees them, worked out once for each change of those.
//! [`super::body_raster`] then cuts the moving bodies into them.
//!
//! Each face is weighted by the fraction of its length that lies outside every solid, so the pressure solve sees a
//! curved wall as a curve and not as stairs. This is the variational boundary of Batty, Bertails and Bridson (2007).

use std::f64::consts::FRAC_1_SQRT_2 as DIAGONAL;

use glam::{DVec2, dvec2};
use wide::f32x4;

use super::{
    corner_distances::{CornerDistances, MAX_DISTANCE},
    ghost_faces::{self, GhostFace},
};
use crate::{
    lanes::{LANES, saturate},
    liquid::grid::{flood_fill::FloodFill, layout::Layout, plane::Plane, quad::all_quads},
    solids::{SPACINGS_PER_CELL, Solids},
};

/// Spacings: how far the surface of a solid holds liquid off. At half a spacing it would disturb a lattice at rest.
pub(crate) const SKIN: f64 = 0.25;

/// A face that is less open than this is closed: it would carry no flow, only noise.
pub(super) const MIN_FACE_FRACTION: f64 = 0.05;

/// A cell with a face that is less open than this lies at a wall, and its liquid may separate from that.
const BOUNDARY_FACE_FRACTION: f32 = 0.9;

/// Cells. A wall that lies this near to a face closes it, so that rounding cannot leave one along it ajar.
const FACE_TOLERANCE: f64 = 0.01;

/// Cells, rounded up. Every point of a cell is this near to one of its corners.
const HALF_DIAGONAL: f32 = 0.71;

/// The directions of gravity for which each region's highest cell is known.
const DOWNS: [DVec2; 8] = [
    DVec2::NEG_Y,
    DVec2::Y,
    DVec2::NEG_X,
    DVec2::X,
    dvec2(DIAGONAL, DIAGONAL),
    dvec2(DIAGONAL, -DIAGONAL),
    dvec2(-DIAGONAL, DIAGONAL),
    dvec2(-DIAGONAL, -DIAGONAL),
];

pub(crate) struct CutCells {
    /// The open fraction of each face.
    pub face_fraction: [Plane; 2],
    /// The open fraction of each cell's kernel, which is the density of a cell under water.
    pub volume_fraction: Plane,
    /// The same, without the thickening. Particles may lie in a thickened wall, and are no excess there.
    pub max_density: Plane,
    /// How far, in metres, any particle in a cell can move without coming near a static solid.
    pub clearance: Plane,
    /// How many cells the wall through a cell was thickened by, on each side.
    pub thickening: Plane,
    /// The open cells that touch a wall, in order.
    pub boundary_cells: Vec<usize>,
    pub ghost_faces: Vec<GhostFace>,
    /// For each connected open region, its highest cell with gravity along each of [`DOWNS`].
    highest_cells: Vec<[usize; DOWNS.len()]>,
}

impl CutCells {
    pub fn new(layout: Layout, solids: &Solids) -> Self {
        let distances = CornerDistances::measure(layout, solids);
        let open = [0, 1].map(|axis| face_fractions(layout, solids.size, &distances.thickened, axis));
        let faces = |cell: usize| [open[0][cell], open[0][cell + 1], open[1][cell], open[1][cell + layout.stride]];
        let is_open = |cell: usize| faces(cell).iter().any(|&fraction| fraction > 0.0);
        let is_at_wall = |&cell: &usize| faces(cell).iter().any(|&fraction| fraction < BOUNDARY_FACE_FRACTION);
        let open_cells = || (0..layout.cells()).filter(|&cell| is_open(cell));
        Self {
            volume_fraction: volume_fractions(layout, solids.size, &distances.thickened),
            max_density: volume_fractions(layout, solids.size, &distances.exact),
            clearance: clearances(layout, solids, &distances.exact),
            thickening: thickenings(layout, &distances),
            boundary_cells: open_cells().filter(is_at_wall).collect(),
            highest_cells: highest_cells(layout, &open, open_cells()),
            ghost_faces: ghost_faces::find(layout, solids.size, &distances, &open, is_open),
            face_fraction: open,
        }
    }

    /// The highest cell of each connected open region, or one near it.
    pub fn highest_cells(&self, gravity: DVec2) -> impl Iterator<Item = usize> {
        let nearest = (1..DOWNS.len())
            .fold(0, |best, next| if DOWNS[next].dot(gravity) > DOWNS[best].dot(gravity) { next } else { best });
        self.highest_cells.iter().map(move |cells| cells[nearest])
    }
}

fn face_fractions(layout: Layout, size: DVec2, distances: &Plane, axis: usize) -> Plane {
    let mut fractions = Plane::new(layout);
    for face in 0..layout.cells() {
        let ends = [face, face + layout.steps()[1 - axis]];
        let [a, b] = ends.map(|corner| f64::from(distances[corner]) - FACE_TOLERANCE);
        if a <= 0.0 && b <= 0.0 {
            continue;
        }
        let start = layout.corner(face) / layout.cell;
        let to_far_edge = size / layout.cell - start;
        if start[axis] < 0.5 || to_far_edge[axis] < FACE_TOLERANCE || start[1 - axis] < -0.5 {
            continue;
        }
        let (from, to) = (if a > 0.0 { 0.0 } else { a / (a - b) }, if b > 0.0 { 1.0 } else { a / (a - b) });
        let fraction = to.min(to_far_edge[1 - axis]) - from;
        fractions[face] = if fraction >= MIN_FACE_FRACTION { fraction as f32 } else { 0.0 };
    }
    fractions
}

/// The density that a particle in the open part of each quarter of a cell would give.
fn volume_fractions(layout: Layout, size: DVec2, distances: &Plane) -> Plane {
    let open_part = |distance: f32x4| saturate(distance * SPACINGS_PER_CELL as f32 + 0.5);
    let [width, height] = (size / layout.cell).as_vec2().to_array();
    let (mut fractions, mut quarter, mut row_sum) = (Plane::new(layout), Plane::new(layout), Plane::new(layout));
    for y in [0.25, 0.75] {
        all_quads(layout).for_each(|quad| row_sum.set(quad, f32x4::ZERO));
        for x in [0.25, 0.75] {
            for quad in all_quads(layout) {
                let [column, row] = quad.coordinates();
                let (across, up) = (LANES + (column as f32 - 1.0 + x), row as f32 - 1.0 + y);
                let [own, right, above, opposite] = distances.corners(quad);
                let to_solid = (own + (right - own) * x) * (1.0 - y) + (above + (opposite - above) * x) * y;
                let inside = open_part(across.fast_min(width - across)) * open_part(f32x4::splat(up.min(height - up)));
                quarter.set(quad, open_part(to_solid) * inside * 0.25);
            }
            splat_along(layout, 0, x, &quarter, &mut row_sum);
        }
        splat_along(layout, 1, y, &row_sum, &mut fractions);
    }
    fractions
}

/// Adds to each cell its linear weight of what lies at `offset` within it, and within the neighbour nearer to that.
fn splat_along(layout: Layout, axis: usize, offset: f32, from: &Plane, to: &mut Plane) {
    for quad in all_quads(layout) {
        let beside = if offset < 0.5 { from.after(axis, quad) } else { from.before(axis, quad) };
        to.set(quad, to.at(quad) + from.at(quad) * 0.75 + beside * 0.25);
    }
}

fn thickenings(layout: Layout, distances: &CornerDistances) -> Plane {
    let mut thickenings = Plane::new(layout);
    for quad in all_quads(layout) {
        let corners = distances.exact.corners(quad).into_iter().zip(distances.thickened.corners(quad));
        thickenings.set(quad, corners.fold(f32x4::ZERO, |most, (exact, thickened)| most.fast_max(exact - thickened)));
    }
    thickenings
}

fn clearances(layout: Layout, solids: &Solids, distances: &Plane) -> Plane {
    let mut clearances = Plane::new(layout);
    for quad in all_quads(layout) {
        let least = distances.corners(quad).into_iter().fold(f32x4::splat(MAX_DISTANCE as f32), f32x4::fast_min);
        let cells = (least - (SKIN / SPACINGS_PER_CELL) as f32) / solids.field.steepness() as f32 - HALF_DIAGONAL;
        let metres = cells.fast_max(f32x4::ZERO) * layout.cell as f32;
        clearances.set(quad, if solids.has_obstacles() { metres } else { f32::INFINITY.into() });
    }
    clearances
}

fn highest_cells(
    layout: Layout,
    face_fraction: &[Plane; 2],
    open_cells: impl Iterator<Item = usize>,
) -> Vec<[usize; DOWNS.len()]> {
    let (mut flood, mut found) = (FloodFill::new(layout), Vec::new());
    for start in open_cells {
        if flood.visited[start] {
            continue;
        }
        flood.fill(face_fraction, start, |_| true);
        let mut highest = [(f64::INFINITY, start); DOWNS.len()];
        for &cell in &flood.region {
            let corner = layout.corner(cell);
            for (highest, down) in highest.iter_mut().zip(DOWNS) {
                if corner.dot(down) < highest.0 {
                    *highest = (corner.dot(down), cell);
                }
            }
        }
        found.push(highest.map(|(_, cell)| cell));
    }
    found
}

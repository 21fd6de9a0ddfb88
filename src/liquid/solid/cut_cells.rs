//! Cut cells: the static solids as the grid sees them, worked out once for each change of those.
//! [`super::body_raster`] then cuts the moving bodies into them.
//!
//! Each face is weighted by the fraction of its length that lies outside every solid, so the pressure solve sees a
//! curved wall as a curve and not as stairs. This is the variational boundary of Batty, Bertails and Bridson (2007).

use glam::DVec2;
use wide::f32x4;

use super::{
    corner_distances::{CornerDistances, MAX_DISTANCE},
    ghost_faces::{self, GhostFace},
    peaks::Peak,
};
use crate::{
    lanes::{LANES, saturate},
    liquid::grid::{layout::Layout, plane::Plane, quad::all_quads, rect::Rect},
    solids::{SPACINGS_PER_CELL, Solids},
};

/// Spacings: how far the surface of a solid holds liquid off. At half a spacing it would disturb a lattice at rest.
pub(crate) const SKIN: f64 = 0.25;

/// A face that is less open than this is closed: it would carry no flow, only noise.
pub(crate) const MIN_FACE_FRACTION: f64 = 0.05;

/// A cell with a face that is less open than this lies at a wall, and its liquid may separate from that.
pub(crate) const BOUNDARY_FACE_FRACTION: f32 = 0.9;

/// Cells. A wall that lies this near to a face closes it, so that rounding cannot leave one along it ajar.
pub(crate) const FACE_TOLERANCE: f64 = 0.01;

/// Cells, rounded up. Every point of a cell is this near to one of its corners.
const HALF_DIAGONAL: f32 = 0.71;

/// Cells. Nearer than this to the border of a window, the cut cells are not those of the world.
pub(crate) const BORDER: usize = 6;

pub(crate) struct CutCells {
    pub layout: Layout,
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
    /// In order.
    pub peaks: Vec<Peak>,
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
            layout,
            volume_fraction: volume_fractions(layout, solids.size, &distances.thickened),
            max_density: volume_fractions(layout, solids.size, &distances.exact),
            clearance: clearances(layout, solids, &distances.exact),
            thickening: thickenings(layout, &distances),
            boundary_cells: open_cells().filter(is_at_wall).collect(),
            peaks: open_cells().filter_map(|cell| Peak::at(cell, layout, &open)).collect(),
            ghost_faces: ghost_faces::find(layout, solids.size, &distances, &open, is_open),
            face_fraction: open,
        }
    }

    /// Works out again those that lie in these `cells`, to the same bits as a new window would have.
    pub fn patch(&mut self, cells: Rect, solids: &Solids) {
        let (layout, cells) = (self.layout, cells.intersection(self.layout.rect()));
        if cells.is_empty() {
            return;
        }
        let new = Self::new(Layout::window(cells.grown(BORDER).intersection(layout.rect()), layout.cell), solids);
        let (from, mut new) = (new.layout, new);
        for (plane, new) in self.planes().into_iter().zip(new.planes()) {
            cells.iter().for_each(|at| plane[layout.index(at)] = new[from.index(at)]);
        }
        let splice = Splice { cells, from, to: layout };
        splice.apply(&mut self.boundary_cells, new.boundary_cells, |&cell| cell, |cell| splice.moved(cell));
        splice.apply(&mut self.peaks, new.peaks, |peak| peak.cell, |peak| peak.moved_to(splice.moved(peak.cell)));
        let move_ghost = |ghost: GhostFace| ghost.renumbered(|cell| splice.moved(cell));
        splice.apply(&mut self.ghost_faces, new.ghost_faces, |ghost| ghost.face, move_ghost);
    }

    fn planes(&mut self) -> [&mut Plane; 6] {
        let Self { face_fraction: [across, up], volume_fraction, max_density, clearance, thickening, .. } = self;
        [across, up, volume_fraction, max_density, clearance, thickening]
    }
}

/// Takes the items in some `cells` `from` the lists of one window `to` those of another.
#[derive(Clone, Copy)]
struct Splice {
    cells: Rect,
    from: Layout,
    to: Layout,
}

impl Splice {
    fn moved(self, cell: usize) -> usize {
        self.to.index(self.from.coordinates(cell))
    }

    /// Both lists are in the order of their cells.
    fn apply<T>(self, list: &mut Vec<T>, new: Vec<T>, cell_of: impl Fn(&T) -> usize, moved: impl Fn(T) -> T) {
        let holds = |layout: Layout, item: &T| self.cells.holds(layout.coordinates(cell_of(item)));
        let mut new = new.into_iter().filter(|item| holds(self.from, item)).map(moved).peekable();
        for old in
            std::mem::replace(list, Vec::with_capacity(list.len())).into_iter().filter(|item| !holds(self.to, item))
        {
            while let Some(earlier) = new.next_if(|item| cell_of(item) < cell_of(&old)) {
                list.push(earlier);
            }
            list.push(old);
        }
        list.extend(new);
    }
}

fn face_fractions(layout: Layout, size: DVec2, distances: &Plane, axis: usize) -> Plane {
    let mut fractions = Plane::new(layout);
    let mut between_open_cells = layout.interior();
    between_open_cells.start[axis] += 1;
    for face in between_open_cells.iter().map(|at| layout.index(at)) {
        let ends = [face, face + layout.steps()[1 - axis]];
        let [a, b] = ends.map(|corner| f64::from(distances[corner]) - FACE_TOLERANCE);
        if a <= 0.0 && b <= 0.0 {
            continue;
        }
        let to_far_edge = (size - layout.corner(face)) / layout.cell;
        if to_far_edge[axis] < FACE_TOLERANCE {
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
    // The last columns are left out, which a stencil would take for the neighbours of the first.
    let end = f32x4::splat(layout.interior().end[0] as f32);
    let (mut fractions, mut quarter, mut row_sum) = (Plane::new(layout), Plane::new(layout), Plane::new(layout));
    for y in [0.25, 0.75] {
        all_quads(layout).for_each(|quad| row_sum.set(quad, f32x4::ZERO));
        for x in [0.25, 0.75] {
            for quad in all_quads(layout) {
                let [column, row] = layout.coordinates(quad.cell());
                let columns = LANES + column as f32;
                let (across, up) = (columns + (x - 1.0), row as f32 - 1.0 + y);
                let [own, right, above, opposite] = distances.corners(quad);
                let to_solid = (own + (right - own) * x) * (1.0 - y) + (above + (opposite - above) * x) * y;
                let inside = open_part(across.fast_min(width - across)) * open_part(f32x4::splat(up.min(height - up)));
                quarter.set(quad, columns.simd_lt(end) & (open_part(to_solid) * inside * 0.25));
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
        let cells = (least - (SKIN / SPACINGS_PER_CELL) as f32) / solids.steepness_bound() as f32 - HALF_DIAGONAL;
        let metres = cells.fast_max(f32x4::ZERO) * layout.cell as f32;
        clearances.set(quad, if solids.has_obstacles() { metres } else { f32::INFINITY.into() });
    }
    clearances
}

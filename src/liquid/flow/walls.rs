//! The solids as the flow grid sees them, worked out once for each change of the solids.
//! `immersion` then lays the moving bodies over them.
//!
//! A face is open by the share of its length that lies outside every solid, so the pressure solve
//! sees a curved wall as a curve and not as stairs (Batty, Bertails and Bridson, 2007).

use std::f64::consts::{FRAC_1_SQRT_2 as SLANT, TAU};

use glam::{DVec2, dvec2};
use wide::f32x4;

use super::{
    SPACINGS_PER_CELL,
    boundary::{self, WallFace},
    plane::{Layout, Plane},
};
use crate::{
    geometry::rotation,
    lanes::{LANES, unit},
    solids::Solids,
};

/// How far the surface of a solid holds water off, in spacings.
pub(super) const SKIN: f64 = 0.25;

/// The thinnest wall, in cells, whose two sides never share a cell. Thinner ones are thickened to it.
const THINNEST: f64 = 1.45;

/// A face that is less open than this is shut: it would carry no flow, only noise.
pub(super) const AJAR: f64 = 0.05;

/// How far from a solid distances are measured, in cells. Nothing travels so far in a calm substep.
const HORIZON: f64 = 12.0;

/// The same into a solid.
const DEPTH: f64 = 4.0;

const DOWNS: [DVec2; 8] = [
    DVec2::NEG_Y,
    DVec2::Y,
    DVec2::NEG_X,
    DVec2::X,
    dvec2(SLANT, SLANT),
    dvec2(SLANT, -SLANT),
    dvec2(-SLANT, SLANT),
    dvec2(-SLANT, -SLANT),
];

pub(super) struct Walls {
    /// The revision of the solids that these stand for.
    pub revision: u64,
    /// The open share of each face.
    pub open: [Plane; 2],
    /// The density of a cell under water: the open share of its kernel.
    pub share: Plane,
    /// The same, without the thickening. Particles may lie in a thickened wall, and are no excess there.
    pub room: Plane,
    /// How far, in metres, any particle in a cell can move without coming near terrain or a body.
    pub freedom: Plane,
    /// How many cells the wall through a cell was thickened by, on each side.
    pub padding: Plane,
    /// The open cells that touch a wall.
    pub shore: Vec<usize>,
    /// For each connected open region, its highest cell with gravity along each of [`DOWNS`].
    summits: Vec<[usize; DOWNS.len()]>,
    pub faces: Vec<WallFace>,
}

/// Signed distances at the bottom left corner of every cell, in cells.
pub(super) struct Corners {
    pub exact: Plane,
    pub thickened: Plane,
}

impl Walls {
    pub fn new(layout: Layout, solids: &Solids) -> Self {
        let corners = Corners::measure(layout, solids);
        let open = [0, 1].map(|axis| open_shares(layout, solids.size, &corners.thickened, axis));
        let openings = |cell: usize| [open[0][cell], open[0][cell + 1], open[1][cell], open[1][cell + layout.stride]];
        let is_open = |cell: usize| openings(cell).iter().any(|&share| share > 0.0);
        let open_cells = || (0..layout.cells()).filter(|&cell| is_open(cell));
        Self {
            revision: solids.revision(),
            share: kernel_shares(layout, solids.size, &corners.thickened),
            room: kernel_shares(layout, solids.size, &corners.exact),
            freedom: freedom(layout, solids, &corners.exact),
            padding: padding(layout, &corners),
            shore: open_cells().filter(|&cell| openings(cell).iter().any(|&share| share < 0.9)).collect(),
            summits: summits(layout, &open, open_cells()),
            faces: boundary::wall_faces(layout, solids.size, &corners, &open, is_open),
            open,
        }
    }

    /// The highest cell of each connected open region, or one near it.
    pub fn summits(&self, gravity: DVec2) -> impl Iterator<Item = usize> {
        let nearest = (1..DOWNS.len())
            .fold(0, |best, next| if DOWNS[next].dot(gravity) > DOWNS[best].dot(gravity) { next } else { best });
        self.summits.iter().map(move |summits| summits[nearest])
    }

    /// The planes that moving bodies change.
    pub fn movable(&mut self) -> [&mut Plane; 4] {
        let [across, up] = &mut self.open;
        [across, up, &mut self.share, &mut self.room]
    }
}

impl Corners {
    fn measure(layout: Layout, solids: &Solids) -> Self {
        let (mut exact, mut thickened) = (Plane::new(layout), Plane::new(layout));
        let mut distances = vec![0.0; layout.stride];
        // One row past the last, so that every cell has all four corners.
        for first in (0..=layout.cells()).step_by(layout.stride) {
            solids.scan(
                layout.corner(first),
                layout.cell,
                (-DEPTH * layout.cell, HORIZON * layout.cell),
                &mut distances,
            );
            for (corner, distance) in
                (first..).zip(&distances).map(|(corner, &metres)| (corner, f64::from(metres) / layout.cell))
            {
                let added = if distance.abs() < THINNEST {
                    thickening(layout.corner(corner), layout.cell, solids)
                } else {
                    0.0
                };
                (exact[corner], thickened[corner]) = (distance as f32, (distance - added) as f32);
            }
        }
        Self { exact, thickened }
    }
}

/// How many cells to add to this side of the wall nearest to `point`. Probes go into the wall, and
/// one that comes out in the open tells how thin it is.
fn thickening(point: DVec2, cell: f64, solids: &Solids) -> f64 {
    let Some(nearest) = solids.nearest(point, THINNEST * cell) else { return 0.0 };
    let surface = point - nearest.normal * nearest.distance;
    // A peg, or the tip of a wall, parts nothing. Thickening it would only choke the gaps beside it.
    let goes_on = |way: DVec2| {
        let beside = surface + way * cell;
        beside.min(solids.size - beside).min_element() < 0.0 || solids.distance(beside, cell) < 0.25 * cell
    };
    // At a corner, it leaves a ring around this place in two separate stretches.
    let turns = || {
        let ring: [bool; 16] = std::array::from_fn(|step| goes_on(rotation(step as f64 * TAU / 16.0)));
        (0..16).filter(|&step| ring[step] && !ring[(step + 1) % 16]).count() >= 2
    };
    if !(goes_on(nearest.normal.perp()) && goes_on(-nearest.normal.perp()) || turns()) {
        return 0.0;
    }
    let missing = [0.25, 0.5, 1.0].map(|share| share * THINNEST).map(|depth| {
        let beyond = solids.distance(surface - nearest.normal * depth * cell, depth * cell) / cell;
        // A probe on the seam between two pieces of a body reads zero, and has not come out.
        if beyond > 0.01 { THINNEST - (depth - beyond) } else { 0.0 }
    });
    missing.into_iter().fold(0.0, f64::max) / 2.0
}

fn open_shares(layout: Layout, size: DVec2, distances: &Plane, axis: usize) -> Plane {
    // A wall that lies exactly along a face shuts it, whatever the rounding.
    const SLACK: f64 = 0.01;
    let mut open = Plane::new(layout);
    for face in 0..layout.cells() {
        let [a, b] = [face, face + layout.steps()[1 - axis]].map(|corner| f64::from(distances[corner]) - SLACK);
        if a <= 0.0 && b <= 0.0 {
            continue;
        }
        let start = layout.corner(face) / layout.cell;
        let to_far_edge = size / layout.cell - start;
        if start[axis] < 0.5 || to_far_edge[axis] < SLACK || start[1 - axis] < -0.5 {
            continue;
        }
        let (from, to) = (if a > 0.0 { 0.0 } else { a / (a - b) }, if b > 0.0 { 1.0 } else { a / (a - b) });
        let share = to.min(to_far_edge[1 - axis]) - from;
        open[face] = if share >= AJAR { share as f32 } else { 0.0 };
    }
    open
}

/// The density that a particle in the open part of each quarter of a cell would give.
fn kernel_shares(layout: Layout, size: DVec2, distances: &Plane) -> Plane {
    let covered = |distance: f32x4| unit(distance * SPACINGS_PER_CELL as f32 + 0.5);
    let [width, height] = (size / layout.cell).as_vec2().to_array();
    let quads = || (0..layout.cells()).step_by(4);
    let (mut shares, mut part, mut row_sum) = (Plane::new(layout), Plane::new(layout), Plane::new(layout));
    for y in [0.25, 0.75] {
        quads().for_each(|quad| row_sum.set(quad, f32x4::ZERO));
        for x in [0.25, 0.75] {
            for quad in quads() {
                let (across, up) =
                    (LANES + ((quad % layout.stride) as f32 - 1.0 + x), (quad / layout.stride) as f32 - 1.0 + y);
                let [own, right, above, opposite] = at_four_corners(distances, layout, quad);

                let to_solid = (own + (right - own) * x) * (1.0 - y) + (above + (opposite - above) * x) * y;
                let inside = covered(across.fast_min(width - across)) * covered(f32x4::splat(up.min(height - up)));
                part.set(quad, covered(to_solid) * inside * 0.25);
            }
            spread_along(0, x, &part, &mut row_sum, quads());
        }
        spread_along(1, y, &row_sum, &mut shares, quads());
    }
    shares
}

/// Adds to each cell its weight of what lies at `offset` within it, and within the neighbour that is nearer to that.
fn spread_along(axis: usize, offset: f32, from: &Plane, to: &mut Plane, quads: impl Iterator<Item = usize>) {
    for quad in quads {
        let beside = if offset < 0.5 { from.after(axis, quad) } else { from.before(axis, quad) };
        to.set(quad, to.at(quad) + from.at(quad) * 0.75 + beside * 0.25);
    }
}

fn padding(layout: Layout, corners: &Corners) -> Plane {
    let mut padding = Plane::new(layout);
    for quad in (0..layout.cells()).step_by(4) {
        let added = at_four_corners(&corners.exact, layout, quad).into_iter().zip(at_four_corners(
            &corners.thickened,
            layout,
            quad,
        ));
        padding.set(quad, added.fold(f32x4::ZERO, |most, (exact, thickened)| most.fast_max(exact - thickened)));
    }
    padding
}

fn at_four_corners(plane: &Plane, layout: Layout, quad: usize) -> [f32x4; 4] {
    [0, 1, layout.stride, layout.stride + 1].map(|step| f32x4::new([0, 1, 2, 3].map(|lane| plane[quad + step + lane])))
}

fn freedom(layout: Layout, solids: &Solids, distances: &Plane) -> Plane {
    let mut freedom = Plane::new(layout);
    for quad in (0..layout.cells()).step_by(4) {
        let least =
            at_four_corners(distances, layout, quad).into_iter().fold(f32x4::splat(HORIZON as f32), f32x4::fast_min);
        // Every point of the cell is within half a diagonal of a corner.
        let cells = (least - (SKIN / SPACINGS_PER_CELL) as f32) / solids.field.steepness() as f32 - 0.71;
        let metres = cells.fast_max(f32x4::ZERO) * layout.cell as f32;
        freedom.set(quad, if solids.any_inside() { metres } else { f32::INFINITY.into() });
    }
    freedom
}

fn summits(layout: Layout, open: &[Plane; 2], cells: impl Iterator<Item = usize>) -> Vec<[usize; DOWNS.len()]> {
    let mut seen = vec![false; layout.cells()];
    let (mut summits, mut region) = (Vec::new(), Vec::new());
    for cell in cells {
        if !seen[cell] {
            flood(layout, open, cell, &mut seen, &mut region, |_| true, |_| true);
            let mut highest = [(f64::INFINITY, cell); DOWNS.len()];
            for (cell, place) in region.iter().map(|&cell| (cell, layout.corner(cell))) {
                for (highest, down) in
                    highest.iter_mut().zip(DOWNS).filter(|(highest, down)| place.dot(*down) < highest.0)
                {
                    *highest = (place.dot(down), cell);
                }
            }
            summits.push(highest.map(|(_, cell)| cell));
        }
    }
    summits
}

/// Replaces `region` with the cells joined to `start` by open faces, and marks them in `seen`. It enters
/// only cells that it `may`. It stops early, and returns false, at the first cell that does not `belong`.
pub(super) fn flood(
    layout: Layout,
    open: &[Plane; 2],
    start: usize,
    seen: &mut [bool],
    region: &mut Vec<usize>,
    may: impl Fn(usize) -> bool,
    belongs: impl Fn(usize) -> bool,
) -> bool {
    region.clear();
    region.push(start);
    seen[start] = true;
    let mut next = 0;
    while let Some(&cell) = region.get(next) {
        if !belongs(cell) {
            return false;
        }
        for (open, step) in open.iter().zip(layout.steps()) {
            for (face, neighbour) in [(cell, cell - step), (cell + step, cell + step)] {
                if open[face] > 0.0 && may(neighbour) && !std::mem::replace(&mut seen[neighbour], true) {
                    region.push(neighbour);
                }
            }
        }
        next += 1;
    }
    true
}

//! The mesh of a soft body at rest: a coarse lattice of bilinear elements, with the outline embedded in it.
//!
//! So any shape gets elements that are all alike, however sharp or intricate its outline. Coordinates are the body's
//! own, whose origin is its centre of mass.

use std::ops::Range;

use glam::{DVec2, dvec2};

use super::cut_cells::{CutCell, cut};
use crate::geometry::{Aabb, Pose, polygon};

/// A lattice with more is made coarser.
pub(crate) const MAX_NODES: usize = 256;

/// Spacings: the side of an element, or the shape's thickness if that is less. It is about four of the liquid's cells.
const SIDE: f64 = 7.5;

/// But a shape's area is divided into about this many elements at least,
const MIN_ELEMENTS: f64 = 9.0;

/// and this many at most,
const MAX_ELEMENTS: f64 = 40.0;

/// and its length into no more than these.
const MAX_ELEMENTS_ALONG: f64 = 32.0;

/// A lattice is turned to lie along the longest edge if that leaves it less than this share of its area.
const TIGHTER: f64 = 0.95;

/// The factor by which the elements grow, for as long as there are too many nodes.
const COARSENING: f64 = 1.2;

/// A convex shape that is no longer than this many times its width cannot fold.
const MAX_STOUT_ASPECT: usize = 3;

/// An element is at least this wide, as a share of its length.
const MIN_ASPECT: f64 = 0.25;

/// An element is as stiff as if at least this share of it held material. With less, its empty corners would flap.
const MIN_COVERAGE: f64 = 0.25;

/// As a share of an element's side: the outline gets no corner at a line of the lattice if it has one this near.
const MIN_EDGE: f64 = 0.15;

/// How far under the outline the probes lie: this share of an element's side,
const PROBE_DEPTH_BY_SIDE: f64 = 0.1;

/// or this share of the thickness if that is less.
const PROBE_DEPTH_BY_THICKNESS: f64 = 0.2;

/// A point of the material, as a weighted sum of the nodes of its element.
#[derive(Clone, Copy)]
pub(crate) struct Embedding {
    pub nodes: [u16; 4],
    pub weights: [f64; 4],
}

impl Embedding {
    /// The value there of what has these `values` at the nodes.
    #[inline(always)]
    pub fn gather(&self, values: &[DVec2]) -> DVec2 {
        let term = |corner: usize| values[usize::from(self.nodes[corner])] * self.weights[corner];
        (term(0) + term(1)) + (term(2) + term(3))
    }

    /// Shares a `value` there among the nodes.
    #[inline(always)]
    pub fn scatter(&self, value: DVec2, values: &mut [DVec2]) {
        (0..4).for_each(|corner| values[usize::from(self.nodes[corner])] += value * self.weights[corner]);
    }
}

pub(super) struct Element {
    /// Its bottom left, bottom right, top left and top right.
    pub nodes: [usize; 4],
    /// Square metres, for which its stiffness counts.
    pub area: f64,
    /// Of its nodes' shape functions, at the centroid of its material.
    pub gradients: [DVec2; 4],
}

/// A side of the outline, which lies within one element.
pub(super) struct Edge {
    pub start: Embedding,
    /// The same nodes' weights at its end.
    pub end_weights: [f64; 4],
    /// A point a little under the surface at its start. It stays outside whatever the outline only touches.
    pub probe: Embedding,
    /// The edge that starts at its end.
    pub next: usize,
}

pub(crate) struct Lattice {
    pub(super) nodes: Vec<DVec2>,
    /// Each node's share of the mass.
    pub(super) mass_shares: Vec<f64>,
    /// For each node, the first that shares an element with it.
    pub(super) first_neighbours: Vec<usize>,
    pub(super) elements: Vec<Element>,
    /// Of each whole element, in square metres.
    pub(super) element_area: f64,
    /// With the material on their left.
    pub(super) edges: Vec<Edge>,
    /// The runs of those that close.
    pub(super) loops: Vec<Range<usize>>,
    /// Metres: the root of an element's area, and how far under the outline the probes lie.
    pub side: f64,
    pub probe_depth: f64,
    pub is_convex: bool,
    /// Whether it is too stout to fold over and touch itself.
    pub is_stout: bool,
}

/// Where the lattice lies.
struct Grid {
    pose: Pose,
    /// Of one square, in metres.
    size: DVec2,
    counts: [usize; 2],
}

impl Grid {
    /// With squares of about this `side`. It lies along the longest edge if it is smaller so, and has no more columns than
    /// rows, which keeps the matrix narrow.
    fn around(loops: &[Vec<DVec2>], side: f64) -> Self {
        let bounds_along = |rotation: DVec2| {
            Aabb::around(loops.iter().flatten().map(|&point| Pose { rotation, ..Pose::IDENTITY }.to_local(point)))
        };
        let extent = |rotation: DVec2| bounds_along(rotation).max - bounds_along(rotation).min;
        let edges = loops.iter().flat_map(|points| polygon::sides(points)).map(|(from, to)| to - from);
        let longest = edges.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default().normalize_or(DVec2::X);
        let is_tighter = extent(longest).element_product() < TIGHTER * extent(DVec2::X).element_product();
        let rotation = if is_tighter { longest } else { DVec2::X };
        let rotation = if extent(rotation).x > extent(rotation).y { rotation.perp() } else { rotation };

        let extent = extent(rotation);
        let side = side.max(extent.y / MAX_ELEMENTS_ALONG);
        let (extent, counts) = (extent.max(DVec2::splat(MIN_ASPECT * side)), (extent / side).round().max(DVec2::ONE));
        let position = rotation.rotate(bounds_along(rotation).center() - extent / 2.0);
        Self { pose: Pose { position, rotation }, size: extent / counts, counts: counts.to_array().map(|n| n as usize) }
    }

    fn to_squares(&self, point: DVec2) -> DVec2 {
        self.pose.to_local(point) / self.size
    }

    /// The lowest corner of a square.
    fn corner(&self, square: usize) -> DVec2 {
        dvec2((square % self.counts[0]) as f64, (square / self.counts[0]) as f64)
    }

    /// The ends of the pieces into which its lines cut the sides of a loop.
    fn split(&self, points: &[DVec2]) -> Vec<DVec2> {
        let mut ends = Vec::new();
        for (from, to) in polygon::sides(points) {
            let (start, end) = (self.to_squares(from), self.to_squares(to));
            let crossings = |axis: usize| {
                let lines = start[axis].min(end[axis]).ceil() as usize..start[axis].max(end[axis]).ceil() as usize;
                lines.map(move |line| (line as f64 - start[axis]) / (end - start)[axis])
            };
            let mut shares: Vec<f64> = crossings(0).chain(crossings(1)).collect();
            shares.sort_unstable_by(f64::total_cmp);
            let (least, mut last) = (MIN_EDGE / start.distance(end), 0.0);
            ends.push(from);
            for share in shares {
                if share - last > least && 1.0 - share > least {
                    ends.push(from.lerp(to, share));
                    last = share;
                }
            }
        }
        ends
    }
}

/// Of a square, in the order of an element's nodes.
const CORNERS: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE];

/// The bilinear shape functions, from 0 to 1 across an element.
fn weights(at: DVec2) -> [f64; 4] {
    [(1.0 - at.x) * (1.0 - at.y), at.x * (1.0 - at.y), (1.0 - at.x) * at.y, at.x * at.y]
}

impl Lattice {
    /// For `loops` that have the material on their left, and enclose this `area` and `thickness` of it.
    pub fn new(loops: &[Vec<DVec2>], area: f64, thickness: f64, spacing: f64) -> Self {
        let mut side = thickness.min(SIDE * spacing).clamp((area / MAX_ELEMENTS).sqrt(), (area / MIN_ELEMENTS).sqrt());
        loop {
            let grid = Grid::around(loops, side);
            let in_squares = |points: &Vec<DVec2>| points.iter().map(|&point| grid.to_squares(point)).collect();
            let cells = cut(&loops.iter().map(in_squares).collect::<Vec<_>>(), grid.counts);
            let (corners, count) = number_nodes(&cells, grid.counts[0]);
            if count <= MAX_NODES {
                let mut lattice = Self::of_cells(&grid, &cells, &corners, count, thickness);
                loops.iter().for_each(|points| lattice.embed(points, &grid, &cells, &corners));
                lattice.is_convex = matches!(loops, [points] if polygon::inward_corner(points).is_none());
                lattice.is_stout = lattice.is_convex && grid.counts[1] <= MAX_STOUT_ASPECT * grid.counts[0];
                return lattice;
            }
            side = grid.size.max_element().max(side) * COARSENING;
        }
    }

    /// Without its outline.
    fn of_cells(grid: &Grid, cells: &[CutCell], corners: &[[usize; 4]], count: usize, thickness: f64) -> Self {
        let (element_area, coverage) =
            (grid.size.element_product(), cells.iter().map(|cell| cell.coverage).sum::<f64>());
        let mut lattice = Self {
            nodes: vec![DVec2::ZERO; count],
            mass_shares: vec![0.0; count],
            first_neighbours: (0..count).collect(),
            elements: Vec::new(),
            element_area,
            edges: Vec::new(),
            loops: Vec::new(),
            side: element_area.sqrt(),
            probe_depth: (PROBE_DEPTH_BY_SIDE * element_area.sqrt()).min(PROBE_DEPTH_BY_THICKNESS * thickness),
            is_convex: false,
            is_stout: false,
        };
        for (square, (cell, &nodes)) in cells.iter().zip(corners).enumerate().filter(|(_, (cell, _))| cell.is_used) {
            let (at, first) = (cell.centroid(), nodes.into_iter().fold(count, usize::min));
            for (corner, node) in nodes.into_iter().enumerate() {
                lattice.nodes[node] = grid.pose.to_world((grid.corner(square) + CORNERS[corner]) * grid.size);
                lattice.mass_shares[node] += weights(at)[corner] * cell.coverage / coverage;
                lattice.first_neighbours[node] = lattice.first_neighbours[node].min(first);
            }
            // One with no material ties two parts together.
            let share = if cell.coverage > 0.0 { cell.coverage.max(MIN_COVERAGE) } else { 1.0 };
            let slopes =
                [dvec2(at.y - 1.0, at.x - 1.0), dvec2(1.0 - at.y, -at.x), dvec2(-at.y, 1.0 - at.x), dvec2(at.y, at.x)];
            let gradients = slopes.map(|slope| grid.pose.rotation.rotate(slope / grid.size));
            lattice.elements.push(Element { nodes, area: share * element_area, gradients });
        }
        lattice
    }

    /// Adds one loop of the outline.
    fn embed(&mut self, points: &[DVec2], grid: &Grid, cells: &[CutCell], corners: &[[usize; 4]]) {
        let (points, first) = (grid.split(points), self.edges.len());
        for (index, (from, to)) in polygon::sides(&points).enumerate() {
            let inward = (to - from).perp().normalize_or_zero();
            let before = (from - points[(index + points.len() - 1) % points.len()]).perp().normalize_or_zero();
            // Just inside, so that an edge on a line of the lattice goes to the square that has its material.
            let middle = grid.to_squares(from.midpoint(to) + inward * (self.probe_depth / 100.0));
            let distance = |&square: &usize| {
                Aabb { min: grid.corner(square), max: grid.corner(square) + 1.0 }.distance_squared(middle)
            };
            let filled = (0..cells.len()).filter(|&square| cells[square].coverage > 0.0);
            let square = filled.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
            let embedding = |point: DVec2| Embedding {
                nodes: corners[square].map(|node| node as u16),
                weights: weights(grid.to_squares(point) - grid.corner(square)),
            };
            self.edges.push(Edge {
                start: embedding(from),
                end_weights: embedding(to).weights,
                probe: embedding(from + (inward + before).normalize_or_zero() * self.probe_depth),
                next: first + (index + 1) % points.len(),
            });
        }
        self.loops.push(first..self.edges.len());
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }
}

/// The nodes at the corners of each square that is used, and how many there are. Squares that are joined share theirs.
fn number_nodes(cells: &[CutCell], columns: usize) -> (Vec<[usize; 4]>, usize) {
    // A union–find forest over the corners of all squares.
    let mut parents: Vec<usize> = (0..4 * cells.len()).collect();
    let root = |parents: &[usize], mut corner: usize| {
        while parents[corner] != corner {
            corner = parents[corner];
        }
        corner
    };
    for (square, cell) in cells.iter().enumerate() {
        let sides = [(1, [(1, 0), (3, 2)]), (columns, [(2, 0), (3, 1)])];
        for ((step, pairs), _) in sides.into_iter().zip(cell.is_joined).filter(|&(_, is_joined)| is_joined) {
            for (own, other) in pairs {
                let (a, b) = (root(&parents, 4 * square + own), root(&parents, 4 * (square + step) + other));
                parents[a.max(b)] = a.min(b);
            }
        }
    }
    let (mut corners, mut count) = (vec![[0; 4]; cells.len()], 0);
    // Row by row: the bottom corners of its squares, and then their top ones.
    for (row, half) in (0..cells.len() / columns).flat_map(|row| [(row, 0), (row, 2)]) {
        for square in (row * columns..(row + 1) * columns).filter(|&square| cells[square].is_used) {
            for corner in half..half + 2 {
                let root = root(&parents, 4 * square + corner);
                corners[square][corner] = if root == 4 * square + corner { count } else { corners[root / 4][root % 4] };
                count += usize::from(root == 4 * square + corner);
            }
        }
    }
    (corners, count)
}

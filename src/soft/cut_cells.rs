//! Cuts a shape along the lines of a grid of unit squares, and joins the squares that its material runs between.

use glam::DVec2;

use crate::geometry::polygon;

/// As a share of a square, or of its side. Any less is rounding.
const NEGLIGIBLE: f64 = 1e-9;

/// What one square holds of the shape.
#[derive(Clone, Copy, Default)]
pub(super) struct CutCell {
    /// From 0 to 1.
    pub coverage: f64,
    /// The first moment of that, about the square's lowest corner.
    moment: DVec2,
    /// For each axis, how much of the square's lower and upper side has material along it.
    sides: [[f64; 2]; 2],
    /// Whether it is a finite element: it holds material, or ties two parts together.
    pub is_used: bool,
    /// For each axis, whether it shares its nodes with the next square.
    pub is_joined: [bool; 2],
}

impl CutCell {
    /// Of its material, from 0 to 1 across it.
    pub fn centroid(&self) -> DVec2 {
        if self.coverage > 0.0 {
            (self.moment / self.coverage).clamp(DVec2::ZERO, DVec2::ONE)
        } else {
            DVec2::splat(0.5)
        }
    }

    /// Adds a loop that lies within it, in its own coordinates.
    fn add(&mut self, points: &[DVec2]) {
        for (from, to) in polygon::sides(points) {
            let area = from.perp_dot(to) / 2.0;
            self.coverage += area;
            self.moment += (from + to) * (area / 3.0);
            for (axis, end) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                if from[axis] == end as f64 && to[axis] == end as f64 {
                    self.sides[axis][end] += (to - from)[1 - axis];
                }
            }
        }
    }
}

/// The squares of a grid with these `counts` of columns and rows, row by row. The `loops` have the material on their
/// left. Two squares are joined only where material crosses the side between them, so the arms of a fork move apart.
/// Parts that lie apart are tied together by empty squares, along every shortest way.
pub(super) fn cut(loops: &[Vec<DVec2>], counts @ [columns, rows]: [usize; 2]) -> Vec<CutCell> {
    let mut cells = vec![CutCell::default(); columns * rows];
    for (points, row) in loops.iter().flat_map(|points| (0..rows).map(move |row| (points, row))) {
        let band = slab(points, 1, row);
        (0..columns).for_each(|column| cells[row * columns + column].add(&slab(&band, 0, column)));
    }
    for cell in &mut cells {
        cell.is_used = cell.coverage > NEGLIGIBLE;
        cell.coverage = if cell.is_used { cell.coverage } else { 0.0 };
    }
    for index in 0..cells.len() {
        for (next, axis) in neighbours(index, counts).filter(|&(next, _)| next > index) {
            let has_material = |cell: CutCell, end: usize| cell.is_used && cell.sides[axis][end].abs() > NEGLIGIBLE;
            cells[index].is_joined[axis] = has_material(cells[index], 1) && has_material(cells[next], 0);
        }
    }
    while tie_nearest_part(&mut cells, counts) {}
    cells
}

/// The part of a loop from `start` to `start + 1` along an `axis`, moved to lie from 0 to 1 (Sutherland and Hodgman, 1974).
fn slab(points: &[DVec2], axis: usize, start: usize) -> Vec<DVec2> {
    let mut points: Vec<DVec2> = points.iter().map(|&point| point - DVec2::AXES[axis] * start as f64).collect();
    for (level, sign) in [(0.0, 1.0), (1.0, -1.0)] {
        let (is_kept, mut kept) = (|point: DVec2| (point[axis] - level) * sign >= 0.0, Vec::new());
        for (from, to) in polygon::sides(&points) {
            kept.extend(is_kept(from).then_some(from));
            if is_kept(from) != is_kept(to) {
                let mut crossing = from.lerp(to, (level - from[axis]) / (to - from)[axis]);
                crossing[axis] = level;
                kept.push(crossing);
            }
        }
        points = kept;
    }
    points
}

/// The squares beside one, each with the axis along which it lies.
fn neighbours(index: usize, [columns, rows]: [usize; 2]) -> impl Iterator<Item = (usize, usize)> {
    let (column, row) = (index % columns, index / columns);
    let before = [(column > 0).then(|| (index - 1, 0)), (row > 0).then(|| (index - columns, 1))];
    let after = [(column + 1 < columns).then_some((index + 1, 0)), (row + 1 < rows).then_some((index + columns, 1))];
    before.into_iter().chain(after).flatten()
}

/// Ties the part with the first square to the nearest other one, by a breadth-first search. Returns whether there was any.
fn tie_nearest_part(cells: &mut [CutCell], counts: [usize; 2]) -> bool {
    let Some(first) = cells.iter().position(|cell| cell.is_used) else { return false };
    let (mut is_reached, mut part, mut done) = (vec![false; cells.len()], vec![first], 0);
    is_reached[first] = true;
    while let Some(&index) = part.get(done) {
        for (next, axis) in neighbours(index, counts) {
            if cells[index.min(next)].is_joined[axis] && !std::mem::replace(&mut is_reached[next], true) {
                part.push(next);
            }
        }
        done += 1;
    }
    let (mut front, mut came_from, mut is_tied) = (part, vec![None; cells.len()], false);
    while !front.is_empty() && !is_tied {
        for index in std::mem::take(&mut front) {
            for (mut next, axis) in neighbours(index, counts) {
                if std::mem::replace(&mut is_reached[next], true) {
                    continue;
                }
                came_from[next] = Some((index, axis));
                front.push(next);
                if cells[next].is_used {
                    is_tied = true;
                    while let Some((before, axis)) = came_from[next] {
                        (cells[before].is_used, cells[before.min(next)].is_joined[axis]) = (true, true);
                        next = before;
                    }
                }
            }
        }
    }
    is_tied
}

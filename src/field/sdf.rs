//! The signed distance field: a small grid of distances, negative inside solids.

use glam::{DVec2, dvec2};

use super::{budget::TooIntricate, csg::Csg};
use crate::geometry::{Aabb, Nearest};

/// The side of a block of patches whose steepness is kept, so that an edit need not measure it all again.
const BLOCK: usize = 16;

/// Cells: how far from a patch's surface its samples may be. It is the diagonal of one at the edge, and a little more.
const SAMPLE_REACH: f64 = 3.0;

/// The share of a sample that rounding may have changed, with room to spare.
const ROUNDING: f64 = 1e-6;

/// Cells: how far from itself a sample is blended in. Those beside the outermost reach the edge.
const BLEND_REACH: f64 = 1.5;

/// Distances sampled at the centres of square cells, and read back bilinearly.
#[derive(Clone)]
pub(crate) struct Field {
    /// Row by row from the bottom.
    samples: Vec<f32>,
    columns: usize,
    rows: usize,
    /// The side of a cell, in metres.
    cell: f64,
    /// No gradient in the world is longer, so the zero contour is at least `distance / steepness` away.
    steepness: f64,
    /// The same for each block, row by row.
    block_steepness: Vec<f64>,
    /// Whether any of the world may be solid.
    has_terrain: bool,
}

/// The bilinear function between four samples: `base + slope·s + twist·s.x·s.y`, where `s` is the
/// offset in cells from the lowest of them.
pub(super) struct Patch {
    /// The column and row of that sample.
    origin: DVec2,
    base: f64,
    slope: DVec2,
    pub twist: f64,
}

impl Patch {
    pub fn value(&self, at: DVec2) -> f64 {
        let s = at - self.origin;
        self.base + self.slope.dot(s) + self.twist * s.x * s.y
    }

    /// Metres per cell.
    pub fn gradient(&self, at: DVec2) -> DVec2 {
        let s = at - self.origin;
        self.slope + self.twist * dvec2(s.y, s.x)
    }
}

impl Field {
    /// Samples `terrain` over a world of `size`, with `resolution` samples along its longer side.
    pub fn new(terrain: &Csg, size: DVec2, resolution: usize) -> Result<Self, TooIntricate> {
        let cell = Self::cell_for(size, resolution);
        let [columns, rows] = Self::dimensions(size, cell);
        let mut samples = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            let mut previous = None;
            for column in 0..columns {
                let distance = terrain.distance(place(column, row) * cell, size.length(), previous)?;
                samples.push(distance as f32);
                previous = Some((distance, cell));
            }
        }
        Ok(Self::from_samples(samples, size, cell))
    }

    /// The same for `terrain` that differs from this field's only within `change`. A sample that is nearer
    /// to some surface than to that stays as it is.
    pub fn after_change(&self, terrain: &Csg, size: DVec2, change: Aabb) -> Result<Self, TooIntricate> {
        let (mut field, cell) = (self.clone(), self.cell);
        let (across, mut is_stale) = (self.blocks_across(), vec![false; self.block_steepness.len()]);
        for (row, samples) in field.samples.chunks_mut(self.columns).enumerate() {
            let mut column = 0;
            while column < self.columns {
                let point = place(column, row) * cell;
                let slack = change.distance_squared(point).sqrt() - (1.0 + ROUNDING) * f64::from(samples[column].abs());
                if slack <= 0.0 {
                    let previous = column.checked_sub(1).map(|before| (samples[before].into(), cell));
                    samples[column] = terrain.distance(point, size.length(), previous)? as f32;
                    for [left, down] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
                        is_stale[row.saturating_sub(down) / BLOCK * across + column.saturating_sub(left) / BLOCK] =
                            true;
                    }
                }
                // Neither distance changes by more than a cell from one sample to the next.
                column += 1 + ((slack / (2.01 * cell)) as usize).min(self.columns);
            }
        }
        Ok(field.summed_up(|block| is_stale[block]))
    }

    /// Holds all the places, within `reach` of a surface or on another side of it, where an `earlier` field differs.
    pub fn difference_from(&self, earlier: &Self, reach: f64) -> Aabb {
        if self.cell != earlier.cell {
            return Aabb::EVERYWHERE;
        }
        let (near, mut changed) = ((reach + SAMPLE_REACH * self.cell) as f32, Aabb::EMPTY);
        let rows = self.samples.chunks(self.columns).zip(earlier.samples.chunks(self.columns)).enumerate();
        for (row, (new, old)) in
            rows.filter(|(_, (new, old))| bytemuck::cast_slice::<_, u8>(new) != bytemuck::cast_slice::<_, u8>(old))
        {
            let differs = |&column: &usize| new[column].clamp(-near, near) != old[column].clamp(-near, near);
            changed = changed
                .union(Aabb::around((0..self.columns).filter(differs).map(|column| place(column, row) * self.cell)));
        }
        changed.grown(BLEND_REACH * self.cell)
    }

    pub(super) fn cell_for(size: DVec2, resolution: usize) -> f64 {
        size.max_element() / resolution as f64
    }

    /// Columns and rows. A sliver of a world still gets two samples across, so that it has a gradient.
    pub(super) fn dimensions(size: DVec2, cell: f64) -> [usize; 2] {
        (size / cell - 1e-9).ceil().to_array().map(|count| (count as usize).max(2))
    }

    pub fn from_samples(samples: Vec<f32>, size: DVec2, cell: f64) -> Self {
        let [columns, rows] = Self::dimensions(size, cell);
        let block_steepness = vec![0.0; columns.div_ceil(BLOCK) * rows.div_ceil(BLOCK)];
        Self { samples, columns, rows, cell, steepness: 1.0, block_steepness, has_terrain: false }.summed_up(|_| true)
    }

    fn blocks_across(&self) -> usize {
        self.columns.div_ceil(BLOCK)
    }

    /// With all that follows from its samples, which have changed in the blocks that are `stale`.
    fn summed_up(mut self, is_stale: impl Fn(usize) -> bool) -> Self {
        for block in (0..self.block_steepness.len()).filter(|&block| is_stale(block)) {
            self.block_steepness[block] = self.steepest_gradient(block);
        }
        self.steepness = self.block_steepness.iter().copied().fold(1.0, f64::max);
        self.has_terrain = self.samples.iter().any(|&distance| f64::from(distance) < SAMPLE_REACH * self.cell);
        self
    }

    pub fn has_terrain(&self) -> bool {
        self.has_terrain
    }

    /// The samples, row by row from the bottom, and how many make a row.
    pub fn samples(&self) -> (&[f32], usize) {
        (&self.samples, self.columns)
    }

    pub fn cell(&self) -> f64 {
        self.cell
    }

    /// The bilinear distance. The outer half cell extrapolates, and beyond it the value holds.
    pub fn distance(&self, point: DVec2) -> f64 {
        let at = self.in_cells(point);
        self.patch(at).value(at)
    }

    /// The four samples that `distance` blends at `point`: where each lies, its value and its weight.
    #[cfg(any(test, meniscus_js))]
    pub fn stencil(&self, point: DVec2) -> [(DVec2, f64, f64); 4] {
        let at = self.in_cells(point);
        let patch = self.patch(at);
        [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|corner| {
            let weight = (1.0 - corner + (2.0 * corner - 1.0) * (at - patch.origin)).element_product();
            ((patch.origin + corner + 0.5) * self.cell, patch.value(patch.origin + corner), weight)
        })
    }

    /// The normalised gradient. Where that vanishes, midway between two surfaces, the answer is the
    /// gradient half a cell aside, which points away from one of them. On a plateau it is straight up.
    pub fn normal(&self, point: DVec2) -> DVec2 {
        let asides = [DVec2::ZERO, dvec2(0.0, 0.51), dvec2(0.51, 0.0), dvec2(0.0, -0.51), dvec2(-0.51, 0.0)];
        let gradients = asides.into_iter().map(|aside| {
            let at = self.in_cells(point + aside * self.cell);
            self.patch(at).gradient(at) / self.cell
        });
        gradients.into_iter().find(|gradient| gradient.length_squared() > 1e-10).map_or(DVec2::Y, DVec2::normalize)
    }

    /// The surface nearest to `point`, if the field there is below `reach`.
    pub fn nearest(&self, point: DVec2, reach: f64) -> Option<Nearest> {
        let distance = self.distance(point);
        (distance < reach).then(|| Nearest { distance, normal: self.normal(point) })
    }

    pub fn steepness(&self) -> f64 {
        self.steepness
    }

    /// Coordinates in which samples lie on whole numbers.
    pub(super) fn in_cells(&self, point: DVec2) -> DVec2 {
        // Unlike `clamp`, these are plain comparisons in wasm.
        let within = |at: f64, count: usize| {
            if at > count as f64 {
                count as f64
            } else if at > 0.0 {
                at
            } else {
                0.0
            }
        };
        dvec2(within(point.x / self.cell, self.columns), within(point.y / self.cell, self.rows)) - 0.5
    }

    #[inline(always)]
    pub(super) fn patch(&self, at: DVec2) -> Patch {
        let (column, row) = ((at.x as usize).min(self.columns - 2), (at.y as usize).min(self.rows - 2));
        let first = row * self.columns + column;
        let (below, above) = (&self.samples[first..first + 2], &self.samples[first + self.columns..][..2]);
        let (a, b, c, d) = (f64::from(below[0]), f64::from(below[1]), f64::from(above[0]), f64::from(above[1]));
        Patch { origin: dvec2(column as f64, row as f64), base: a, slope: dvec2(b - a, c - a), twist: a - b - c + d }
    }

    /// The lowest and highest corner of the region that `patch` serves: outer patches reach to the edge.
    pub(super) fn extent(&self, patch: &Patch) -> (DVec2, DVec2) {
        let last = dvec2(self.columns as f64, self.rows as f64) - 2.0;
        let low = DVec2::select(patch.origin.cmpeq(DVec2::ZERO), DVec2::splat(-0.5), patch.origin);
        (low, DVec2::select(patch.origin.cmpeq(last), last + 1.5, patch.origin + 1.0))
    }

    /// A patch's gradient is linear, so it is longest at a corner.
    fn steepest_gradient(&self, block: usize) -> f64 {
        let (left, bottom) = (block % self.blocks_across() * BLOCK, block / self.blocks_across() * BLOCK);
        let mut steepest: f64 = 0.0;
        for row in (bottom..self.rows - 1).take(BLOCK) {
            for column in (left..self.columns - 1).take(BLOCK) {
                let patch = self.patch(dvec2(column as f64, row as f64));
                let (low, high) = self.extent(&patch);
                for corner in [low, high, dvec2(low.x, high.y), dvec2(high.x, low.y)] {
                    steepest = steepest.max(patch.gradient(corner).length_squared());
                }
            }
        }
        steepest.sqrt() / self.cell
    }
}

/// Of a sample, in cells.
fn place(column: usize, row: usize) -> DVec2 {
    dvec2(column as f64, row as f64) + 0.5
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::geometry::Shape;

    pub fn field(size: [f64; 2], resolution: usize, solids: &[Shape]) -> Field {
        let size = DVec2::from(size);
        let terrain = Csg::new(solids.iter().map(|shape| (shape, true)), size.length()).unwrap();
        Field::new(&terrain, size, resolution).unwrap()
    }

    #[test]
    fn samples_sit_at_cell_centres_and_the_shorter_side_rounds_up() {
        let field = field([8.0, 3.1], 32, &[Shape::circle([0.0, 0.0], 1.0)]);
        let (samples, columns) = field.samples();
        assert_eq!((columns, samples.len()), (32, 32 * 13));
        assert_eq!(samples[32 + 2], (dvec2(0.625, 0.375).length() - 1.0) as f32);
    }

    #[test]
    fn between_samples_it_is_bilinear() {
        let field = field([4.0, 4.0], 4, &[Shape::circle([0.0, 0.0], 1.0)]);
        let exact = |x: f64, y: f64| dvec2(x, y).length() - 1.0;
        let expected = 0.6 * (0.75 * exact(0.5, 1.5) + 0.25 * exact(1.5, 1.5))
            + 0.4 * (0.75 * exact(0.5, 2.5) + 0.25 * exact(1.5, 2.5));
        assert!((field.distance(dvec2(0.75, 1.9)) - expected).abs() < 1e-6);
        let blended: f64 =
            field.stencil(dvec2(0.75, 1.9)).iter().map(|(at, _, weight)| weight * exact(at.x, at.y)).sum();
        assert!((blended - expected).abs() < 1e-12);
    }

    #[test]
    fn a_flat_floor_is_exact_to_the_very_edge() {
        let field = field([4.0, 4.0], 32, &[Shape::rect([-9.0, -9.0], [9.0, 1.0])]);
        for point in [dvec2(0.0, 0.0), dvec2(4.0, 4.0), dvec2(0.01, 1.0), dvec2(2.3, 0.03)] {
            assert!((field.distance(point) - (point.y - 1.0)).abs() < 1e-6);
            assert!(field.normal(point).abs_diff_eq(DVec2::Y, 1e-6));
        }
    }

    #[test]
    fn midway_between_two_walls_the_normal_points_away_from_one() {
        let walls = [Shape::rect([-9.0, -9.0], [1.0, 9.0]), Shape::rect([3.0, -9.0], [9.0, 9.0])];
        assert_eq!(field([4.0, 4.0], 32, &walls).normal(dvec2(2.0, 2.0)).abs(), DVec2::X);
    }

    #[test]
    fn empty_terrain_is_a_diagonal_away_and_faces_up() {
        let field = field([4.0, 3.0], 32, &[]);
        assert_eq!((field.distance(DVec2::ONE), field.normal(DVec2::ONE)), (5.0, DVec2::Y));
        assert!(!field.has_terrain());
    }
}

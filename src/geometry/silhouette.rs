//! The signed distance to a form along the rows of a grid, four cells at a time.
//!
//! This is how a moving body is put on the liquid's grid and into the picture. It measures to the outline
//! itself, so the seams between convex pieces leave no trace.

use std::ops::Range;

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::{Form, polygon};
use crate::lanes::{LANES, saturate};

/// A form in the coordinates of a grid whose samples lie on whole numbers, and room to work in.
#[derive(Default)]
pub(crate) struct Silhouette {
    sides: Vec<Side>,
    radius: f32,
    /// Whether the sides enclose anything, or are only a capsule's segment.
    closed: bool,
    /// For each quad of a row, the square of the distance and a mask of what is inside. A list of only the masks would be
    /// zeroed by `memory.fill`, which in wasm is a call out of the module.
    quads: Vec<(f32x4, f32x4)>,
}

struct Side {
    from: Vec2,
    to: Vec2,
    /// The side over the square of its length.
    inverse: Vec2,
}

impl Side {
    fn new(from: DVec2, to: DVec2) -> Self {
        let (from, to) = (from.as_vec2(), to.as_vec2());
        Self { from, to, inverse: (to - from) / (from.distance_squared(to) + 1e-12) }
    }
}

impl Silhouette {
    /// `to_grid` maps the form's points, and enlarges by `scale`.
    pub fn set(&mut self, form: &Form, scale: f64, to_grid: impl Fn(DVec2) -> DVec2) {
        match *form {
            Form::Rounded { from, to, radius } => {
                self.sides.clear();
                self.sides.push(Side::new(to_grid(from), to_grid(to)));
                (self.radius, self.closed) = ((radius * scale) as f32, false);
            }
            Form::Outline(ref points) => self.set_loops(std::slice::from_ref(points), to_grid),
        }
    }

    /// The same, for what lies within an odd number of `loops`.
    pub fn set_loops(&mut self, loops: &[Vec<DVec2>], to_grid: impl Fn(DVec2) -> DVec2) {
        self.sides.clear();
        for points in loops {
            self.sides.extend(polygon::sides(points).map(|(from, to)| Side::new(to_grid(from), to_grid(to))));
        }
        (self.radius, self.closed) = (0.0, true);
    }

    /// The same, for the `edges` of such loops.
    pub fn set_edges(&mut self, edges: &[[DVec2; 2]], to_grid: impl Fn(DVec2) -> DVec2) {
        self.sides.clear();
        self.sides.extend(edges.iter().map(|&[from, to]| Side::new(to_grid(from), to_grid(to))));
        (self.radius, self.closed) = (0.0, true);
    }

    /// The columns and rows, below `limits`, that come within `margin` of the form.
    pub fn extent(&self, margin: f32, limits: [usize; 2]) -> [Range<usize>; 2] {
        let ends = || self.sides.iter().flat_map(|side| [side.from, side.to]);
        let low = ends().fold(Vec2::INFINITY, Vec2::min) - (self.radius + margin);
        let high = ends().fold(Vec2::NEG_INFINITY, Vec2::max) + (self.radius + margin);
        [0, 1]
            .map(|axis| ((low[axis] + 1.0) as usize).min(limits[axis])..((high[axis] + 1.0) as usize).min(limits[axis]))
    }

    /// The distances along `row` from column `first` on, four to an item. They are exact within `reach`
    /// of the outline, and farther off only right in sign and no less than `reach`.
    pub fn row(&mut self, row: usize, first: usize, quads: usize, reach: f32) -> impl Iterator<Item = f32x4> + '_ {
        let (y, left, reach) = (row as f32, first as f32, reach + self.radius);
        self.quads.clear();
        self.quads.resize(quads, (f32x4::splat(reach * reach), f32x4::ZERO));
        for &Side { from, to, inverse } in &self.sides {
            let (low, high, along) = (from.min(to) - reach, from.max(to) + reach, to - from);
            if y < low.y || y > high.y {
                continue;
            }
            let crosses = self.closed && (from.y > y) != (to.y > y);
            let crossing = f32x4::splat(if crosses { along.x * (y - from.y) / along.y } else { f32::NEG_INFINITY });
            let (mut x, up) = (LANES + (left - from.x), f32x4::splat(y - from.y));
            for (square, inside) in &mut self.quads {
                let share = saturate(x * inverse.x + up * inverse.y);
                let (off_x, off_y) = (x - share * along.x, up - share * along.y);
                *square = square.fast_min(off_x * off_x + off_y * off_y);
                *inside ^= x.simd_lt(crossing);
                x += f32x4::splat(4.0);
            }
        }
        let radius = self.radius;
        self.quads.iter().map(move |(square, inside)| (square.sqrt() ^ (*inside & f32x4::splat(-0.0))) - radius)
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::{
        arbitrary::{seeded, shape},
        nearest_on_segment,
    };

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn rows_match_their_scalar_twin(shape in shape(), row in 0..32usize) {
            let (form, mut silhouette) = (shape.form(), Silhouette::default());
            silhouette.set(&form, 8.0, |point| point * 8.0);
            let [columns, rows] = silhouette.extent(1.0, [32, 32]);
            for (column, found) in silhouette.row(row, 0, 8, 3.0).flat_map(f32x4::to_array).enumerate() {
                let point = dvec2(column as f64, row as f64) / 8.0;
                let to = |(a, b)| nearest_on_segment(a, b, point).distance(point);
                let exact = 8.0 * match form {
                    Form::Rounded { from, to: end, radius } => to((from, end)) - radius,
                    Form::Outline(ref points) => {
                        polygon::sides(points).map(to).fold(9.0, f64::min) * if form.contains(point) { -1.0 } else { 1.0 }
                    }
                };
                prop_assert!((f64::from(found).clamp(-3.0, 3.0) - exact.clamp(-3.0, 3.0)).abs() < 1e-3);
                prop_assert!(exact > 0.99 || (columns.contains(&column) && rows.contains(&row)));
            }
        }
    }
}

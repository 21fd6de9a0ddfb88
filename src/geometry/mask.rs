//! A shape given by a picture. Its outline runs between the pixels' centres where the cover crosses one half
//! (marching squares), so a soft edge places it to a fraction of a pixel.

use glam::{DVec2, dvec2};

use super::{Aabb, contour::Crossing, rotation};

/// The cover of a pixel that is wholly inside.
pub(crate) const FULL_COVER: u8 = 15;

/// A picture, stretched over a box.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mask {
    /// The middle of the box.
    pub center: DVec2,
    /// Its full width and height.
    pub size: DVec2,
    /// Radians, anticlockwise about the middle.
    pub angle: f64,
    /// How much of each pixel is inside, from 0 to 15.
    pub cover: Pixels<u8>,
    /// Dyes for a fill, stretched over the same box. They may be finer or coarser than the cover.
    pub colors: Option<Pixels<Option<[u8; 3]>>>,
}

/// A picture, row by row from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Pixels<T> {
    /// How many make a row.
    pub columns: usize,
    /// A whole number of rows.
    pub values: Vec<T>,
}

impl<T: Copy> Pixels<T> {
    pub(crate) fn is_whole(&self) -> bool {
        !self.values.is_empty() && self.values.len().is_multiple_of(self.columns)
    }

    pub(crate) fn size(&self) -> DVec2 {
        dvec2(self.columns as f64, (self.values.len() / self.columns) as f64)
    }

    /// `pixel` is two whole numbers, counted from the bottom left.
    fn at(&self, pixel: DVec2) -> Option<T> {
        let is_inside = pixel.cmpge(DVec2::ZERO).all() && pixel.cmplt(self.size()).all();
        is_inside.then(|| self.values[(self.size().y - 1.0 - pixel.y) as usize * self.columns + pixel.x as usize])
    }
}

/// The outline between four pixels' centres, with the inside on the left of each side.
struct Square {
    sides: [[DVec2; 2]; 2],
    count: usize,
    /// Whether the mean of the four is inside. Two opposite corners that are inside are then joined.
    is_full: bool,
}

const CORNERS: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];

impl Mask {
    /// One that is upright and has no colours.
    pub fn new(center: impl Into<DVec2>, size: impl Into<DVec2>, cover: Pixels<u8>) -> Self {
        Self { center: center.into(), size: size.into(), angle: 0.0, cover, colors: None }
    }

    /// Counts its sides, without making them.
    pub(crate) fn side_count(&self) -> usize {
        fn crossings<'a>(line: impl Iterator<Item = &'a u8>) -> usize {
            let insides = line.map(|&cover| cover > FULL_COVER / 2).chain([false]);
            insides.fold((0, false), |(count, last), next| (count + usize::from(last != next), next)).0
        }
        let Pixels { columns, values } = &self.cover;
        let along_rows: usize = values.chunks(*columns).map(|row| crossings(row.iter())).sum();
        along_rows + (0..*columns).map(|column| crossings(values[column..].iter().step_by(*columns))).sum::<usize>()
    }
}

/// A mask, ready to be measured.
#[derive(Clone)]
pub(crate) struct PlacedMask {
    mask: Mask,
    turn: DVec2,
}

impl PlacedMask {
    pub fn new(mask: &Mask) -> Self {
        Self { turn: rotation(mask.angle), mask: mask.clone() }
    }

    /// From 0 to 1 across the box.
    fn share(&self, point: DVec2) -> DVec2 {
        (self.turn * dvec2(1.0, -1.0)).rotate(point - self.mask.center) / self.mask.size + 0.5
    }

    /// From coordinates in which the pixels' centres lie on whole numbers.
    fn to_world(&self, at: DVec2) -> DVec2 {
        self.mask.center + self.turn.rotate(((at + 0.5) / self.mask.cover.size() - 0.5) * self.mask.size)
    }

    pub fn has_colors(&self) -> bool {
        self.mask.colors.is_some()
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::around(CORNERS.map(|corner| self.to_world(corner * self.mask.cover.size() - 0.5)))
    }

    fn square(&self, corner: DVec2) -> Square {
        let levels =
            CORNERS.map(|step| f64::from(self.mask.cover.at(corner + step).unwrap_or(0)) - f64::from(FULL_COVER) / 2.0);
        let is_full = levels.iter().sum::<f64>() > 0.0;
        let crossing = |from: usize, leaves: bool| {
            let (a, b) = (levels[from % 4], levels[(from + 1) % 4]);
            // In one order for both squares that share the point, so that they round it alike.
            let ((a, low), (b, high)) =
                if from % 4 < 2 { ((a, from % 4), (b, (from + 1) % 4)) } else { ((b, (from + 1) % 4), (a, from % 4)) };
            (a * b < 0.0 && (levels[from % 4] > 0.0) == leaves)
                .then(|| corner + CORNERS[low] + (CORNERS[high] - CORNERS[low]) * (a / (a - b)))
        };
        let mut square = Square { sides: Default::default(), count: 0, is_full };
        for from in 0..4 {
            let Some(start) = crossing(from, true) else { continue };
            let end =
                if is_full { [1, 2, 3] } else { [3, 2, 1] }.into_iter().find_map(|turn| crossing(from + turn, false));
            square.sides[square.count] = [start, end.unwrap_or(start)];
            square.count += 1;
        }
        square
    }

    pub fn for_each_side(&self, mut visit: impl FnMut(DVec2, DVec2)) {
        let [columns, rows] = self.mask.cover.size().to_array().map(|count| count as i32);
        for (column, row) in (-1..rows).flat_map(|row| (-1..columns).map(move |column| (column, row))) {
            let square = self.square(dvec2(column.into(), row.into()));
            square.sides[..square.count].iter().for_each(|&[from, to]| visit(self.to_world(from), self.to_world(to)));
        }
    }

    /// The same sides as closed loops, with the inside on their left.
    pub fn loops(&self) -> Vec<Vec<DVec2>> {
        // The nodes begin one pixel outside the picture.
        let [columns, rows] = self.mask.cover.size().to_array().map(|count| count as usize + 2);
        let pixel = |[column, row]: [usize; 2]| dvec2(column as f64, row as f64) - 1.0;
        let level = |node| f64::from(self.mask.cover.at(pixel(node)).unwrap_or(0)) - f64::from(FULL_COVER) / 2.0;
        let (mut is_traced, mut loops) = (vec![false; columns * rows], Vec::new());
        for (column, row) in (1..rows).flat_map(|row| (1..columns).map(move |column| (column, row))) {
            if level([column, row]) > 0.0 && level([column - 1, row]) < 0.0 && !is_traced[row * columns + column] {
                let mut points = Vec::new();
                Crossing { inside: [column, row], way: Crossing::LEFT }.trace(&level, &mut |at, share| {
                    is_traced[at.inside[1] * columns + at.inside[0]] |= at.way == Crossing::LEFT;
                    points.push(self.to_world(pixel(at.inside).lerp(pixel(at.outside()), share)));
                });
                loops.push(points);
            }
        }
        loops
    }

    pub fn contains(&self, point: DVec2) -> bool {
        let at = self.share(point) * self.mask.cover.size() - 0.5;
        let Square { sides, count, is_full } = self.square(at.floor());
        let mut lefts = sides[..count].iter().map(|&[from, to]| (to - from).perp_dot(at - from) >= 0.0);
        if is_full { lefts.all(|left| left) } else { lefts.any(|left| left) }
    }

    pub fn color(&self, point: DVec2) -> Option<[u8; 3]> {
        let colors = self.mask.colors.as_ref()?;
        colors.at((self.share(point) * colors.size()).floor().clamp(DVec2::ZERO, colors.size() - 1.0))?
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;
    use crate::geometry::arbitrary::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_outline_encloses_just_what_the_mask_contains(values in vec(0..=FULL_COVER, 30), angle in 0.0..7.0, points in vec((-3.0..3.0, -3.0..3.0), 20)) {
            let mask = Mask { angle, ..Mask::new([0.1, 0.2], [4.0, 3.0], Pixels { columns: 6, values }) };
            let (stencil, mut sides) = (PlacedMask::new(&mask), Vec::new());
            stencil.for_each_side(|from, to| sides.push((from, to)));
            prop_assert_eq!(sides.len(), mask.side_count());
            for point in points.into_iter().map(DVec2::from) {
                let crossed = sides.iter().filter(|(a, b)| (a.y > point.y) != (b.y > point.y) && a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) > point.x);
                prop_assert_eq!(stencil.contains(point), crossed.count() % 2 == 1);
                prop_assert!(!stencil.contains(point) || stencil.bounds().distance_squared(point) == 0.0);
            }
        }
    }
}

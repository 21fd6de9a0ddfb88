//! How much of each texel is outside the solids. Density is divided by that, so that liquid meets them with no gap.

use glam::DVec2;
use wide::f32x4;

use super::{
    blur,
    body_shape::BodyShape,
    colour::clamp,
    frame::{Frame, form},
    splat::{self, Splatter},
    texels::{BORDER, TexelGrid},
};
use crate::{
    field::Field,
    geometry::{Form, Pose, Silhouette},
    lanes::tent_integral,
};

/// Texels over which a body's edge fades, which is about how far the blur reaches.
pub(crate) const BODY_SOFTNESS: f32 = 2.2;

/// All that is solid and stands still.
pub(crate) struct Scenery {
    pub(super) size: DVec2,
    field: Field,
    /// The static bodies that the liquid meets, with their ids, in the world's coordinates.
    pub(super) bodies: Vec<(u64, Form)>,
}

impl Scenery {
    /// From the field's samples and the side of its cell, and the numbers of `capture::static_outlines`.
    pub fn new(size: DVec2, samples: Vec<f32>, cell: f64, mut outlines: &[f64]) -> Self {
        let mut bodies = Vec::new();
        while let [id, _colour, meets_liquid, radius, count, ref rest @ ..] = *outlines {
            let corners;
            (corners, outlines) = rest.split_at(2 * count as usize);
            if meets_liquid != 0.0 {
                bodies.push((id as u64, form(corners.as_chunks().0, radius)));
            }
        }
        Self { size, field: Field::from_samples(samples, size, cell), bodies }
    }
}

#[derive(Default)]
pub(super) struct OpenSpace {
    /// The share of each texel's kernel that is outside all solids.
    pub shares: Vec<f32>,
    /// The same without the moving bodies, and the grid that it is for, unless it is stale.
    of_scenery: Vec<f32>,
    pub measured_on: Option<TexelGrid>,
    silhouette: Silhouette,
}

impl OpenSpace {
    /// `scratch` is left as anything.
    pub fn measure(&mut self, scenery: &Scenery, frame: &Frame, splatter: &mut Splatter, scratch: &mut Vec<f32x4>) {
        let grid = splatter.grid;
        if self.measured_on.replace(grid) != Some(grid) {
            self.measure_terrain(scenery, splatter, scratch);
            scenery.bodies.iter().for_each(|(_, form)| self.cut_out(splatter, BodyShape::in_place(form), 0.0));
            self.of_scenery.clone_from(&self.shares);
        }
        self.shares.clone_from(&self.of_scenery);
        for body in frame.bodies.iter().filter(|body| body.meets_liquid != 0) {
            self.cut_out(splatter, frame.shape_of(body, splatter.lag.into()), body.padding);
        }
    }

    fn measure_terrain(
        &mut self,
        Scenery { size, field, .. }: &Scenery,
        splatter: &mut Splatter,
        image: &mut Vec<f32x4>,
    ) {
        let grid = splatter.grid;
        splat::clear(image, grid.count());
        for row in BORDER..grid.rows() - BORDER {
            for column in BORDER..grid.columns() - BORDER {
                let point = grid.center(column, row);
                let distance = field.distance(point).min(point.min(*size - point).min_element());
                image[row * grid.columns() + column] =
                    f32x4::splat(clamp(0.5 + (distance / grid.texel) as f32, 0.0, 1.0));
            }
        }
        splatter.smooth(image, blur::BINOMIAL);
        self.shares.clear();
        self.shares.extend(image.iter().map(|blurred| blurred.to_array()[0]));
    }

    /// With an edge as soft as the blur would make it, `padding` metres outside the body.
    fn cut_out(&mut self, splatter: &Splatter, shape: (BodyShape, Pose), padding: f64) {
        let (grid, padding) = (splatter.grid, (padding / splatter.grid.texel) as f32);
        splatter.projection().outline(shape, &mut self.silhouette);
        for_each_distance(&mut self.silhouette, grid, padding + BODY_SOFTNESS, &mut |texel, distances| {
            let shares = tent_integral((distances - padding) / BODY_SOFTNESS).to_array();
            self.shares[texel..][..4].iter_mut().zip(shares).for_each(|(open, share)| *open *= share);
        });
    }
}

/// Visits the texels within `reach` of a silhouette, four at a time: the first's index, and the distances of all four.
pub(super) fn for_each_distance(
    silhouette: &mut Silhouette,
    grid: TexelGrid,
    reach: f32,
    visit: &mut dyn FnMut(usize, f32x4),
) {
    let [columns, rows] = silhouette.extent(reach, [grid.columns() - BORDER + 1, grid.rows()]);
    for row in rows.filter(|_| !columns.is_empty()) {
        let first = row * grid.columns() + columns.start;
        for (quad, distances) in silhouette.row(row, columns.start, columns.len().div_ceil(4), reach).enumerate() {
            visit(first + 4 * quad, distances);
        }
    }
}

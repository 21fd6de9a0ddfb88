//! The readings and the colours of the pressure and vorticity views.

use std::borrow::Cow;

use glam::DVec2;
use wide::f32x4;

use super::{
    colour::along_ramp,
    motion::Motion,
    texels::{BORDER, TexelGrid},
};
use crate::geometry::Aabb;

/// The most readings in a frame. They follow the liquid and not the view, so a frame suits any camera.
const MOST_READINGS: usize = 100_000;

/// The side of the tiles in which a chart is sampled, in texels. A particle's blur reaches less far.
const TILE: usize = BORDER;

/// From nothing to the top of the range. Lightness rises all the way, so the order survives colour blindness.
const PRESSURE: [f32x4; 5] = [
    f32x4::new([0.24, 0.20, 0.62, 0.0]),
    f32x4::new([0.58, 0.22, 0.68, 0.0]),
    f32x4::new([0.90, 0.36, 0.47, 0.0]),
    f32x4::new([1.00, 0.66, 0.28, 0.0]),
    f32x4::new([1.00, 0.96, 0.66, 0.0]),
];

/// From clockwise, through still, to anticlockwise.
const VORTICITY: [f32x4; 5] = [
    f32x4::new([0.72, 0.96, 1.00, 0.0]),
    f32x4::new([0.12, 0.58, 0.95, 0.0]),
    f32x4::new([0.25, 0.24, 0.36, 0.0]),
    f32x4::new([0.95, 0.40, 0.20, 0.0]),
    f32x4::new([1.00, 0.92, 0.62, 0.0]),
];

#[derive(Clone, Copy)]
pub(crate) enum Quantity {
    /// Pascals above the air's.
    Pressure,
    /// Per second, anticlockwise.
    Vorticity,
}

/// What the liquid is coloured by.
#[derive(Clone, Copy)]
pub(crate) struct Chart {
    pub quantity: Quantity,
    /// The reading at the end of the ramp.
    pub range: f32,
}

/// What a chart shows, over all the liquid.
#[derive(Default)]
pub(crate) struct Readings<'a> {
    pub grid: TexelGrid,
    pub values: Cow<'a, [f32]>,
}

impl Readings<'_> {
    /// What `read` gives at each texel within a tile of any of the `particles`, and zero at the rest.
    pub fn sample(particles: &[&[Motion]], spacing: f64, read: &dyn Fn(DVec2) -> f32) -> Self {
        let motions = || particles.iter().copied().flatten();
        if motions().next().is_none() {
            return Self::default();
        }
        let region = Aabb::around(motions().map(|motion| glam::Vec2::from(motion.position).as_dvec2()));
        let texel = TexelGrid::texel_for(region.max - region.min, spacing, MOST_READINGS);
        let grid = TexelGrid::covering(region.grown(TILE as f64 * texel), texel);
        let (across, down, projection) =
            (grid.columns().div_ceil(TILE), grid.rows().div_ceil(TILE), grid.projection(0.0));
        let mut is_wet = vec![false; across * down];
        for tile in motions().map(|motion| (projection.place(motion) + 0.5) / TILE as f32) {
            is_wet[(tile.y as usize).min(down - 1) * across + (tile.x as usize).min(across - 1)] = true;
        }
        let mut values = vec![0.0; grid.count()];
        for (x, y) in (1..down - 1).flat_map(|y| (1..across - 1).map(move |x| (x, y))) {
            if (y - 1..=y + 1).any(|row| is_wet[row * across + x - 1..][..3].contains(&true)) {
                for (column, row) in (0..TILE * TILE).map(|each| (x * TILE + each % TILE, y * TILE + each / TILE)) {
                    values[row * grid.columns() + column] = read(grid.center(column, row));
                }
            }
        }
        Self { grid, values: values.into() }
    }

    pub(super) fn at(&self, point: DVec2) -> f32 {
        let place = self.grid.projection(0.0).place(&Motion { position: point.as_vec2().into(), velocity: [0.0; 2] });
        self.grid.locate(place).map_or(0.0, |place| self.grid.blend(place, |texel| self.values[texel]))
    }
}

impl Chart {
    /// Evenly spaced along the legend.
    pub fn ramp(quantity: Quantity) -> &'static [f32x4; 5] {
        match quantity {
            Quantity::Pressure => &PRESSURE,
            Quantity::Vorticity => &VORTICITY,
        }
    }

    pub(super) fn colour(self, reading: f32) -> f32x4 {
        let share = reading / self.range;
        along_ramp(
            Self::ramp(self.quantity),
            if matches!(self.quantity, Quantity::Pressure) { share } else { 0.5 + 0.5 * share },
        )
    }
}

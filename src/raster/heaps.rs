//! Beads pass through one another, so thousands come to rest on one spot, where they would look like a few. Those that
//! crowd so are drawn as the heap that they would make.

use glam::Vec2;
use wide::f32x4;

use super::{
    blur,
    colour::clamp,
    motion::Motion,
    projection::Dimensions,
    splat::{self, Splatter},
    texels::TexelGrid,
};
use crate::{geometry::Aabb, random::jitter};

/// The crowd is counted in cells of at least this many spacings, and in at most so many cells.
const CELL: f64 = 5.0;
const MOST_CELLS: usize = 20_000;

/// Beads crowd where they are this many times as dense as a fill.
const CROWDED: f32 = 1.3;

/// A bead counts less as its speed nears this share of the reference speed, so it glides into its place.
const SETTLING_SPEED: f32 = 0.12;

/// The slope of a heap's sides.
const REPOSE: f32 = 0.55;

#[derive(Default)]
pub(super) struct Heaps {
    splatter: Splatter,
    /// The density of the slow beads.
    densities: Vec<f32x4>,
    per_speed: f32,
}

impl Heaps {
    pub fn measure(&mut self, world: Dimensions, motions: &[Motion], region: Aabb) {
        let texel = TexelGrid::texel_for(region.max - region.min, CELL * world.spacing, MOST_CELLS);
        let grid = TexelGrid::covering(region, texel);
        self.per_speed = (SETTLING_SPEED * world.reference_speed()).recip();
        self.splatter.aim(grid, world.spacing, 0.0);
        splat::clear(&mut self.densities, grid.count());
        let per_speed = self.per_speed;
        self.splatter.scatter(&mut self.densities, motions, |index| f32x4::splat(slowness(&motions[index], per_speed)));
        self.splatter.smooth(&mut self.densities, blur::BINOMIAL);
    }

    /// Where in its heap a bead is drawn, in spacings from where it is.
    pub fn offset(&self, motion: &Motion, id: u32, up: Vec2) -> Vec2 {
        let grid = self.splatter.grid;
        let Some(place) = grid.locate(self.splatter.projection().place(motion)) else { return Vec2::ZERO };
        let excess = (grid.blend(place, |texel| self.densities[texel].to_array()[0]) - CROWDED).max(0.0);
        // The blur spreads a spot over about seven cells.
        let half_width = (7.0 * excess / self.splatter.area / REPOSE).sqrt();
        // A point of the square, folded into the triangle.
        let Vec2 { x, y } = jitter(id).as_vec2();
        let (across, height) = ((x + y) / 2.0, (x - y).abs() / 2.0);
        (up.perp() * across + up * height * REPOSE) * half_width * slowness(motion, self.per_speed)
    }
}

fn slowness(motion: &Motion, per_speed: f32) -> f32 {
    clamp(1.0 - Vec2::from(motion.velocity).length() * per_speed, 0.0, 1.0)
}

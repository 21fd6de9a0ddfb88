//! All that flows, as three small images with about one texel to a particle. The renderers light them.
//!
//! | image | red | green | blue | alpha |
//! | --- | --- | --- | --- | --- |
//! | shape, as `f32` | level, ½ at the surface | share of liquid close around | and far around | daylight |
//! | colour | the liquid's own | | | how much it is plain water |
//! | effects | velocity right, ½ for none | velocity down | foam | [sheen](super::finish::Finish::sheen) |
//!
//! Near the surface, the level less a half is the signed distance to it, times [`LEVEL_SLOPE`].

use glam::Vec2;
use wide::f32x4;

use super::{
    blur,
    body_shape::BodyShape,
    chart::Chart,
    colour::{clamp, pack},
    daylight::Daylight,
    foam::Foam,
    frame::Frame,
    mixture::Mixture,
    open_space::{OpenSpace, Scenery, for_each_distance},
    projection::Dimensions,
    splat::{self, Splatter},
    texels::{BORDER, TexelGrid},
};
use crate::{
    Error,
    geometry::{Pose, Silhouette},
    headroom,
    scene::Path,
};

/// The density at which the surface is drawn. It is under one half, so that thin sheets stay whole.
pub(crate) const SURFACE: f32 = 0.42;

/// About how much the level changes across one texel at the surface.
pub(crate) const LEVEL_SLOPE: f32 = 0.33;

/// The level deep inside. It is far enough over the surface's for a spline not to feel the cut.
pub(crate) const MAX_LEVEL: f32 = 1.2;

/// Density counts for this much more in the open air, so that a stream one particle thick is still drawn.
pub(crate) const THIN_GAIN: f32 = 0.6;

/// The most that the level is raised beside a solid. The surface then climbs it by about a texel, as a meniscus.
pub(crate) const MENISCUS: f32 = 0.55;

/// How far "close around" reaches, in texels, and "far around", as a share of the world's unit.
pub(crate) const NEAR_REACH: f32 = 1.7;
const FAR_REACH: f64 = 0.03;

/// Texels by which liquid reaches under a hidden body, so that whatever is drawn there meets it with no gap.
pub(crate) const UNDERLAP: f32 = 0.3;

/// What the images of plain water take for each texel.
const BYTES_PER_TEXEL: u64 = 80;

#[derive(Default)]
pub(crate) struct LiquidFields {
    pub shapes: Vec<f32x4>,
    pub colours: Vec<[u8; 4]>,
    pub effects: Vec<[u8; 4]>,
    /// Whether it has several materials or any dye.
    pub is_mixed: bool,
    pub(super) splatter: Splatter,
    pub(super) open: OpenSpace,
    /// Density, and density times foam, x velocity and y velocity.
    splats: Vec<f32x4>,
    mixture: Mixture,
    daylight: Daylight,
    silhouette: Silhouette,
}

impl LiquidFields {
    pub fn grid(&self) -> TexelGrid {
        self.splatter.grid
    }

    /// Measures the liquid as it was `lag` seconds before the frame. `foam` has that of each material.
    pub(super) fn measure(
        &mut self,
        (world, scenery, frame): (Dimensions, &Scenery, &Frame),
        foam: &[Foam],
        grid: TexelGrid,
        lag: f32,
    ) -> Result<(), Error> {
        if grid.count() > self.shapes.capacity() {
            headroom::ensure(2 * BYTES_PER_TEXEL * grid.count() as u64, Path::Root("picture"))?;
        }
        self.splatter.aim(grid, world.spacing, lag);
        self.open.measure(scenery, frame, &mut self.splatter, &mut self.splats);
        self.splat(frame, foam, world.reference_speed().recip());
        self.blur_surroundings(far_reach(world, grid));
        self.daylight.start(frame, &self.splatter, world.unit());
        self.find_shapes();
        Ok(())
    }

    fn splat(&mut self, frame: &Frame, foam: &[Foam], per_speed: f32) {
        splat::clear(&mut self.splats, self.splatter.grid.count());
        for (particles, foam) in frame.materials.iter().zip(foam).filter(|(particles, _)| particles.flows()) {
            self.splatter.scatter(&mut self.splats, particles.motions, |index| {
                let [right, up] = particles.motions[index].velocity;
                f32x4::new([1.0, foam.amounts[index], right * per_speed, up * per_speed])
            });
        }
        self.splatter.smooth(&mut self.splats, blur::BINOMIAL);
    }

    /// Leaves in `shapes` the liquid and the open space, blurred a little, and then both blurred a lot.
    fn blur_surroundings(&mut self, far_reach: f32) {
        self.shapes.clear();
        self.shapes.extend(self.splats.iter().zip(&self.open.shares).map(|(&splat, &open)| {
            // The floors keep the blur out of the denormal range, and the depths of a solid dry.
            let (liquid, open) = (wetness(density(splat, open)) * open + 1e-9, open + 1e-5);
            f32x4::new([liquid, open, liquid, open])
        }));
        let reaches = f32x4::new([NEAR_REACH, NEAR_REACH, far_reach, far_reach]);
        blur::exponential(&mut self.shapes, self.splatter.grid.columns(), reaches);
    }

    fn find_shapes(&mut self) {
        let columns = self.splatter.grid.columns();
        let inputs = self.splats.chunks_exact(columns).zip(self.open.shares.chunks_exact(columns));
        for (row, (shapes, (splats, shares))) in self.shapes.chunks_exact_mut(columns).zip(inputs).enumerate() {
            let texels = || splats.iter().zip(shares).map(|(&splat, &open)| (density(splat, open), open));
            if row > BORDER {
                self.daylight.fall(texels().map(|(density, open)| (wetness(density), open)));
            }
            for ((shape, (density, open)), &light) in shapes.iter_mut().zip(texels()).zip(&self.daylight.row) {
                let [near_liquid, near_open, far_liquid, far_open] = shape.to_array();
                let (near, far) = (near_liquid / near_open, far_liquid / far_open);
                *shape = f32x4::new([level(density, open, near, near_open), near, far, light]);
            }
        }
    }

    /// Cuts the liquid off at the outline of a body that is not drawn, which would else be as ragged as a splash.
    pub(super) fn cut_out(&mut self, shape: (BodyShape, Pose)) {
        self.splatter.projection().outline(shape, &mut self.silhouette);
        for_each_distance(&mut self.silhouette, self.splatter.grid, 3.0, &mut |texel, distances| {
            let ceilings = (0.5 + (distances + UNDERLAP) * LEVEL_SLOPE).to_array();
            for (shape, ceiling) in self.shapes[texel..][..4].iter_mut().zip(ceilings) {
                let level = &mut shape.as_mut_array()[0];
                *level = level.min(ceiling);
            }
        });
    }

    /// Fills in the colours and the effects.
    pub(super) fn colour(&mut self, frame: &Frame, has_sharp_dye: bool) {
        let dye_kernel = if has_sharp_dye { blur::PEAKED } else { blur::BINOMIAL };
        let uniform = self.mixture.measure(frame, &mut self.splatter, dye_kernel);
        self.is_mixed = uniform.is_none();
        self.colours.clear();
        self.effects.clear();
        if let Some(finish) = uniform {
            self.colours.resize(self.splats.len(), pack(finish.colour(f32x4::ZERO)));
            return self.effects.extend(self.splats.iter().map(|&splat| effects(splat, finish.sheen())));
        }
        // A texel with no particles goes on as the last, since it can only show beside one that has some.
        let mut last = ([0; 4], 0.5);
        for (texel, &splat) in self.splats.iter().enumerate() {
            if let density @ 1e-9.. = splat.to_array()[0] {
                let (finish, dye) = self.mixture.at(texel, density);
                last = (pack(finish.colour(dye)), finish.sheen());
            }
            self.colours.push(last.0);
            self.effects.push(effects(splat, last.1));
        }
    }

    /// Gives it the colours of a chart instead, and returns the root mean square of the readings.
    pub(super) fn colour_by(&mut self, frame: &Frame, chart: Chart) -> f32 {
        let (grid, mut squares, mut count) = (self.grid(), 0.0, 1e-6);
        self.is_mixed = false;
        self.colours.clear();
        self.effects.clear();
        self.effects.resize(grid.count(), effects(f32x4::ZERO, 0.5));
        for (texel, shape) in self.shapes.iter().enumerate() {
            let (level, place) = (shape.to_array()[0], grid.center(texel % grid.columns(), texel / grid.columns()));
            let reading = if level > 0.1 { frame.readings.at(place) } else { 0.0 };
            if level > 0.5 && self.open.shares[texel] > 0.5 {
                (squares, count) = (squares + reading * reading, count + 1.0);
            }
            self.colours.push(pack(chart.colour(reading)));
        }
        (squares / count).sqrt()
    }
}

/// How far "far around" reaches, in texels.
pub(crate) fn far_reach(world: Dimensions, grid: TexelGrid) -> f32 {
    ((FAR_REACH * world.unit() / grid.texel) as f32).max(2.0 * NEAR_REACH)
}

/// The density over the open share, so that liquid meets a wall at full level and without a rim.
#[inline(always)]
fn density(splat: f32x4, open: f32) -> f32 {
    splat.to_array()[0] / (0.94 * open + 0.01)
}

/// 0 in air and 1 in liquid, with little of the grain that density has.
#[inline(always)]
fn wetness(density: f32) -> f32 {
    clamp(2.0 * (density - SURFACE) + 0.5, 0.0, 1.0)
}

/// `near` and `near_open` are the shares of liquid and of open space close around the texel.
#[inline(always)]
fn level(density: f32, open: f32, near: f32, near_open: f32) -> f32 {
    let thinness = clamp(1.0 - 2.2 * near, 0.0, 1.0);
    // Deep inside, a pinhole between particles is no surface.
    let own = density * (1.0 + THIN_GAIN * thinness) + (0.5 - SURFACE) + clamp(4.0 * near - 3.0, 0.0, 1.0);
    let wall = clamp(2.0 * (1.0 - near_open), 0.0, 1.0);
    // Inside a solid there is nothing to measure, so the level there is that of the liquid around.
    let measured = clamp(3.0 * open, 0.0, 1.0);
    clamp(own * measured + near * (1.0 - measured) + MENISCUS * wall * wall * (1.0 - thinness), 0.0, MAX_LEVEL)
}

#[inline(always)]
fn effects(splat: f32x4, sheen: f32) -> [u8; 4] {
    let [_, foam, right, up] = (splat / (splat.to_array()[0] + 0.01)).to_array();
    let flow = Vec2::new(right, -up);
    let flow = 0.5 * flow / (0.5 + flow.length());
    pack(f32x4::new([0.5 + flow.x, 0.5 + flow.y, foam, sheen]))
}

//! All that flows, as two small images, about one texel to a particle.
//!
//! All that varies slowly is shaded here. The renderers only enlarge the images, cut the surface where
//! the level crosses one half, and look up the backdrop.
//!
//! | image | red | green | blue | alpha |
//! | --- | --- | --- | --- | --- |
//! | colour | the liquid's own colour | | | level |
//! | effects | refraction right, ½ for none | refraction down | foam | how much backdrop shows |

use glam::Vec2;
use wide::f32x4;

use super::{
    blur,
    chart::Chart,
    colour::{clamp, pack},
    foam::Foam,
    frame::{Frame, Particles},
    light::Daylight,
    look::Lighting,
    mixture::Mixture,
    projection::Dimensions,
    splat::Splatter,
    texels::{BORDER, TexelGrid},
};
use crate::{Error, geometry::Silhouette, headroom, lanes::tent_integral, random::jitter, scene::Path};

/// The density at which the surface is drawn. It is under one half, so that thin sheets stay whole.
const SURFACE: f32 = 0.42;

/// A texel that is far from all liquid.
const DRY: [[u8; 4]; 2] = [[128, 160, 160, 0], [128, 128, 0, 128]];

/// Seconds in which foam fades by e, so that it outlasts its splash.
const FOAM_LIFE: f32 = 0.8;

/// The most seconds that foam is brought forward at once. A longer gap was a jump, not a splash.
const LONGEST_FOAM_STEP: f64 = 0.1;

/// Texels over which a body's edge fades, which is about how far the blur reaches.
const BODY_SOFTNESS: f32 = 2.2;

/// What the images of plain water take for each texel.
const BYTES_PER_TEXEL: u64 = 72;

pub(crate) struct LiquidImage {
    grid: TexelGrid,
    splatter: Splatter,
    /// The share of each texel's kernel that is outside the solids, with and without those that move.
    open: Vec<f32>,
    open_of_static: Vec<f32>,
    silhouette: Silhouette,
    /// Density, and density times foam, x velocity and y velocity.
    splats: Vec<f32x4>,
    /// Water and open space blurred a little, then both blurred a lot.
    surroundings: Vec<f32x4>,
    /// The level of droplets, and the brightness of bubbles: what is too fine for the blurs.
    spray: Vec<[f32; 2]>,
    /// One for each material.
    foam: Vec<Foam>,
    mixture: Mixture,
    daylight: Daylight,
    texels: Vec<[u8; 4]>,
    time: Option<f64>,
}

impl LiquidImage {
    /// It needs [`Self::set_solids`] before it is painted.
    pub fn new(world: Dimensions) -> Result<Self, Error> {
        let grid = TexelGrid::new(world);
        headroom::ensure(BYTES_PER_TEXEL * grid.count as u64, Path::Root("picture"))?;
        Ok(Self {
            grid,
            splatter: Splatter::new(&grid),
            open: vec![0.0; grid.count],
            open_of_static: vec![0.0; grid.count],
            silhouette: Silhouette::default(),
            splats: vec![f32x4::ZERO; grid.count],
            surroundings: vec![f32x4::ZERO; grid.count],
            spray: vec![[0.0; 2]; grid.count],
            foam: Vec::new(),
            mixture: Mixture::default(),
            daylight: Daylight::default(),
            texels: vec![[0; 4]; 2 * grid.size[0] * grid.size[1]],
            time: None,
        })
    }

    /// Columns and rows.
    pub fn size(&self) -> [usize; 2] {
        self.grid.size
    }

    /// The colour image, then the effects image.
    pub fn texels(&self) -> &[[u8; 4]] {
        &self.texels
    }

    /// Takes the share of each texel that is outside the terrain and the static bodies.
    pub fn set_solids(&mut self, open_shares: &[f32]) {
        self.splats.fill(f32x4::ZERO);
        let rows = self.splats.chunks_exact_mut(self.grid.stride).skip(BORDER);
        for (row, shares) in rows.zip(open_shares.chunks_exact(self.grid.size[0])) {
            row[BORDER..].iter_mut().zip(shares).for_each(|(texel, &share)| *texel = f32x4::splat(share));
        }
        self.splatter.smooth(&self.grid, &mut self.splats);
        self.open_of_static.iter_mut().zip(&self.splats).for_each(|(open, blurred)| *open = blurred.to_array()[0]);
    }

    /// Paints the liquid of the frame at `time` as it was `lag` seconds before, and brings its foam up to date.
    /// With a chart, it returns the root mean square of the readings.
    pub fn paint(&mut self, frame: &Frame, time: f64, lag: f32, chart: Option<Chart>) -> f32 {
        // A splash that runs backward foams too.
        let elapsed = self.time.replace(time).map_or(0.0, |before| (time - before).abs().min(LONGEST_FOAM_STEP) as f32);
        self.grid.projection.lag = lag;
        self.cut_out_bodies(frame);
        let mut foam = std::mem::take(&mut self.foam);
        foam.resize_with(frame.materials.len(), Foam::default);
        let mut flowing: Vec<_> =
            frame.materials.iter().zip(&mut foam).filter(|(particles, _)| particles.flows()).collect();
        flowing.iter_mut().for_each(|(particles, foam)| foam.follow(&particles.ids));
        self.splat(&flowing);
        self.blur_surroundings();
        self.spray.fill([0.0; 2]);
        flowing.into_iter().for_each(|(particles, foam)| self.add_spray(particles, &mut foam.amounts, elapsed));
        self.foam = foam;

        if let Some(chart) = chart {
            return self.shade_chart(time, chart, &frame.readings);
        }
        if self.mixture.measure(frame, &self.grid, &mut self.splatter) {
            self.shade(time - f64::from(lag), |image, texel, lighting| {
                let (look, dye) = image.mixture.at(texel, image.splats[texel].to_array()[0]);
                image.with_effects(texel, lighting, lighting.any(look, dye))
            });
        } else {
            self.shade(time - f64::from(lag), |image, texel, lighting| {
                image.with_effects(texel, lighting, lighting.water())
            });
        }
        0.0
    }

    fn shade_chart(&mut self, time: f64, chart: Chart, readings: &[f32]) -> f32 {
        let TexelGrid { size: [columns, _], stride, .. } = self.grid;
        let (mut squares, mut count) = (0.0, 1e-6);
        self.shade(time, |image, texel, _| {
            let index = (texel / stride - BORDER) * columns + texel % stride - BORDER;
            let reading = readings.get(index).copied().unwrap_or(0.0);
            (squares, count) = (squares + reading * reading, count + wetness(image.density(texel)));
            (chart.colour(reading), f32x4::new([0.5, 0.5, 0.0, 0.0]))
        });
        (squares / count).sqrt()
    }

    /// Takes the moving bodies out of `open`, with an edge as soft as the blur would make it.
    fn cut_out_bodies(&mut self, frame: &Frame) {
        let TexelGrid { projection, size, stride, .. } = self.grid;
        self.open.copy_from_slice(&self.open_of_static);
        for body in frame.bodies.iter() {
            projection.outline(frame, body, &mut self.silhouette);
            let padding = body.padding as f32 * projection.per_metre.x;
            let reach = padding + BODY_SOFTNESS;
            let [columns, rows] = self.silhouette.extent(reach, size.map(|side| side + BORDER));
            for row in rows {
                let distances = self.silhouette.row(row, columns.start, columns.len().div_ceil(4), reach);
                for (open, distance) in self.open[row * stride + columns.start..].chunks_exact_mut(4).zip(distances) {
                    let share = tent_integral((distance - padding) / BODY_SOFTNESS);
                    open.copy_from_slice((share * f32x4::new([open[0], open[1], open[2], open[3]])).as_array());
                }
            }
        }
    }

    fn splat(&mut self, flowing: &[(&Particles, &mut Foam)]) {
        let per_speed = self.grid.world.reference_speed().recip();
        let particles = flowing.iter().flat_map(|(particles, foam)| particles.motions.iter().zip(&foam.amounts));
        let loads = particles.map(|(motion, &foam)| {
            (motion, f32x4::new([1.0, foam, motion.velocity[0] * per_speed, motion.velocity[1] * per_speed]))
        });
        self.splatter.splat(&self.grid, &mut self.splats, loads);
    }

    /// The density over the open share, so that water meets a wall at full level and without a rim.
    #[inline(always)]
    fn density(&self, texel: usize) -> f32 {
        self.splats[texel].to_array()[0] / (0.94 * self.open[texel] + 0.01)
    }

    fn blur_surroundings(&mut self) {
        for texel in 0..self.splats.len() {
            // The floor keeps the blur out of the denormal range.
            let (water, open) = (wetness(self.density(texel)) * self.open[texel] + 1e-6, self.open[texel] + 1e-6);
            self.surroundings[texel] = f32x4::new([water, open, water, open]);
        }
        blur::exponential(
            &mut self.surroundings,
            self.grid.stride,
            f32x4::new([0.007, 0.007, 0.05, 0.05]) * self.grid.longer(),
        );
    }

    /// The share of water close around a texel, and far around it.
    fn water_around(&self, texel: usize) -> (f32, f32) {
        let [near_water, near_open, far_water, far_open] = self.surroundings[texel].to_array();
        (near_water / near_open, far_water / far_open)
    }

    /// Fast particles near the air gather foam. Lone ones become droplets, and some foamy ones bubbles.
    fn add_spray(&mut self, particles: &Particles, foam: &mut [f32], elapsed: f32) {
        let (look, kept) = (particles.style.look, libm::expf(-elapsed / FOAM_LIFE));
        let (elapsed, reference_speed) = (elapsed * look.foaminess(), self.grid.world.reference_speed());
        for ((motion, &id), foam) in particles.motions.iter().zip(particles.ids.iter()).zip(foam) {
            let (texel, past) = self.grid.locate(self.grid.projection.place(motion) + 0.5);
            let speed = clamp(Vec2::from(motion.velocity).length() / reference_speed - 0.2, 0.0, 0.8);
            let exposure = clamp(2.5 * (1.0 - self.water_around(texel).0), 0.0, 1.0);
            let gathered = *foam * kept + elapsed * speed * (9.0 * exposure + 1.2 * speed);
            *foam = if gathered > 1e-3 { clamp(gathered, 0.0, 1.0) } else { 0.0 };

            let is_droplet = self.density(texel) < SURFACE + 0.05 && !look.is_grainy();
            if is_droplet || (*foam > 0.05 && id.is_multiple_of(5)) {
                let chance = (jitter(id).as_vec2() + 1.0) / 2.0;
                if is_droplet {
                    self.stamp(texel, past, 0, |apart| 0.5 + 0.3 * (0.55 + 0.5 * chance.x * chance.x - apart));
                } else {
                    let brightness = clamp(1.6 * *foam - chance.y, 0.0, 0.6);
                    self.stamp(texel, past, 1, |apart| brightness * (0.8 + 0.5 * chance.x - apart));
                }
            }
        }
    }

    /// Raises one channel of the 3×3 texels of spray around a particle to `profile` of their distance from it.
    fn stamp(&mut self, nearest: usize, past: Vec2, channel: usize, profile: impl Fn(f32) -> f32) {
        for row in 0..3 {
            let texels = &mut self.spray[nearest + row * self.grid.stride - self.grid.stride - 1..][..3];
            for (column, texel) in texels.iter_mut().enumerate() {
                let apart = (Vec2::new(column as f32, row as f32) - 0.5 - past).length();
                texel[channel] = clamp(profile(apart), texel[channel], 1.0);
            }
        }
    }

    /// `paint` gives the colour, without its level, and the effects of each texel that is near any liquid.
    fn shade(&mut self, time: f64, mut paint: impl FnMut(&Self, usize, Lighting) -> (f32x4, f32x4)) {
        let TexelGrid { size: [columns, rows], stride, .. } = self.grid;
        let (mut texels, mut daylight) = (std::mem::take(&mut self.texels), std::mem::take(&mut self.daylight));
        let (colours, all_effects) = texels.split_at_mut(columns * rows);
        daylight.start(columns, rows, time);
        for (row, (colours, all_effects)) in
            colours.chunks_mut(columns).zip(all_effects.chunks_mut(columns)).enumerate()
        {
            let first = (row + BORDER) * stride + BORDER;
            daylight.fall((first..).map(|texel| (wetness(self.density(texel)), self.open[texel])));
            let lights = daylight.row.iter().zip(daylight.shafts());
            for ((texel, (colour, effects)), (&light, shaft)) in
                (first..).zip(colours.iter_mut().zip(all_effects)).zip(lights)
            {
                [*colour, *effects] = self.level_and_lighting(texel, light, shaft).map_or(DRY, |(level, lighting)| {
                    let (colour, effects) = paint(self, texel, lighting);
                    [pack(colour + f32x4::new([0.0, 0.0, 0.0, level])), pack(effects)]
                });
            }
        }
        (self.texels, self.daylight) = (texels, daylight);
    }

    /// A texel's level and its lighting, unless it is far from all liquid.
    #[inline(always)]
    fn level_and_lighting(&self, texel: usize, light: f32, shaft: f32) -> Option<(f32, Lighting)> {
        let (mass, [droplet, _]) = (self.splats[texel].to_array()[0], self.spray[texel]);
        if mass < 0.01 && droplet == 0.0 && !(0.0001..0.9).contains(&self.open[texel]) {
            return None;
        }
        let (near, far) = self.water_around(texel);
        // Deep inside, a pinhole between particles is no surface.
        let own = self.density(texel) + (0.5 - SURFACE) + clamp(4.0 * near - 3.2, 0.0, 1.0);
        // Inside a solid there is nothing to measure, so the level there is that of the liquid around.
        let measured = clamp(3.0 * self.open[texel], 0.0, 1.0);
        let level = clamp(own * measured + near * (1.0 - measured), droplet, 1.0);
        let slope = |step: usize| self.water_around(texel + step).0 - self.water_around(texel - step).0;
        let inward = Vec2::new(slope(1), slope(self.grid.stride)) * self.grid.longer() * 0.011;
        Some((level, Lighting { near, far, inward, light, shaft }))
    }

    /// Adds refraction and foam to a colour, and to how much of the backdrop shows through it.
    #[inline(always)]
    fn with_effects(&self, texel: usize, lighting: Lighting, (colour, through): (f32x4, f32)) -> (f32x4, f32x4) {
        let ([mass, foam, right, up], [_, bubble]) = (self.splats[texel].to_array(), self.spray[texel]);
        let flow = Vec2::new(right, -up) / (mass + 0.01);
        let refraction = lighting.inward * 0.3 + flow * 0.4 / (0.6 + flow.length());
        let mean_foam = foam / (mass + 0.01);
        let white = 0.75 * mean_foam * (0.3 + 0.7 * mean_foam) + bubble;
        (colour, f32x4::new([0.5 + refraction.x, 0.5 + refraction.y, white, through]))
    }
}

/// 0 in air and 1 in water, with little of the grain that density has.
fn wetness(density: f32) -> f32 {
    clamp(2.0 * (density - SURFACE) + 0.5, 0.0, 1.0)
}

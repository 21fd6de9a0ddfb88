//! All that flows, as two small images, about one texel to a particle.
//!
//! All that varies slowly is shaded here. The renderers only enlarge the images, cut the surface where
//! the level crosses one half, and look up the backdrop.
//!
//! | image | red | green | blue | alpha |
//! | --- | --- | --- | --- | --- |
//! | colour | the liquid's own colour | | | level |
//! | sheen | refraction right, ½ for none | refraction down | foam | how much backdrop shows |

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::{
    between, blur, brisk_speed,
    chart::Chart,
    coats::Coats,
    frame::{BORDER, Frame},
    light::Daylight,
    look::{Lighting, Look},
    pack, tent_share,
};
use crate::{
    World,
    bodies::Bodies,
    geometry::Silhouette,
    liquid::{Stock, flowing, flowing_mut, padding, scatter},
    solids::Solids,
};

/// The density at which the surface is drawn. It is under one half, so that thin sheets stay whole.
const SURFACE: f32 = 0.42;

/// A texel that is far from all liquid.
const DRY: [[u8; 4]; 2] = [[128, 160, 160, 0], [128, 128, 0, 128]];

/// Seconds in which foam fades by e.
const FOAM_LIFE: f32 = 0.8;

pub(crate) struct PoolImage {
    frame: Frame,
    /// The revision of the solids that `bare` stands for.
    revision: u64,
    /// The share of each texel's kernel that is outside the solids, with and without those that move.
    open: Vec<f32>,
    bare: Vec<f32>,
    silhouette: Silhouette,
    /// Density, and density times foam, x velocity and y velocity.
    splats: Vec<f32x4>,
    /// Water and open space blurred a little, then both blurred a lot.
    surroundings: Vec<f32x4>,
    /// The level of droplets, and the brightness of bubbles: what is too fine for the blurs.
    specks: Vec<[f32; 2]>,
    coats: Coats,
    daylight: Daylight,
    texels: Vec<[u8; 4]>,
    time: Option<f64>,
}

impl PoolImage {
    pub fn new(solids: &Solids) -> Self {
        let frame = Frame::new(solids);
        let (size, padded) = (frame.size, frame.texels);
        let mut image = Self {
            frame,
            coats: Coats::default(),
            revision: solids.revision(),
            open: vec![0.0; padded],
            bare: vec![0.0; padded],
            silhouette: Silhouette::default(),
            splats: vec![f32x4::ZERO; padded],
            surroundings: vec![f32x4::ZERO; padded],
            specks: vec![[0.0; 2]; padded],
            daylight: Daylight::default(),
            texels: vec![[0; 4]; 2 * size[0] * size[1]],
            time: None,
        };
        image.measure_solids(solids);
        image
    }

    /// Columns and rows.
    pub fn size(&self) -> [usize; 2] {
        self.frame.size
    }

    /// The colour image, then the sheen image.
    pub fn texels(&self) -> &[[u8; 4]] {
        &self.texels
    }

    /// Paints the world's liquid as it was `lag` seconds before `time`, and brings its foam up to date. With
    /// a chart, it returns the root mean square of the readings.
    pub fn paint(&mut self, world: &mut World, time: f64, lag: f32, chart: Option<Chart>) -> f32 {
        let World { liquids, solids, bodies, .. } = world;
        if self.revision != solids.revision() {
            self.measure_solids(solids);
        }
        let elapsed = self.time.replace(time).map_or(0.0, |before| (time - before).clamp(0.0, 0.1) as f32);
        self.frame.projection.lag = lag;
        self.cut_out(bodies, solids);
        self.splat(&liquids.stocks, brisk_speed(solids));
        self.look_around();
        self.specks.fill([0.0; 2]);
        flowing_mut(&mut liquids.stocks).for_each(|stock| self.speckle(stock, brisk_speed(solids), elapsed));

        let (mut squares, mut count) = (0.0, 1e-6);
        if let Some(chart) = chart {
            self.shade(time, |image, texel, _| {
                let point = image.frame.point(texel).clamp(DVec2::ZERO, solids.size);
                let reading = liquids.flow.as_ref().map_or(0.0, |flow| flow.read(chart.gauge, point));
                (squares, count) = (squares + reading * reading, count + wetness(image.density(texel)));
                (chart.colour(reading), f32x4::new([0.5, 0.5, 0.0, 0.0]))
            });
        } else if self.coats.measure(&liquids.stocks, &mut self.frame) {
            self.shade(time - f64::from(lag), |image, texel, lighting| {
                let (look, dye) = image.coats.at(texel, image.splats[texel].to_array()[0]);
                image.with_sheen(texel, lighting, lighting.any(look, dye))
            });
        } else {
            self.shade(time - f64::from(lag), |image, texel, lighting| {
                image.with_sheen(texel, lighting, lighting.water())
            });
        }
        (squares / count).sqrt()
    }

    fn measure_solids(&mut self, solids: &Solids) {
        let texel = solids.size.x / self.frame.size[0] as f64;
        let Frame { size: [columns, rows], stride, .. } = self.frame;
        self.splats.fill(f32x4::ZERO);
        for first in (BORDER..BORDER + rows).map(|row| row * stride + BORDER) {
            let distances = &mut self.bare[first..first + columns];
            solids.scan(self.frame.point(first), texel, (-texel / 2.0, texel / 2.0), distances);
            for (open, distance) in self.splats[first..].iter_mut().zip(distances) {
                *open = f32x4::splat(0.5 + *distance / texel as f32);
            }
        }
        self.frame.smooth(&mut self.splats);
        self.bare.iter_mut().zip(&self.splats).for_each(|(open, blurred)| *open = blurred.to_array()[0]);
        self.revision = solids.revision();
    }

    /// Takes the moving bodies out of `open`, with an edge as soft as the blur would make it.
    fn cut_out(&mut self, bodies: &Bodies, solids: &Solids) {
        const SOFTNESS: f32 = 2.2;
        let Frame { projection, size, stride, .. } = self.frame;
        self.open.copy_from_slice(&self.bare);
        for body in bodies.movers() {
            projection.outline(body, &mut self.silhouette);
            let padding = padding(body, solids) as f32 * projection.per_metre.x;
            let [columns, rows] = self.silhouette.extent(padding + SOFTNESS, size.map(|side| side + BORDER));
            for row in rows {
                let distances = self.silhouette.row(row, columns.start, columns.len().div_ceil(4), padding + SOFTNESS);
                for (open, distance) in self.open[row * stride + columns.start..].chunks_exact_mut(4).zip(distances) {
                    let share = tent_share((distance - padding) / SOFTNESS);
                    open.copy_from_slice((share * f32x4::new([open[0], open[1], open[2], open[3]])).as_array());
                }
            }
        }
    }

    fn splat(&mut self, stocks: &[Stock], brisk: f32) {
        let per_speed = brisk.recip();
        let particles = flowing(stocks).flat_map(|stock| stock.particles.motions.iter().zip(&stock.particles.tags));
        let loads = particles.map(|(motion, tag)| {
            (motion, f32x4::new([1.0, tag.foam, motion.velocity[0] * per_speed, motion.velocity[1] * per_speed]))
        });
        self.frame.splat(&mut self.splats, loads);
    }

    /// The density over the open share, so that water meets a wall at full level and without a rim.
    #[inline(always)]
    fn density(&self, texel: usize) -> f32 {
        self.splats[texel].to_array()[0] / (0.94 * self.open[texel] + 0.01)
    }

    fn look_around(&mut self) {
        for texel in 0..self.splats.len() {
            // The floor keeps the blur out of the denormal range.
            let (water, open) = (wetness(self.density(texel)) * self.open[texel] + 1e-6, self.open[texel] + 1e-6);
            self.surroundings[texel] = f32x4::new([water, open, water, open]);
        }
        blur::spread(
            &mut self.surroundings,
            self.frame.stride,
            f32x4::new([0.007, 0.007, 0.05, 0.05]) * self.frame.longer(),
        );
    }

    /// The share of water close around a texel, and far around it.
    fn water_around(&self, texel: usize) -> (f32, f32) {
        let [near_water, near_open, far_water, far_open] = self.surroundings[texel].to_array();
        (near_water / near_open, far_water / far_open)
    }

    /// Fast particles near the air gather foam. Lone ones become droplets, and some foamy ones bubbles.
    fn speckle(&mut self, stock: &mut Stock, brisk: f32, elapsed: f32) {
        let (look, kept) = (Look::of(stock), libm::expf(-elapsed / FOAM_LIFE));
        let elapsed = elapsed * look.frothiness();
        for (motion, tag) in stock.particles.motions.iter().zip(&mut stock.particles.tags) {
            let (texel, past) = self.frame.locate(self.frame.projection.place(motion) + 0.5);
            let haste = between(Vec2::from(motion.velocity).length() / brisk - 0.2, 0.0, 0.8);
            let exposure = between(2.5 * (1.0 - self.water_around(texel).0), 0.0, 1.0);
            let foam = tag.foam * kept + elapsed * haste * (9.0 * exposure + 1.2 * haste);
            tag.foam = if foam > 1e-3 { between(foam, 0.0, 1.0) } else { 0.0 };

            let is_droplet = self.density(texel) < SURFACE + 0.05 && !look.is_grainy();
            if is_droplet || (tag.foam > 0.05 && tag.id.is_multiple_of(5)) {
                let chance = (scatter(tag.id).as_vec2() + 1.0) / 2.0;
                if is_droplet {
                    self.stamp(texel, past, 0, |apart| 0.5 + 0.3 * (0.55 + 0.5 * chance.x * chance.x - apart));
                } else {
                    let brightness = between(1.6 * tag.foam - chance.y, 0.0, 0.6);
                    self.stamp(texel, past, 1, |apart| brightness * (0.8 + 0.5 * chance.x - apart));
                }
            }
        }
    }

    /// Raises one channel of the 3×3 specks around a particle to `profile` of their distance from it.
    fn stamp(&mut self, nearest: usize, past: Vec2, channel: usize, profile: impl Fn(f32) -> f32) {
        for row in 0..3 {
            let specks = &mut self.specks[nearest + row * self.frame.stride - self.frame.stride - 1..][..3];
            for (column, speck) in specks.iter_mut().enumerate() {
                let apart = (Vec2::new(column as f32, row as f32) - 0.5 - past).length();
                speck[channel] = between(profile(apart), speck[channel], 1.0);
            }
        }
    }

    /// `paint` gives the colour, without its level, and the sheen of each texel that is near any liquid.
    fn shade(&mut self, time: f64, mut paint: impl FnMut(&Self, usize, Lighting) -> (f32x4, f32x4)) {
        let Frame { size: [columns, rows], stride, .. } = self.frame;
        let (mut texels, mut daylight) = (std::mem::take(&mut self.texels), std::mem::take(&mut self.daylight));
        let (colours, sheens) = texels.split_at_mut(columns * rows);
        daylight.start(columns, rows, time);
        for (row, (colours, sheens)) in colours.chunks_mut(columns).zip(sheens.chunks_mut(columns)).enumerate() {
            let first = (row + BORDER) * stride + BORDER;
            daylight.fall((first..).map(|texel| (wetness(self.density(texel)), self.open[texel])));
            let lights = daylight.row.iter().zip(daylight.shafts());
            for ((texel, (colour, sheen)), (&light, shaft)) in (first..).zip(colours.iter_mut().zip(sheens)).zip(lights)
            {
                [*colour, *sheen] = self.survey(texel, light, shaft).map_or(DRY, |(level, lighting)| {
                    let (colour, sheen) = paint(self, texel, lighting);
                    [pack(colour + f32x4::new([0.0, 0.0, 0.0, level])), pack(sheen)]
                });
            }
        }
        (self.texels, self.daylight) = (texels, daylight);
    }

    /// A texel's level and its lighting, unless it is far from all liquid.
    #[inline(always)]
    fn survey(&self, texel: usize, light: f32, shaft: f32) -> Option<(f32, Lighting)> {
        let (mass, [droplet, _]) = (self.splats[texel].to_array()[0], self.specks[texel]);
        if mass < 0.01 && droplet == 0.0 && !(0.0001..0.9).contains(&self.open[texel]) {
            return None;
        }
        let (near, far) = self.water_around(texel);
        // Deep inside, a pinhole between particles is no surface.
        let own = self.density(texel) + (0.5 - SURFACE) + between(4.0 * near - 3.2, 0.0, 1.0);
        // Inside a solid there is nothing to measure, so the level there is that of the liquid around.
        let measured = between(3.0 * self.open[texel], 0.0, 1.0);
        let level = between(own * measured + near * (1.0 - measured), droplet, 1.0);
        let slope = |step: usize| self.water_around(texel + step).0 - self.water_around(texel - step).0;
        let inward = Vec2::new(slope(1), slope(self.frame.stride)) * self.frame.longer() * 0.011;
        Some((level, Lighting { near, far, inward, light, shaft }))
    }

    /// Adds refraction and foam to a colour, and to how much of the backdrop shows through it.
    #[inline(always)]
    fn with_sheen(&self, texel: usize, lighting: Lighting, (colour, through): (f32x4, f32)) -> (f32x4, f32x4) {
        let ([mass, foam, right, up], [_, bubble]) = (self.splats[texel].to_array(), self.specks[texel]);
        let flow = Vec2::new(right, -up) / (mass + 0.01);
        let refraction = lighting.inward * 0.3 + flow * 0.4 / (0.6 + flow.length());
        let froth = foam / (mass + 0.01);
        let white = 0.75 * froth * (0.3 + 0.7 * froth) + bubble;
        (colour, f32x4::new([0.5 + refraction.x, 0.5 + refraction.y, white, through]))
    }
}

/// 0 in air and 1 in water, with little of the grain that density has.
fn wetness(density: f32) -> f32 {
    between(2.0 * (density - SURFACE) + 0.5, 0.0, 1.0)
}

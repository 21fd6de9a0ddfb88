//! The water as two small images, about one texel to a particle.
//!
//! All that varies slowly is shaded here. The renderers only enlarge the images, cut the surface where
//! the level crosses one half, and look up the backdrop.
//!
//! | image | red | green | blue | alpha |
//! | --- | --- | --- | --- | --- |
//! | colour | the water's own colour | | | level |
//! | sheen | refraction right, ½ for none | refraction down | foam | how much backdrop shows |

use glam::{DVec2, Vec2, dvec2};
use wide::f32x4;

use super::{Projection, between, blur, brisk_speed, light::Daylight, pack, tent_share, whole};
use crate::{
    bodies::Bodies,
    geometry::Silhouette,
    liquid::{Particles, padding, scatter},
    solids::Solids,
};

/// Texels along the longer side, at most.
const MOST_TEXELS: f64 = 320.0;

/// Spare texels around the working images, so that no kernel needs an edge case.
const BORDER: usize = 4;

/// The density at which the surface is drawn. It is under one half, so that thin sheets stay whole.
const SURFACE: f32 = 0.42;

/// Seconds in which foam fades by e.
const FOAM_LIFE: f32 = 0.8;

const DEEP: f32x4 = f32x4::new([0.010, 0.115, 0.330, 0.0]);
const MIDDLE: f32x4 = f32x4::new([0.015, 0.400, 0.690, 0.0]);
const SHALLOW: f32x4 = f32x4::new([0.200, 0.760, 0.850, 0.0]);
const SUNLIGHT: f32x4 = f32x4::new([0.520, 0.700, 0.560, 0.0]);

pub(crate) struct WaterImage {
    size: [usize; 2],
    /// Texels in a row of the working images.
    stride: usize,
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
    daylight: Daylight,
    texels: Vec<[u8; 4]>,
    time: Option<f64>,
}

impl WaterImage {
    pub fn new(solids: &Solids) -> Self {
        let texel = solids.spacing.max(solids.size.max_element() / MOST_TEXELS);
        let size = (solids.size / texel).round().to_array().map(|count| (count as usize).max(1));
        let stride = size[0] + 2 * BORDER;
        let padded = stride * (size[1] + 2 * BORDER);
        let mut image = Self {
            size,
            stride,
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
        self.size
    }

    /// The colour image, then the sheen image.
    pub fn texels(&self) -> &[[u8; 4]] {
        &self.texels
    }

    /// Paints `water` as it was `lag` seconds before `time`, and brings its foam up to date.
    pub fn paint(&mut self, water: &mut Particles, solids: &Solids, bodies: &Bodies, time: f64, lag: f32) {
        if self.revision != solids.revision() {
            self.measure_solids(solids);
        }
        let elapsed = self.time.replace(time).map_or(0.0, |before| (time - before).clamp(0.0, 0.1) as f32);
        let projection = Projection::new(solids, self.size, BORDER, lag);
        self.cut_out(bodies, solids, projection);
        self.splat(water, solids, projection);
        self.look_around();
        self.speckle(water, projection, brisk_speed(solids), elapsed);
        self.shade(time - f64::from(lag));
    }

    fn measure_solids(&mut self, solids: &Solids) {
        let texel = solids.size / dvec2(self.size[0] as f64, self.size[1] as f64);
        for (index, open) in self.splats.iter_mut().enumerate() {
            let place =
                (dvec2((index % self.stride) as f64, (index / self.stride) as f64) + 0.5 - BORDER as f64) * texel;
            let point = dvec2(place.x, solids.size.y - place.y);
            let inside = point.min(solids.size - point).cmpgt(DVec2::ZERO).all();
            let share = if inside { 0.5 + solids.distance(point, texel.x) / texel.x } else { 0.0 };
            *open = f32x4::splat(share.clamp(0.0, 1.0) as f32);
        }
        self.smooth();
        self.bare.iter_mut().zip(&self.splats).for_each(|(open, blurred)| *open = blurred.to_array()[0]);
        self.revision = solids.revision();
    }

    /// Takes the moving bodies out of `open`, with an edge as soft as the blur would make it.
    fn cut_out(&mut self, bodies: &Bodies, solids: &Solids, projection: Projection) {
        const SOFTNESS: f32 = 2.2;
        self.open.copy_from_slice(&self.bare);
        for body in bodies.movers() {
            projection.outline(body, &mut self.silhouette);
            let padding = padding(body, solids) as f32 * projection.per_metre.x;
            let [columns, rows] = self.silhouette.extent(padding + SOFTNESS, self.size.map(|side| side + BORDER));
            for row in rows {
                let distances = self.silhouette.row(row, columns.start, columns.len().div_ceil(4), padding + SOFTNESS);
                for (open, distance) in
                    self.open[row * self.stride + columns.start..].chunks_exact_mut(4).zip(distances)
                {
                    let share = tent_share((distance - padding) / SOFTNESS);
                    open.copy_from_slice((share * f32x4::new([open[0], open[1], open[2], open[3]])).as_array());
                }
            }
        }
    }

    fn smooth(&mut self) {
        self.surroundings.fill(f32x4::ZERO);
        blur::smooth(&mut self.splats, &mut self.surroundings, self.stride);
    }

    /// The texel above and left of `place`, and how far past it that is. Places stay near the picture.
    fn locate(&self, place: Vec2) -> (usize, Vec2) {
        let [x, y] = [0, 1].map(|axis| between(place[axis], BORDER as f32 - 1.0, (BORDER + self.size[axis]) as f32));
        let corner = f32x4::new([x, y, 0.0, 0.0]).floor();
        let ([column, row, ..], [left, top, ..]) = (whole(corner).to_array(), corner.to_array());
        (row as usize * self.stride + column as usize, Vec2::new(x - left, y - top))
    }

    fn splat(&mut self, water: &Particles, solids: &Solids, projection: Projection) {
        let area = (projection.per_metre * solids.spacing as f32).element_product().abs();
        let per_speed = brisk_speed(solids).recip();
        self.splats.fill(f32x4::ZERO);
        for (motion, tag) in water.motions.iter().zip(&water.tags) {
            let (texel, past) = self.locate(projection.place(motion));
            let load =
                f32x4::new([1.0, tag.foam, motion.velocity[0] * per_speed, motion.velocity[1] * per_speed]) * area;
            for (first, load) in [(texel, load * (1.0 - past.y)), (texel + self.stride, load * past.y)] {
                self.splats[first] += load * (1.0 - past.x);
                self.splats[first + 1] += load * past.x;
            }
        }
        self.smooth();
    }

    /// The density over the open share, so that water meets a wall at full level and without a rim.
    fn density(&self, texel: usize) -> f32 {
        self.splats[texel].to_array()[0] / (0.94 * self.open[texel] + 0.01)
    }

    fn look_around(&mut self) {
        for texel in 0..self.splats.len() {
            // The floor keeps the blur out of the denormal range.
            let (water, open) = (wetness(self.density(texel)) * self.open[texel] + 1e-6, self.open[texel] + 1e-6);
            self.surroundings[texel] = f32x4::new([water, open, water, open]);
        }
        let longer = self.size[0].max(self.size[1]) as f32;
        blur::spread(&mut self.surroundings, self.stride, f32x4::new([0.007, 0.007, 0.05, 0.05]) * longer);
    }

    /// The share of water close around a texel, and far around it.
    fn water_around(&self, texel: usize) -> (f32, f32) {
        let [near_water, near_open, far_water, far_open] = self.surroundings[texel].to_array();
        (near_water / near_open, far_water / far_open)
    }

    /// Fast particles near the air gather foam. Lone ones become droplets, and some foamy ones bubbles.
    fn speckle(&mut self, water: &mut Particles, projection: Projection, brisk: f32, elapsed: f32) {
        let kept = libm::expf(-elapsed / FOAM_LIFE);
        self.specks.fill([0.0; 2]);
        for (motion, tag) in water.motions.iter().zip(&mut water.tags) {
            let (texel, past) = self.locate(projection.place(motion) + 0.5);
            let haste = between(Vec2::from(motion.velocity).length() / brisk - 0.2, 0.0, 0.8);
            let exposure = between(2.5 * (1.0 - self.water_around(texel).0), 0.0, 1.0);
            let foam = tag.foam * kept + elapsed * haste * (9.0 * exposure + 1.2 * haste);
            tag.foam = if foam > 1e-3 { between(foam, 0.0, 1.0) } else { 0.0 };

            let is_droplet = self.density(texel) < SURFACE + 0.05;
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
            let specks = &mut self.specks[nearest + row * self.stride - self.stride - 1..][..3];
            for (column, speck) in specks.iter_mut().enumerate() {
                let apart = (Vec2::new(column as f32, row as f32) - 0.5 - past).length();
                speck[channel] = between(profile(apart), speck[channel], 1.0);
            }
        }
    }

    fn shade(&mut self, time: f64) {
        let [columns, rows] = self.size;
        let (mut texels, mut daylight) = (std::mem::take(&mut self.texels), std::mem::take(&mut self.daylight));
        let (colours, sheens) = texels.split_at_mut(columns * rows);
        daylight.start(columns, rows, time);
        for (row, (colours, sheens)) in colours.chunks_mut(columns).zip(sheens.chunks_mut(columns)).enumerate() {
            let first = (row + BORDER) * self.stride + BORDER;
            daylight.fall((first..).map(|texel| (wetness(self.density(texel)), self.open[texel])));
            let lights = daylight.row.iter().zip(daylight.shafts());
            for ((texel, (colour, sheen)), (&light, shaft)) in (first..).zip(colours.iter_mut().zip(sheens)).zip(lights)
            {
                [*colour, *sheen] = self.shade_texel(texel, light, shaft);
            }
        }
        (self.texels, self.daylight) = (texels, daylight);
    }

    #[inline(always)]
    fn shade_texel(&self, texel: usize, light: f32, shaft: f32) -> [[u8; 4]; 2] {
        let [mass, foam, right, up] = self.splats[texel].to_array();
        let [droplet, bubble] = self.specks[texel];
        if mass < 0.01 && droplet == 0.0 && !(0.0001..0.9).contains(&self.open[texel]) {
            return [pack(SHALLOW), [128, 128, 0, 255]];
        }
        let (near, far) = self.water_around(texel);
        // Deep inside, a pinhole between particles is no surface.
        let own = self.density(texel) + (0.5 - SURFACE) + between(4.0 * near - 3.2, 0.0, 1.0);
        // Inside a solid there is nothing to measure, so the level there is that of the water around.
        let measured = between(3.0 * self.open[texel], 0.0, 1.0);
        let level = between(own * measured + near * (1.0 - measured), droplet, 1.0);

        let longer = self.size[0].max(self.size[1]) as f32;
        let slope =
            |step: usize| (self.water_around(texel + step).0 - self.water_around(texel - step).0) * longer * 0.011;
        let inward = Vec2::new(slope(1), slope(self.stride));
        let flow = Vec2::new(right, -up) / (mass + 0.01);
        let refraction = inward * 0.3 + flow * 0.4 / (0.6 + flow.length());

        let clearness = between(0.62 * light + 1.0 * (1.0 - far) + 0.25 * (1.0 - near), 0.0, 1.0);
        let body = if clearness < 0.5 {
            DEEP + (MIDDLE - DEEP) * (2.0 * clearness)
        } else {
            MIDDLE + (SHALLOW - MIDDLE) * (2.0 * clearness - 1.0)
        };
        let facing = between(inward.dot(Vec2::new(0.5, 0.87)), 0.0, 1.0);
        let glow = 0.55 * shaft * light * far + 0.6 * facing * facing * facing;
        let colour = body + SUNLIGHT * glow + f32x4::new([0.0, 0.0, 0.0, level]);

        let froth = foam / (mass + 0.01);
        let white = 0.75 * froth * (0.3 + 0.7 * froth) + bubble;
        [pack(colour), pack(f32x4::new([0.5 + refraction.x, 0.5 + refraction.y, white, 0.35 + 0.65 * clearness]))]
    }
}

/// 0 in air and 1 in water, with little of the grain that density has.
fn wetness(density: f32) -> f32 {
    between(2.0 * (density - SURFACE) + 0.5, 0.0, 1.0)
}

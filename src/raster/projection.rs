//! From the world to an image.

use glam::{DVec2, Vec2, dvec2};

use super::{body_shape::BodyShape, motion::Motion};
use crate::geometry::{Pose, Silhouette};

/// Metres per second squared. Speeds are judged by Earth's gravity, so that a world's own may be zero.
const EARTH_GRAVITY: f64 = 9.81;

/// The most spacings in a world's unit. A larger world is seen a part at a time.
const MOST_SPACINGS: f64 = 1200.0;

/// A world's measures, in metres.
#[derive(Clone, Copy)]
pub(crate) struct Dimensions {
    pub size: DVec2,
    /// Between particles at rest.
    pub spacing: f64,
}

impl Dimensions {
    /// The length that depth, foam and ornament are sized by, at any zoom: about the width of a screenful.
    pub fn unit(self) -> f64 {
        self.size.max_element().min(2.0 * self.size.min_element()).min(MOST_SPACINGS * self.spacing)
    }

    /// The speed that looks fast in this world: that of a fall from half its unit.
    pub(crate) fn reference_speed(self) -> f32 {
        (EARTH_GRAVITY * self.unit()).sqrt() as f32
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Projection {
    /// Places to a metre.
    pub per_metre: f32,
    /// The point of the world at place zero.
    pub anchor: Vec2,
    /// How many seconds before the frame the picture shows.
    pub lag: f32,
}

impl Projection {
    /// For an image whose top left corner is at `corner`. The middles of its texels lie on whole numbers.
    pub fn new(corner: DVec2, texel: f64, lag: f32) -> Self {
        Self { per_metre: texel.recip() as f32, anchor: (corner + dvec2(0.5, -0.5) * texel).as_vec2(), lag }
    }

    /// A length or a velocity of the world, in the image.
    #[inline(always)]
    pub fn vector(self, vector: Vec2) -> Vec2 {
        vector * Vec2::new(self.per_metre, -self.per_metre)
    }

    #[inline(always)]
    pub fn place(self, motion: &Motion) -> Vec2 {
        self.vector(Vec2::from(motion.position) - self.anchor - Vec2::from(motion.velocity) * self.lag)
    }

    /// Puts a body's `shape` into `silhouette`.
    pub fn outline(self, (shape, pose): (BodyShape, Pose), silhouette: &mut Silhouette) {
        let (anchor, scale) = (self.anchor.as_dvec2(), f64::from(self.per_metre));
        let to_image = |point| (pose.to_world(point) - anchor) * dvec2(scale, -scale);
        match shape {
            BodyShape::Form(form) => silhouette.set(&form, scale, to_image),
            BodyShape::Loops(loops) => silhouette.set_loops(&loops, to_image),
        }
    }
}

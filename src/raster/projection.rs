//! From the world to an image.

use glam::{DVec2, Vec2, vec2};

use super::frame::{Frame, Motion, MovingBody};
use crate::geometry::{Pose, Silhouette};

/// Metres per second squared. Speeds are judged by Earth's gravity, so that a world's own may be zero.
const EARTH_GRAVITY: f64 = 9.81;

/// A world's measures, in metres.
#[derive(Clone, Copy)]
pub(crate) struct Dimensions {
    pub size: DVec2,
    /// Between particles at rest.
    pub spacing: f64,
}

impl Dimensions {
    /// The speed that looks fast in this world: that of a fall from half its longer side.
    pub(super) fn reference_speed(self) -> f32 {
        (EARTH_GRAVITY * self.size.max_element()).sqrt() as f32
    }
}

#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub per_metre: Vec2,
    /// The place of the world's origin.
    origin: Vec2,
    /// How many seconds before the frame the picture shows.
    pub lag: f32,
}

impl Projection {
    /// The world fills `size` texels, after a `border`. Texel centres lie on whole numbers.
    pub fn new(world: Dimensions, size: [usize; 2], border: usize, lag: f32) -> Self {
        let size = vec2(size[0] as f32, size[1] as f32);
        Self {
            per_metre: size / world.size.as_vec2() * vec2(1.0, -1.0),
            origin: vec2(0.0, size.y) + border as f32 - 0.5,
            lag,
        }
    }

    pub fn point(self, point: DVec2) -> DVec2 {
        self.origin.as_dvec2() + point * self.per_metre.as_dvec2()
    }

    /// Puts `body` into `silhouette`, and returns where it stood.
    pub fn outline(self, frame: &Frame, body: &MovingBody, silhouette: &mut Silhouette) -> Pose {
        let pose = body.pose_before(self.lag.into());
        silhouette.set(&frame.form_of(body), self.per_metre.x.into(), |point| self.point(pose.to_world(point)));
        pose
    }

    #[inline(always)]
    pub fn place(self, motion: &Motion) -> Vec2 {
        self.origin + (Vec2::from(motion.position) - Vec2::from(motion.velocity) * self.lag) * self.per_metre
    }
}

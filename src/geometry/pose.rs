//! Where a rigid shape stands.

use glam::{DVec2, dvec2};

/// A turn about the origin, and then a move.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Pose {
    pub position: DVec2,
    /// The cosine and sine of the angle.
    pub rotation: DVec2,
}

impl Pose {
    pub const IDENTITY: Self = Self { position: DVec2::ZERO, rotation: DVec2::X };

    pub fn to_world(self, point: DVec2) -> DVec2 {
        self.position + self.rotation.rotate(point)
    }

    pub fn to_local(self, point: DVec2) -> DVec2 {
        self.turn_to_local(point - self.position)
    }

    /// The same for a direction.
    pub fn turn_to_local(self, vector: DVec2) -> DVec2 {
        dvec2(self.rotation.x, -self.rotation.y).rotate(vector)
    }
}

/// The unit vector at `angle`, with the same bits on every machine.
pub(crate) fn rotation(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}

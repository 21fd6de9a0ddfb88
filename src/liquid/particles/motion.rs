//! Where one particle is, and how it moves.

use glam::{DVec2, Vec2};
use wide::f32x4;

use crate::limits;

/// Position and velocity, which together fill one SIMD register.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Motion {
    pub position: [f32; 2],
    pub velocity: [f32; 2],
}

impl Motion {
    /// Caps the speed.
    pub fn new(position: DVec2, velocity: DVec2) -> Self {
        Self {
            position: position.as_vec2().into(),
            velocity: velocity.clamp_length_max(limits::SPEED).as_vec2().into(),
        }
    }

    pub fn position(self) -> DVec2 {
        Vec2::from(self.position).as_dvec2()
    }

    pub fn velocity(self) -> DVec2 {
        Vec2::from(self.velocity).as_dvec2()
    }
}

/// The x, y, vx and vy of one to `four` motions. The last fills the lanes that are left.
#[inline(always)]
pub(crate) fn transposed(four: &[Motion]) -> [f32x4; 4] {
    let padded = || [0, 1, 2, 3].map(|lane| four[lane.min(four.len() - 1)]);
    f32x4::transpose(bytemuck::cast(four.first_chunk::<4>().copied().unwrap_or_else(padded)))
}

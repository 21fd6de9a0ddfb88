//! Where one particle is, and how it moves.

use glam::{DVec2, Vec2};
use wide::f32x4;

use crate::limits;

/// The velocity of a particle that has been removed, until its list closes the gap. It is past the limit on speeds.
pub(super) const REMOVED: [f32; 2] = [f32::MAX; 2];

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

    #[inline(always)]
    pub fn is_removed(self) -> bool {
        self.velocity[0] == REMOVED[0]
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

//! Where one particle is, and how it moves.

use glam::{DVec2, Vec2};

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

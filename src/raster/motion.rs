//! A particle, as a frame holds it.

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Motion {
    pub position: [f32; 2],
    pub velocity: [f32; 2],
}

//! Stirs, pushes and blasts on the device. Each tells the CFL condition of the speed that it may make.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::{
    kernels::{APPLY_BLAST, APPLY_PUSHES, APPLY_STIRS, COPY_PARTICLES, SELECT_PARTICLES},
    liquid::GpuLiquid,
    selections::Selections,
};
use crate::{
    Blast, Error, Stir,
    liquid::{
        forces::{blast::cavity_radius, stir::capped},
        particles::set::ParticleSet,
        state::LiquidState,
    },
};

/// A rate times a time, past which nothing is left of a particle's own velocity. More could overflow.
const MAX_STRENGTH: f64 = 1e9;

/// As in `kernels/forces/apply_stirs.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct DeviceStir {
    start: Vec2,
    end: Vec2,
    velocity: Vec2,
    radius: f32,
    strength: f32,
}

impl GpuLiquid {
    /// Applies the stirs and the pushes that wait, for `seconds`.
    pub(super) fn apply_forces(&mut self, state: &LiquidState, spacing: f64, seconds: f64) -> Result<(), Error> {
        if !state.stirs.is_empty() {
            self.apply_stirs(&state.stirs, seconds)?;
        }
        if !state.pushes.is_empty() {
            self.apply_pushes(state, spacing, seconds)?;
        }
        Ok(())
    }

    fn apply_stirs(&mut self, stirs: &[Stir], seconds: f64) -> Result<(), Error> {
        let on_device = |stir: &Stir| DeviceStir {
            start: stir.from.unwrap_or(stir.position).as_vec2(),
            end: stir.position.as_vec2(),
            velocity: capped(stir.velocity).as_vec2(),
            radius: stir.radius as f32,
            strength: (stir.rate * seconds).min(MAX_STRENGTH) as f32,
        };
        let stirs: Vec<_> = stirs.iter().map(on_device).collect();
        for stir in &stirs {
            self.particles.note_speed(stir.velocity.length() * -libm::expm1f(-stir.strength));
        }
        self.context.upload("stirs", &[&[stirs.len() as u32, 0, 0, 0][..], bytemuck::cast_slice(&stirs)].concat())?;
        self.context.run(&APPLY_STIRS, self.particles.workgroups());
        Ok(())
    }

    fn apply_pushes(&mut self, state: &LiquidState, spacing: f64, seconds: f64) -> Result<(), Error> {
        let densities: Vec<f32> = state.particles.sets.iter().map(ParticleSet::relative_density).collect();
        self.context.upload("call", &densities)?;
        Selections::of_pushes(&state.pushes, spacing, seconds).send(&mut self.context)?;
        for kernel in [&COPY_PARTICLES, &SELECT_PARTICLES, &APPLY_PUSHES] {
            self.context.run(kernel, self.particles.workgroups());
        }
        Ok(())
    }

    pub fn blast(&mut self, blast: &Blast, spacing: f64) -> Result<(), Error> {
        let call = [blast.position.x, blast.position.y, blast.radius, blast.speed, cavity_radius(blast, spacing)];
        self.context.upload("call", &call.map(|number| number as f32))?;
        self.context.run(&APPLY_BLAST, self.particles.workgroups());
        self.particles.sort(&mut self.context, &self.world);
        self.particles.note_speed(blast.speed.abs() as f32);
        Ok(())
    }
}

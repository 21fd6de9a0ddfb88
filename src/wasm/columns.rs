//! Copies one property of every particle into a JavaScript array.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::engine::Engine;
use crate::liquid::ParticleSet;

/// Particles that are copied at a time, through a buffer on the stack.
const BATCH: usize = 2048;

/// What to list about each particle.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Column {
    /// Two `f32`.
    Position,
    /// Two `f32`.
    Velocity,
    /// A `u8`.
    Material,
    /// A `u32`.
    Id,
    /// Four `u8`: red, green, blue and 255.
    Color,
}

#[wasm_bindgen]
impl Engine {
    /// `out` is a view of the bytes of an array that is long enough.
    pub fn copy_column(&mut self, column: Column, out: &Uint8Array) {
        self.world.liquid.state.particles.close_gaps();
        let (mut buffer, mut filled) = ([0u32; 2 * BATCH], 0);
        for set in &self.world.liquid.state.particles.sets {
            for first in (0..set.list.len()).step_by(BATCH) {
                let bytes = batch(set, first, column, &mut buffer);
                out.subarray(filled, filled + bytes.len() as u32).copy_from(bytes);
                filled += bytes.len() as u32;
            }
        }
    }
}

fn batch<'a>(set: &ParticleSet, first: usize, column: Column, buffer: &'a mut [u32]) -> &'a [u8] {
    let count = (set.list.len() - first).min(BATCH);
    let width = match column {
        Column::Position | Column::Velocity => {
            let halves: &[[[u32; 2]; 2]] = bytemuck::cast_slice(&set.list.motions()[first..]);
            let pairs: &mut [[u32; 2]] = bytemuck::cast_slice_mut(buffer);
            let half = usize::from(matches!(column, Column::Velocity));
            pairs.iter_mut().zip(halves).for_each(|(pair, motion)| *pair = motion[half]);
            8
        }
        Column::Material => {
            bytemuck::cast_slice_mut(buffer)[..count].fill(set.material.index() as u8);
            1
        }
        Column::Id => {
            buffer[..count].copy_from_slice(&set.list.ids[first..][..count]);
            4
        }
        Column::Color => {
            for (index, word) in (first..).zip(&mut buffer[..count]) {
                let [red, green, blue] = set.color(index);
                *word = u32::from_le_bytes([red, green, blue, 255]);
            }
            4
        }
    };
    &bytemuck::cast_slice(buffer)[..width * count]
}

//! RGBA pixels with premultiplied alpha, blended four at a time.

use wide::{f32x4, u32x4};

use crate::{
    Error, headroom,
    lanes::{LANES, round_to_u32, saturate},
    scene::Path,
};

/// Pixels after the last row, for the lanes that reach past its end.
const SPARE: usize = 3;

#[derive(Default)]
pub(super) struct Bitmap {
    pixels: Vec<u32>,
    pub size: [usize; 2],
}

impl Bitmap {
    /// Makes it transparent, at a new size.
    pub fn clear(&mut self, size: [usize; 2]) -> Result<(), Error> {
        let count = size[0] * size[1] + SPARE;
        self.pixels.clear();
        let room = self.pixels.try_reserve_exact(count);
        room.map_err(|_| headroom::shortage(4 * count as u64, Path::Root("picture")))?;
        self.pixels.resize(count, 0);
        self.size = size;
        Ok(())
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels[..self.size[0] * self.size[1]]
    }

    /// Lays opaque `colours` over four pixels of a row, each by its `cover` from 0 to 1.
    #[inline(always)]
    pub fn blend(&mut self, column: usize, row: usize, colours: u32x4, cover: f32x4) {
        let inside = LANES.simd_lt(f32x4::splat((self.size[0] - column) as f32));
        let share = round_to_u32((saturate(cover) & inside) * 256.0);
        let pixels = &mut self.pixels[row * self.size[0] + column..][..4];
        let under = u32x4::new([pixels[0], pixels[1], pixels[2], pixels[3]]);
        // Two channels at a time.
        let (even, rest) = (u32x4::splat(0x00ff_00ff), u32x4::splat(256) - share);
        let channels = |shift: u32| ((under >> shift) & even) * rest + ((colours >> shift) & even) * share;
        pixels.copy_from_slice((((channels(0) >> 8u32) & even) | (channels(8) & !even)).as_array());
    }
}

//! Daylight from above, followed down the picture one row at a time.

use super::{
    colour::clamp,
    frame::Frame,
    splat::Splatter,
    texels::{BORDER, TexelGrid},
};

/// Texels that a ray leans to the right for each row that it falls, so that shadows slant as in sunlight.
pub(crate) const LEAN: f32 = 0.22;

/// Liquid dims the light by e over this share of the world's unit. Solids do over half of it.
const PENETRATION: f64 = 0.15;

/// Liquid that is more than this many such lengths above the picture is not counted.
pub(crate) const OVERHEAD: f32 = 3.0;

/// The share of the way to its neighbour that each column's count of what is overhead is smoothed.
const SMOOTHING: f32 = 0.85;

/// The share of the light that one texel of liquid takes. `unit` is the world's.
pub(crate) fn absorption(grid: TexelGrid, unit: f64) -> f32 {
    ((grid.texel / (PENETRATION * unit)) as f32).min(0.3)
}

#[derive(Default)]
pub(super) struct Daylight {
    /// How much reaches each texel of the current row, from 0 to 1.
    pub row: Vec<f32>,
    absorption: f32,
}

impl Daylight {
    /// Starts above the first row, with what the liquid over the picture has left. `unit` is the world's.
    pub fn start(&mut self, frame: &Frame, splatter: &Splatter, unit: f64) {
        let (projection, last) = (splatter.projection(), (splatter.grid.columns() - BORDER - 1) as f32);
        self.absorption = absorption(splatter.grid, unit);
        self.row.clear();
        self.row.resize(splatter.grid.columns(), 0.0);
        let band = -OVERHEAD / self.absorption..BORDER as f32;
        for place in frame.flowing().flat_map(|particles| particles.motions).map(|motion| projection.place(motion)) {
            if band.contains(&place.y) && (0.0..last + BORDER as f32).contains(&place.x) {
                self.row[place.x as usize] += splatter.area * self.absorption;
            }
        }
        let follow = |before: f32, depth: &mut f32| {
            *depth += (before - *depth) * SMOOTHING;
            *depth
        };
        let first = self.row[BORDER];
        let last = self.row.iter_mut().fold(first, follow);
        self.row.iter_mut().rfold(last, follow);
        self.row.iter_mut().for_each(|depth| *depth = libm::expf(-*depth));
    }

    /// Moves down one row, given how much of each texel is liquid and how much is open.
    pub fn fall(&mut self, texels: impl Iterator<Item = (f32, f32)>) {
        let mut left = self.row[0];
        for (light, (liquid, open)) in self.row.iter_mut().zip(texels) {
            let arriving = *light + (std::mem::replace(&mut left, *light) - *light) * LEAN;
            let air = open * (1.0 - liquid);
            let absorbed = self.absorption * (open * liquid + 2.0 * (1.0 - open));
            // The floor keeps it out of the denormal range.
            *light = clamp(arriving * (1.0 - absorbed) + (1.0 - arriving) * 0.25 * air * air, 1e-6, 1.0);
        }
    }
}

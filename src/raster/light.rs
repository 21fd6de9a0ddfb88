//! Daylight from above, followed down the picture one row at a time.

/// Texels that a ray leans to the right for each row that it falls, so that shafts slant like sunlight.
const LEAN: f32 = 0.22;

/// Water dims the light by e over this share of the world's longer side. Solids do over a third of it.
const PENETRATION: f32 = 0.17;

#[derive(Default)]
pub(super) struct Daylight {
    /// How much reaches each texel of the current row, from 0 to 1.
    pub row: Vec<f32>,
    /// The strength of the shaft along each ray, from 0 to 1.
    shafts: Vec<f32>,
    rows_left: usize,
    /// The share of the light that one texel of water takes.
    absorption: f32,
}

impl Daylight {
    /// Starts above the first row. The shafts sway with `time`.
    pub fn start(&mut self, columns: usize, rows: usize, time: f64) {
        let longer = columns.max(rows) as f32;
        self.absorption = (1.0 / (PENETRATION * longer)).min(0.3);
        self.rows_left = rows;
        self.row.clear();
        self.row.resize(columns, 1.0);
        self.shafts.clear();
        self.shafts.extend((0..columns + rows + 1).map(|ray| {
            let wave = |crests: f64, speed: f64| {
                crate::geometry::rotation(ray as f64 / f64::from(longer) * crests + time * speed).y as f32
            };
            let sum = 0.5 + 0.22 * wave(47.0, 0.7) + 0.17 * wave(83.0, -1.1) + 0.11 * wave(149.0, 1.7);
            sum * sum * sum
        }));
    }

    /// Moves down one row, given how much of each texel is water and how much is open.
    pub fn fall(&mut self, texels: impl Iterator<Item = (f32, f32)>) {
        self.rows_left -= 1;
        let mut left = self.row[0];
        for (light, (water, open)) in self.row.iter_mut().zip(texels) {
            let arriving = *light + (std::mem::replace(&mut left, *light) - *light) * LEAN;
            let air = open * (1.0 - water);
            let absorbed = self.absorption * (open * water + 3.0 * (1.0 - open));
            // The floor keeps it out of the denormal range.
            *light = arriving * (1.0 - absorbed) + (1.0 - arriving) * 0.25 * air * air + 1e-6;
        }
    }

    /// The strength of the shaft at each texel of the current row.
    pub fn shafts(&self) -> impl Iterator<Item = f32> + '_ {
        let first = self.rows_left as f32 * LEAN;
        let part = first.fract();
        self.shafts[first as usize..].windows(2).map(move |pair| pair[0] + (pair[1] - pair[0]) * part)
    }
}

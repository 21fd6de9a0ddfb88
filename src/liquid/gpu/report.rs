//! What the device tells the host after each slice and each edit. Nothing waits for a report but to keep the host from
//! running ahead.

use bytemuck::{Pod, Zeroable};

use super::{
    coupling::{Coupling, Forecast},
    particles::{Particles, Population},
    pressure::Budget,
    selections::Tally,
};
use crate::{
    device::{Arrival, Context, Readback},
    liquid::grid::cfl::MaxSpeed,
};

/// What the host knew of a slice as it queued it.
pub(super) struct SliceNotes {
    pub seconds: f64,
    pub substeps: usize,
    pub budget: Budget,
    /// The threshold of its last substep.
    pub outlier_speed: f32,
    /// The ids of its drains.
    pub drains: Vec<u64>,
    pub forecasts: Vec<Forecast>,
}

/// A report that has been sent for.
pub(super) struct Awaited {
    pub readback: Readback,
    /// Absent after an edit.
    pub slice: Option<SliceNotes>,
    /// How many particles had been offered by then.
    pub offered: u64,
    /// The highest speed that the host had given any since the report before.
    pub offered_speed: f32,
}

/// As in `kernels/pressure/update_velocity.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Speeds {
    fastest: f32,
    outliers: u32,
    faces: u32,
    /// In the band.
    tiles: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    population: Population,
    speeds: Speeds,
    iteration_count: u32,
}

pub(super) struct Report<'a> {
    head: Head,
    /// One for each drain, and one for each body that moves.
    pub tallies: &'a [Tally],
    pub couplings: &'a [Coupling],
}

impl Awaited {
    pub fn send_for(context: &mut Context, particles: &mut Particles, slice: Option<SliceNotes>) -> (Self, Arrival) {
        let (drains, bodies) = slice.as_ref().map_or((0, 0), |slice| (slice.drains.len(), slice.forecasts.len()));
        let (readback, arrival) = context.send_for(&[
            ("population", 0..size_of::<Population>()),
            ("speeds", 0..size_of::<Speeds>()),
            ("iteration_count", 0..size_of::<u32>()),
            ("tallies", 0..drains * size_of::<Tally>()),
            ("couplings", 0..bodies * size_of::<Coupling>()),
        ]);
        (
            Self {
                readback,
                slice,
                offered: particles.offered,
                offered_speed: std::mem::take(&mut particles.offered_speed),
            },
            arrival,
        )
    }

    pub fn parse<'a>(&self, words: &'a [u32]) -> Report<'a> {
        let (head, rest) = words.split_at(size_of::<Head>() / 4);
        let (tallies, couplings) =
            rest.split_at(self.slice.as_ref().map_or(0, |slice| slice.drains.len()) * size_of::<Tally>() / 4);
        Report {
            head: bytemuck::cast_slice(head)[0],
            tallies: bytemuck::cast_slice(tallies),
            couplings: bytemuck::cast_slice(couplings),
        }
    }
}

impl Report<'_> {
    pub fn population(&self) -> Population {
        self.head.population
    }

    /// In the band of its last substep.
    pub fn tile_count(&self) -> usize {
        self.head.speeds.tiles as usize
    }

    pub fn iteration_count(&self) -> usize {
        self.head.iteration_count as usize
    }

    pub fn max_speed(&self, slice: &SliceNotes) -> MaxSpeed {
        let Speeds { fastest, outliers, faces, .. } = self.head.speeds;
        MaxSpeed::of_faces(fastest, slice.outlier_speed, outliers as f32, faces as f32)
    }
}

//! What a world has cost the device, for the benchmark. Time by phase needs the optional feature of timestamps.

use std::sync::{Arc, Mutex, PoisonError};

use super::adapter::Gpu;
use crate::profile::Phase;

/// Between two read-backs. Any more go untimed; a slice has a tenth as many.
const MAX_PASSES: usize = 2048;

/// Of the two timestamps of a pass.
const PASS_BYTES: usize = 2 * size_of::<u64>();

type Totals = [f64; Phase::Other as usize + 1];

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// So far.
    pub dispatches: u64,
    /// Of its buffers, now.
    pub bytes: u64,
    /// In each phase, up to the last read-back that has arrived.
    pub milliseconds: Option<Totals>,
}

pub(super) struct Timer {
    /// That of the next pass.
    pub phase: Phase,
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    milliseconds_per_tick: f64,
    /// The phase of each pass since the last read-back.
    passes: Vec<Phase>,
    totals: Arc<Mutex<Totals>>,
}

/// The timestamps of some passes, which travel at the end of a read-back.
pub(super) struct Timing {
    pub buffer: wgpu::Buffer,
    passes: Vec<Phase>,
    milliseconds_per_tick: f64,
    totals: Arc<Mutex<Totals>>,
}

impl Timer {
    pub fn new(Gpu { device, queue, .. }: &Gpu) -> Option<Self> {
        let (label, count) = (Some("timestamps"), 2 * MAX_PASSES as u32);
        let (size, usage) =
            ((MAX_PASSES * PASS_BYTES) as u64, wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC);
        device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            phase: Phase::Other,
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label,
                ty: wgpu::QueryType::Timestamp,
                count,
            }),
            resolved: device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false }),
            milliseconds_per_tick: f64::from(queue.get_timestamp_period()) / 1e6,
            passes: Vec::new(),
            totals: Arc::default(),
        })
    }

    pub fn time_pass(&mut self) -> Option<wgpu::ComputePassTimestampWrites<'_>> {
        let first = 2 * self.passes.len() as u32;
        (self.passes.len() < MAX_PASSES).then(|| {
            self.passes.push(self.phase);
            wgpu::ComputePassTimestampWrites {
                query_set: &self.queries,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            }
        })
    }

    pub fn resolve(&mut self, encoder: &mut wgpu::CommandEncoder) -> Timing {
        let passes = std::mem::take(&mut self.passes);
        if !passes.is_empty() {
            encoder.resolve_query_set(&self.queries, 0..2 * passes.len() as u32, &self.resolved, 0);
        }
        Timing {
            buffer: self.resolved.clone(),
            passes,
            milliseconds_per_tick: self.milliseconds_per_tick,
            totals: self.totals.clone(),
        }
    }

    pub fn totals(&self) -> Totals {
        *self.totals.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Timing {
    pub fn bytes(&self) -> usize {
        self.passes.len() * PASS_BYTES
    }

    /// Takes its own off the end of these `words`, and adds them to the totals.
    pub fn take_from(self, words: &mut Vec<u32>) {
        let ticks: Vec<[u64; 2]> = bytemuck::pod_collect_to_vec(&words.split_off(words.len() - self.bytes() / 4));
        let mut totals = self.totals.lock().unwrap_or_else(PoisonError::into_inner);
        for (phase, [start, end]) in self.passes.into_iter().zip(ticks) {
            totals[phase as usize] += end.saturating_sub(start) as f64 * self.milliseconds_per_tick;
        }
    }
}

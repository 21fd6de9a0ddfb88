//! One world's buffers, by name, and the work that is being recorded on them. All takes effect in the order of the calls.

use std::{collections::HashMap, ops::Range, sync::Arc};

use bytemuck::Pod;

use super::{
    adapter::Gpu,
    kernel::{ARGUMENT, ARGUMENT_STRIDE, Kernel},
    readback::{Arrival, Readback},
    timer::{Cost, Timer},
};
use crate::{Error, profile::Phase};

/// WebGPU's default limit on a binding.
pub(crate) const MAX_BUFFER_BYTES: usize = 128 << 20;

/// Enough for one element of any array, which is the least that can be bound.
const MIN_BUFFER_BYTES: usize = 256;

/// A kernel, with the present buffers.
struct Bound {
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    takes_argument: bool,
}

pub(crate) struct Context {
    pub gpu: Arc<Gpu>,
    buffers: HashMap<&'static str, wgpu::Buffer>,
    /// A cache, by the kernels' names.
    bound: HashMap<&'static str, Bound>,
    pass: Option<wgpu::ComputePass<'static>>,
    encoder: Option<wgpu::CommandEncoder>,
    timer: Option<Timer>,
    dispatches: u64,
}

impl Context {
    pub fn new(gpu: Arc<Gpu>) -> Self {
        let timer = Timer::new(&gpu);
        Self { gpu, buffers: HashMap::new(), bound: HashMap::new(), pass: None, encoder: None, timer, dispatches: 0 }
    }

    pub fn buffer(&self, name: &str) -> &wgpu::Buffer {
        &self.buffers[name]
    }

    /// Replaces a buffer by one of zeros, and returns the one that it had.
    fn replace(&mut self, name: &'static str, bytes: usize) -> Result<Option<wgpu::Buffer>, Error> {
        use wgpu::BufferUsages as Usage;
        if bytes > MAX_BUFFER_BYTES {
            return Err(Error::limit(
                "gpu",
                format_args!("holds at most {MAX_BUFFER_BYTES} bytes of {name}, got {bytes}"),
            ));
        }
        self.submit();
        self.bound.clear();
        let buffer = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(name),
            size: bytes.max(MIN_BUFFER_BYTES).next_multiple_of(16) as u64,
            usage: Usage::STORAGE | Usage::UNIFORM | Usage::COPY_SRC | Usage::COPY_DST,
            mapped_at_creation: false,
        });
        Ok(self.buffers.insert(name, buffer))
    }

    /// Makes a buffer anew, of zeros.
    pub fn allocate(&mut self, name: &'static str, bytes: usize) -> Result<(), Error> {
        self.replace(name, bytes).map(|old| old.iter().for_each(wgpu::Buffer::destroy))
    }

    /// Makes sure that a buffer has so many `bytes`. If it must grow, it loses what it held.
    pub fn reserve(&mut self, name: &'static str, bytes: usize) -> Result<(), Error> {
        match self.buffers.get(name).map(|buffer| buffer.size() as usize) {
            Some(size) if size >= bytes => Ok(()),
            size => self.allocate(name, bytes.max((2 * size.unwrap_or(0)).min(MAX_BUFFER_BYTES))),
        }
    }

    /// Makes a buffer larger, and keeps what it holds.
    pub fn grow(&mut self, name: &'static str, bytes: usize) -> Result<(), Error> {
        if let Some(old) = self.replace(name, bytes)? {
            let new = self.buffer(name).clone();
            self.encoder().copy_buffer_to_buffer(&old, 0, &new, 0, old.size().min(new.size()));
            self.submit();
            old.destroy();
        }
        Ok(())
    }

    /// Writes `items` into a buffer, from the place of the `first`.
    pub fn write<T: Pod>(&mut self, name: &str, first: usize, items: &[T]) {
        // The queue puts a write before all that has yet to be submitted.
        self.submit();
        if !items.is_empty() {
            self.gpu.queue.write_buffer(
                self.buffer(name),
                (first * size_of::<T>()) as u64,
                bytemuck::cast_slice(items),
            );
        }
    }

    /// Makes a buffer start with these `items`.
    pub fn upload<T: Pod>(&mut self, name: &'static str, items: &[T]) -> Result<(), Error> {
        self.reserve(name, size_of_val(items)).map(|()| self.write(name, 0, items))
    }

    pub fn clear(&mut self, name: &str) {
        let buffer = self.buffer(name).clone();
        self.encoder().clear_buffer(&buffer, 0, None);
    }

    /// Dispatches so many workgroups, across and up.
    pub fn run(&mut self, kernel: &'static Kernel, workgroups: [usize; 2]) {
        self.run_with(kernel, workgroups, 0);
    }

    /// The same for a kernel that takes an `argument`.
    pub fn run_with(&mut self, kernel: &'static Kernel, [across, up]: [usize; 2], argument: usize) {
        if across * up == 0 {
            return;
        }
        let Self { gpu, buffers, bound, pass, encoder, timer, dispatches } = self;
        let bound = bound.entry(kernel.name).or_insert_with(|| bind(gpu, kernel, buffers));
        let pass = pass.get_or_insert_with(|| {
            let encoder = encoder.get_or_insert_with(|| gpu.device.create_command_encoder(&Default::default()));
            let timestamp_writes = timer.as_mut().and_then(Timer::time_pass);
            encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes }).forget_lifetime()
        });
        pass.set_pipeline(&bound.pipeline);
        pass.set_bind_group(0, &bound.group, &[argument as u32 * ARGUMENT_STRIDE][..bound.takes_argument.into()]);
        pass.dispatch_workgroups(across as u32, up as u32, 1);
        *dispatches += 1;
    }

    /// Charges the dispatches that follow to a `phase`, if they are timed.
    pub fn begin_phase(&mut self, phase: Phase) {
        if let Some(timer) = &mut self.timer {
            (timer.phase, self.pass) = (phase, None);
        }
    }

    /// For commands that are not dispatches.
    pub fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.pass = None;
        self.encoder.get_or_insert_with(|| self.gpu.device.create_command_encoder(&Default::default()))
    }

    /// Hands all that was recorded to the device.
    pub fn submit(&mut self) {
        self.pass = None;
        if let Some(encoder) = self.encoder.take() {
            self.gpu.queue.submit([encoder.finish()]);
        }
    }

    /// Sends for these ranges of bytes, one after another, as they are once all that was recorded has run.
    pub fn send_for(&mut self, parts: &[(&str, Range<usize>)]) -> (Readback, Arrival) {
        self.pass = None;
        let mut encoder =
            self.encoder.take().unwrap_or_else(|| self.gpu.device.create_command_encoder(&Default::default()));
        let mut parts: Vec<_> = parts.iter().map(|(name, bytes)| (self.buffers[name].clone(), bytes.clone())).collect();
        let timing = self.timer.as_mut().map(|timer| timer.resolve(&mut encoder));
        parts.extend(timing.as_ref().map(|timing| (timing.buffer.clone(), 0..timing.bytes())));
        Readback::submit(&self.gpu, encoder, &parts, move |words| {
            timing.into_iter().for_each(|timing| timing.take_from(words))
        })
    }

    /// The same, for one who waits.
    pub fn read(&mut self, parts: &[(&str, Range<usize>)]) -> impl Future<Output = Result<Vec<u32>, Error>> + use<> {
        let (readback, arrival) = self.send_for(parts);
        readback.words(arrival)
    }

    pub fn cost(&self) -> Cost {
        let bytes = self.buffers.values().map(wgpu::Buffer::size).sum();
        Cost { dispatches: self.dispatches, bytes, milliseconds: self.timer.as_ref().map(Timer::totals) }
    }
}

/// A browser would otherwise hold their memory until it next collects garbage.
impl Drop for Context {
    fn drop(&mut self) {
        self.buffers.values().for_each(wgpu::Buffer::destroy);
    }
}

fn bind(gpu: &Gpu, kernel: &'static Kernel, buffers: &HashMap<&str, wgpu::Buffer>) -> Bound {
    let compiled = gpu.pipeline(kernel);
    let resource = |name: &str| match name {
        ARGUMENT => wgpu::BufferBinding { buffer: &gpu.arguments, offset: 0, size: wgpu::BufferSize::new(16) },
        _ => buffers[name].as_entire_buffer_binding(),
    };
    let entry = |(name, binding): (&&str, u32)| wgpu::BindGroupEntry {
        binding,
        resource: wgpu::BindingResource::Buffer(resource(name)),
    };
    let entries: Vec<_> = compiled.names.iter().zip(0..).map(entry).collect();
    let descriptor =
        wgpu::BindGroupDescriptor { label: Some(kernel.name), layout: &compiled.layout, entries: &entries };
    let group = gpu.device.create_bind_group(&descriptor);
    Bound { pipeline: compiled.pipeline, group, takes_argument: compiled.names.contains(&ARGUMENT) }
}

//! Opens a device with WebGPU's default limits, and keeps what all its worlds share.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use super::kernel::{Kernel, Pipeline, argument_table};
use crate::{Error, ErrorKind};

/// The path of every error that the device causes.
const PATH: &str = "gpu";

/// The device that new worlds get until it fails. It is kept, so that its kernels are compiled once.
static CURRENT: Mutex<Option<Arc<Gpu>>> = Mutex::new(None);

pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub(super) arguments: wgpu::Buffer,
    /// The first thing that went wrong. Nothing on the device can be trusted after it.
    fault: Arc<OnceLock<Error>>,
    pipelines: Mutex<HashMap<&'static str, Pipeline>>,
}

impl Gpu {
    /// The one that worlds share. It has no optional feature.
    pub async fn shared() -> Result<Arc<Self>, Error> {
        let current = || CURRENT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(gpu) = current().clone().filter(|gpu| gpu.check().is_ok()) {
            return Ok(gpu);
        }
        let gpu = Self::open(wgpu::Features::empty()).await?;
        *current() = Some(gpu.clone());
        Ok(gpu)
    }

    /// Another, which times the phases of a step if its adapter can.
    pub async fn with_timestamps() -> Result<Arc<Self>, Error> {
        Self::open(wgpu::Features::TIMESTAMP_QUERY).await
    }

    async fn open(wanted: wgpu::Features) -> Result<Arc<Self>, Error> {
        let missing = |cause: &dyn std::fmt::Display| {
            Error::of_kind(ErrorKind::Unsupported, PATH, format_args!("there is no WebGPU device here: {cause}"))
        };
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let power_preference = wgpu::PowerPreference::HighPerformance;
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(|cause| missing(&cause))?;
        let descriptor =
            wgpu::DeviceDescriptor { required_features: wanted & adapter.features(), ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(|cause| missing(&cause))?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(fault_of(&error))));
        device.set_device_lost_callback(move |_, cause| _ = on_loss.set(lost(&cause)));
        let arguments = argument_table(&device);
        Ok(Arc::new(Self { adapter, device, queue, arguments, fault, pipelines: Mutex::default() }))
    }

    /// Fails if the device has.
    pub fn check(&self) -> Result<(), Error> {
        self.fault.get().cloned().map_or(Ok(()), Err)
    }

    /// Gives the device up for a `cause`, unless it has failed already, and returns the first error.
    pub(super) fn fail(&self, cause: &str) -> Error {
        self.fault.get_or_init(|| lost(cause)).clone()
    }

    /// Does some `work`, and waits to hear whether the device had the memory for it.
    pub async fn with_memory<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let (result, shortage) = {
            let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
            (work(), scope.pop())
        };
        shortage.await.map_or(result, |error| Err(fault_of(&error)))
    }

    /// Compiles it, the first time.
    pub(super) fn pipeline(&self, kernel: &'static Kernel) -> Pipeline {
        let mut pipelines = self.pipelines.lock().unwrap_or_else(PoisonError::into_inner);
        pipelines.entry(kernel.name).or_insert_with(|| Pipeline::new(&self.device, kernel)).clone()
    }
}

fn fault_of(error: &wgpu::Error) -> Error {
    match error {
        wgpu::Error::OutOfMemory { .. } => Error::of_kind(ErrorKind::OutOfMemory, PATH, "has run out of memory"),
        _ => lost(&error.to_string()),
    }
}

fn lost(cause: &str) -> Error {
    Error::of_kind(ErrorKind::DeviceLost, PATH, format_args!("the device was lost: {cause}"))
}

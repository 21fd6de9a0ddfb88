//! Words on their way from the device.

use std::{ops::Range, sync::Arc};

use futures_channel::oneshot::{Receiver, channel};

use super::adapter::Gpu;
use crate::Error;

const UNREAD: &str = "a buffer could not be read";

pub(crate) struct Readback {
    gpu: Arc<Gpu>,
    words: Receiver<Vec<u32>>,
}

/// The moment at which a [`Readback`] has its words.
pub(crate) struct Arrival {
    gpu: Arc<Gpu>,
    submission: Option<wgpu::SubmissionIndex>,
    signal: Receiver<()>,
}

impl Readback {
    /// Submits an `encoder`, with copies of these `parts` at its end. `trim` sees the words first.
    pub(super) fn submit(
        gpu: &Arc<Gpu>,
        mut encoder: wgpu::CommandEncoder,
        parts: &[(wgpu::Buffer, Range<usize>)],
        trim: impl FnOnce(&mut Vec<u32>) + Send + 'static,
    ) -> (Self, Arrival) {
        let size = parts.iter().map(|(_, bytes)| bytes.len() as u64).sum();
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let staging =
            gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        let mut offset = 0;
        for (buffer, bytes) in parts.iter().filter(|(_, bytes)| !bytes.is_empty()) {
            encoder.copy_buffer_to_buffer(buffer, bytes.start as u64, &staging, offset, bytes.len() as u64);
            offset += bytes.len() as u64;
        }
        let submission = gpu.queue.submit([encoder.finish()]);

        let ((send_words, words), (send_signal, signal)) = (channel(), channel());
        staging.clone().map_async(wgpu::MapMode::Read, .., move |mapping| {
            let view = mapping.ok().and_then(|()| staging.get_mapped_range(..).ok());
            if let Some(mut words) = view.map(|view| bytemuck::pod_collect_to_vec(&view)) {
                trim(&mut words);
                _ = (send_words.send(words), send_signal.send(()));
            }
            staging.destroy();
        });
        (Self { gpu: gpu.clone(), words }, Arrival { gpu: gpu.clone(), submission, signal })
    }

    /// The words, if they have come.
    pub fn try_take(&mut self) -> Result<Option<Vec<u32>>, Error> {
        _ = self.gpu.device.poll(wgpu::PollType::Poll);
        self.gpu.check()?;
        self.words.try_recv().map_err(|_| self.gpu.fail(UNREAD))
    }

    pub(super) async fn words(self, arrival: Arrival) -> Result<Vec<u32>, Error> {
        arrival.wait().await?;
        self.words.await.map_err(|_| self.gpu.fail(UNREAD))
    }
}

impl Arrival {
    /// Outside a browser, nothing else drives the device, so this blocks its thread.
    pub async fn wait(self) -> Result<(), Error> {
        self.gpu.check()?;
        if cfg!(not(target_family = "wasm")) {
            let until_done = wgpu::PollType::Wait { submission_index: self.submission, timeout: None };
            self.gpu.device.poll(until_done).map_err(|cause| self.gpu.fail(&cause.to_string()))?;
        }
        self.signal.await.map_err(|_| self.gpu.fail(UNREAD))?;
        self.gpu.check()
    }
}

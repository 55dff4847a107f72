//! The device's memory: arrays that may be larger than one binding, and reading from them.

use std::ops::Range;
use std::sync::mpsc::{self, Receiver};

use wgpu::{Buffer, BufferUsages, CommandEncoder};

use crate::simulate::{Error, Gpu};

/// So many words are copied at a time, in either direction.
const PIECE: u32 = 1 << 21;

pub(super) fn buffer(gpu: &Gpu, bytes: u64, usage: BufferUsages) -> Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes,
        usage,
        mapped_at_creation: false,
    })
}

pub(super) fn storage(gpu: &Gpu, bytes: u64) -> Buffer {
    buffer(gpu, bytes, BufferUsages::STORAGE | BufferUsages::COPY_SRC)
}

/// The most bytes that a shader can see of one buffer.
pub(super) fn binding_limit(gpu: &Gpu) -> u64 {
    gpu.limits.max_storage_buffer_binding_size.min(gpu.limits.max_buffer_size)
}

/// An array of words, which begin as 0, in as many buffers as it needs.
pub(super) struct Pages {
    pub(super) buffers: Vec<Buffer>,
    /// Each buffer but the last has two to this power of words.
    bits: u32,
}

impl Pages {
    pub(super) fn count(gpu: &Gpu, words: u32) -> u32 {
        words.div_ceil(1 << Self::bits(gpu))
    }

    fn bits(gpu: &Gpu) -> u32 {
        (binding_limit(gpu) / 4).ilog2().min(30)
    }

    pub(super) fn new(gpu: &Gpu, words: u32) -> Self {
        let bits = Self::bits(gpu);
        let page = |first: u32| storage(gpu, 4 * u64::from((words - first).min(1 << bits)));
        Self { buffers: (0..words).step_by(1 << bits).map(page).collect(), bits }
    }

    /// WGSL that declares the pages from binding `first` on, and the body of a function that returns
    /// what `access` makes of the page and the place of the word at `index`.
    pub(super) fn wgsl(
        &self,
        first: usize,
        declare: impl Fn(usize) -> String,
        access: impl Fn(usize, &str) -> String,
    ) -> (String, String) {
        let (last, bits) = (self.buffers.len() - 1, self.bits);
        let bind = |page| format!("@group(0) @binding({}) {};\n", first + page, declare(page));
        let within = if last == 0 { "index".into() } else { format!("index % {}u", 1 << bits) };
        let branch = |page| match access(page, &within) {
            word if page == last => format!("return {word};"),
            word => format!("if (index >> {bits}u) == {page}u {{ return {word}; }}\n"),
        };
        ((0..=last).map(bind).collect(), (0..=last).map(branch).collect())
    }

    /// The `words` in pieces, each as its first word, its buffer, and its bytes in that.
    fn pieces(&self, words: Range<u32>) -> impl Iterator<Item = (u32, &Buffer, Range<u64>)> {
        let size = PIECE.min(1 << self.bits);
        (words.start / size..words.end.div_ceil(size)).filter_map(move |piece| {
            let first = words.start.max(piece * size);
            let len = (words.end - first).min(size - first % size);
            let offset = 4 * u64::from(first % (1 << self.bits));
            let bytes = offset..offset + 4 * u64::from(len);
            (len > 0).then(|| (first, &self.buffers[(first >> self.bits) as usize], bytes))
        })
    }

    pub(super) fn write(&self, gpu: &Gpu, words: &[u32]) -> Result<(), Error> {
        for (first, buffer, bytes) in self.pieces(0..words.len() as u32) {
            let piece = &words[first as usize..][..(bytes.end - bytes.start) as usize / 4];
            gpu.queue.write_buffer(buffer, bytes.start, bytemuck::cast_slice(piece));
            // wgpu keeps a copy of each piece until the device has it.
            if piece.len() == PIECE as usize {
                gpu.wait(gpu.queue.submit([]))?;
            }
        }
        Ok(())
    }

    /// Gives `take` each pair of `words` that is not 0, with its place among the pairs, and clears them.
    pub(super) fn drain(
        &self,
        gpu: &Gpu,
        words: Range<u32>,
        mut take: impl FnMut(u32, u64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let size = 4 * u64::from(PIECE.min(words.end - words.start));
        let staging = buffer(gpu, size, BufferUsages::MAP_READ);
        for (first, buffer, bytes) in self.pieces(words.clone()) {
            let len = bytes.end - bytes.start;
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            encoder.copy_buffer_to_buffer(buffer, bytes.start, &staging, 0, len);
            encoder.clear_buffer(buffer, bytes.start, Some(len));
            Download::submit(gpu, encoder, &staging).read(gpu, |bytes| {
                let pairs = bytes[..len as usize]
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&pair| u64::from_le_bytes(pair));
                let mut counted =
                    ((first - words.start) / 2..).zip(pairs).filter(|&(_, pair)| pair != 0);
                counted.try_for_each(|(place, pair)| take(place, pair))
            })?;
        }
        Ok(())
    }
}

/// A buffer that the host can read once the work before it is done.
pub(super) struct Download<'a> {
    staging: &'a Buffer,
    submission: Option<wgpu::SubmissionIndex>,
    mapped: Receiver<Result<(), wgpu::BufferAsyncError>>,
}

impl<'a> Download<'a> {
    /// Submits work that ends by filling `staging`.
    pub(super) fn submit(gpu: &Gpu, work: CommandEncoder, staging: &'a Buffer) -> Self {
        let submission = gpu.queue.submit([work.finish()]);
        let (sender, mapped) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        Self { staging, submission, mapped }
    }

    pub(super) fn read<T>(
        self,
        gpu: &Gpu,
        take: impl FnOnce(&[u8]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mapped = loop {
            gpu.wait(self.submission.clone())?;
            match self.mapped.try_recv() {
                Err(mpsc::TryRecvError::Empty) => {}
                mapped => break mapped.map_err(|error| gpu.failed(error))?,
            }
        };
        mapped.map_err(|error| gpu.failed(error))?;
        let taken = take(&self.staging.get_mapped_range(..).map_err(|error| gpu.failed(error))?);
        self.staging.unmap();
        taken
    }
}

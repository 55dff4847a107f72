//! Finding and opening GPUs, and keeping their failures from becoming panics.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use wgpu::{Adapter, AdapterInfo, DeviceType, ErrorFilter};

use super::Error;

/// A GPU, or a driver that imitates one on the processor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// What its driver calls it.
    pub name: String,
    /// Whether it is only a driver, which plays the same games far more slowly than the processor does.
    pub is_software: bool,
}

/// Why there is no GPU to play on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// The machine has no real GPU, or no driver for it.
    #[error("found no GPU with a Vulkan, Metal or DirectX 12 driver")]
    NoGpu,
    /// There are only so many devices.
    #[error("there is no device with that number, since the machine has {0}")]
    NoSuchDevice(usize),
    /// The driver refused, in these words.
    #[error("cannot open the GPU: {0}")]
    Refused(String),
    /// A driver does not survive a `fork`.
    #[error("a forked process cannot use a GPU once its parent has; start it by `spawn` instead")]
    Forked,
}

/// An open GPU, for [`RandomPlay::with_device`](super::RandomPlay::with_device).
///
/// Opening one takes longer than many a run, so keep it for all runs. Any thread may use it.
///
/// ```no_run
/// use cuberoll::simulate::{Gpu, RandomPlay, Walk};
///
/// let (gpu, floor) = (Gpu::first()?, Walk::on_floor());
/// let play = RandomPlay::new(&floor, 1000);
/// assert_eq!(play.with_device(&gpu).summarize(0..100_000)?, play.summarize(0..100_000)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// The device's own, unless a test has lowered them.
    pub(crate) limits: wgpu::Limits,
    pub(crate) has_wide_integers: bool,
    kind: DeviceType,
    /// By their source, since compiling one takes longer than a small run.
    pipelines: Arc<Mutex<HashMap<String, wgpu::ComputePipeline>>>,
    health: Arc<Mutex<Health>>,
}

#[derive(Debug, Default)]
struct Health {
    is_lost: bool,
    last_fault: Option<String>,
}

impl Gpu {
    /// The devices of this machine, each once: real GPUs first, and of those the most capable first.
    ///
    /// # Errors
    ///
    /// In a process that was forked after its parent had looked for devices.
    pub fn list() -> Result<Vec<DeviceInfo>, DeviceError> {
        let describe = |(info, _): (AdapterInfo, _)| DeviceInfo {
            is_software: info.device_type == DeviceType::Cpu,
            name: info.name,
        };
        Ok(adapters()?.into_iter().map(describe).collect())
    }

    /// Opens the first real GPU, and never a software driver.
    ///
    /// # Errors
    ///
    /// If there is none, or it cannot be opened.
    pub fn first() -> Result<Self, DeviceError> {
        let mut real =
            adapters()?.into_iter().filter(|(info, _)| info.device_type != DeviceType::Cpu);
        Self::of(real.next().ok_or(DeviceError::NoGpu)?)
    }

    /// Opens the device with this `number` in the [`list`](Self::list), from 0.
    ///
    /// # Errors
    ///
    /// If there is none, or it cannot be opened.
    pub fn open(number: usize) -> Result<Self, DeviceError> {
        let mut all = adapters()?.into_iter();
        let missing = DeviceError::NoSuchDevice(all.len());
        Self::of(all.nth(number).ok_or(missing)?)
    }

    /// What the driver said when a run last ended in [`Error::DeviceFailed`].
    #[must_use]
    pub fn last_fault(&self) -> Option<String> {
        locked(&self.health).last_fault.clone()
    }

    /// Whether the driver has taken the device away, so that it must be opened again.
    #[must_use]
    pub fn is_lost(&self) -> bool {
        locked(&self.health).is_lost
    }

    fn of((info, adapter): (AdapterInfo, Adapter)) -> Result<Self, DeviceError> {
        let (limits, wide) = (adapter.limits(), adapter.features() & wgpu::Features::SHADER_INT64);
        let wanted = wgpu::DeviceDescriptor {
            required_features: wide,
            required_limits: limits.clone(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|error| DeviceError::Refused(error.to_string()))?;
        let health = Arc::<Mutex<Health>>::default();
        let (of_errors, of_loss) = (Arc::clone(&health), Arc::clone(&health));
        // Without a handler, wgpu panics on an error that no scope catches.
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            locked(&of_errors).last_fault = Some(error.to_string());
        }));
        device.set_device_lost_callback(move |_, words| {
            let last_fault = Some(format!("the device was lost. {words}"));
            *locked(&of_loss) = Health { is_lost: true, last_fault };
        });
        let (has_wide_integers, kind, pipelines) =
            (!wide.is_empty(), info.device_type, Arc::default());
        Ok(Self { device, queue, limits, has_wide_integers, kind, pipelines, health })
    }

    pub(crate) fn is_software(&self) -> bool {
        self.kind == DeviceType::Cpu
    }

    /// How many games are played at a time: a few times as many as the largest of its kind can hold.
    pub(crate) const fn threads(&self) -> u32 {
        match self.kind {
            DeviceType::Cpu => 1 << 12,
            DeviceType::IntegratedGpu => 1 << 17,
            _ => 1 << 20,
        }
    }

    /// Does `work`, and makes an error of whatever the device reports meanwhile.
    pub(crate) fn guarded<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        check_process().map_err(|_| Error::Unsupported("a forked process cannot use a GPU"))?;
        let invalid = self.device.push_error_scope(ErrorFilter::Validation);
        let internal = self.device.push_error_scope(ErrorFilter::Internal);
        let memory = self.device.push_error_scope(ErrorFilter::OutOfMemory);
        let result = work();
        match [memory, internal, invalid].map(|scope| pollster::block_on(scope.pop())) {
            [Some(_), ..] => Err(Error::DeviceOutOfMemory),
            _ if self.is_lost() => Err(Error::DeviceFailed),
            [_, Some(error), _] | [.., Some(error)] => Err(self.failed(error)),
            [None, None, None] => result,
        }
    }

    /// Waits a little for a submission, which is `None` if the queue has refused it.
    pub(crate) fn wait(
        &self,
        submission_index: Option<wgpu::SubmissionIndex>,
    ) -> Result<(), Error> {
        if self.is_lost() || submission_index.is_none() {
            return Err(Error::DeviceFailed);
        }
        let timeout = Some(Duration::from_millis(100));
        let poll = || self.device.poll(wgpu::PollType::Wait { submission_index, timeout });
        // wgpu has no error for a device that is lost during the wait, and panics.
        match catch_unwind(AssertUnwindSafe(poll)) {
            Ok(Ok(_) | Err(wgpu::PollError::Timeout)) => Ok(()),
            Ok(Err(error)) => Err(self.failed(error)),
            Err(_) => {
                locked(&self.health).is_lost = true;
                Err(self.failed("the device was lost"))
            }
        }
    }

    pub(crate) fn failed(&self, cause: impl ToString) -> Error {
        locked(&self.health).last_fault = Some(cause.to_string());
        Error::DeviceFailed
    }

    /// The pipeline of `source`, which `compile` makes the first time.
    pub(crate) fn pipeline(
        &self,
        source: String,
        compile: impl FnOnce(&str) -> wgpu::ComputePipeline,
    ) -> Result<wgpu::ComputePipeline, Error> {
        self.guarded(|| {
            if let Some(known) = locked(&self.pipelines).get(&source) {
                return Ok(known.clone());
            }
            let pipeline = self.guarded(|| Ok(compile(&source)))?;
            locked(&self.pipelines).insert(source, pipeline.clone());
            Ok(pipeline)
        })
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A driver's threads are not copied by a `fork`, so a child would wait for them for ever.
pub(crate) fn check_process() -> Result<(), DeviceError> {
    static LOADED_BY: OnceLock<u32> = OnceLock::new();
    let is_own = *LOADED_BY.get_or_init(std::process::id) == std::process::id();
    if is_own { Ok(()) } else { Err(DeviceError::Forked) }
}

fn adapters() -> Result<Vec<(AdapterInfo, Adapter)>, DeviceError> {
    check_process()?;
    // wgpu would panic on a system for which it has no back end.
    let backends = wgpu::Instance::enabled_backend_features();
    if backends.is_empty() {
        return Ok(Vec::new());
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let mut found: Vec<(AdapterInfo, Adapter)> = Vec::new();
    for adapter in pollster::block_on(instance.enumerate_adapters(backends)) {
        let info = adapter.get_info();
        if !found.iter().any(|(known, _)| is_same_card(known, &info)) {
            found.push((info, adapter));
        }
    }
    found.sort_by_key(|(info, adapter)| {
        let kind = match info.device_type {
            DeviceType::DiscreteGpu => 0,
            DeviceType::IntegratedGpu => 1,
            DeviceType::VirtualGpu | DeviceType::Other => 2,
            DeviceType::Cpu => 3,
        };
        (kind, Reverse(adapter.limits().max_buffer_size))
    });
    Ok(found)
}

/// One card may have several drivers. Two cards of one model come from the same driver.
fn is_same_card(one: &AdapterInfo, other: &AdapterInfo) -> bool {
    (one.vendor, one.device) == (other.vendor, other.device)
        && (one.backend, &one.driver) != (other.backend, &other.driver)
}

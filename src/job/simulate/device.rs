//! What plays the games: the processor, or a GPU that stays open until the process ends.

use serde::Serialize;

use crate::job::{Error, Fault, Key, OptionValue, ValueError};
use crate::simulate::{self, RandomPlay};
#[cfg(feature = "gpu")]
use crate::simulate::{Gpu, device::check_process};

/// A device as users name it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Cpu,
    /// The first real GPU.
    Gpu,
    /// An entry of [`devices`].
    Listed(usize),
}

impl OptionValue for Device {
    fn from_text(text: &str) -> Result<Self, ValueError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "cpu" => Ok(Self::Cpu),
            "gpu" => Ok(Self::Gpu),
            name => {
                let number = name.strip_prefix("gpu:").and_then(|number| number.parse().ok());
                number.map(Self::Listed).ok_or(ValueError::NotADevice)
            }
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct DeviceEntry {
    pub device: String,
    pub name: String,
    pub software: bool,
}

/// The GPUs of this machine, the most capable first.
pub fn devices() -> Result<Vec<DeviceEntry>, Error> {
    #[cfg(not(feature = "gpu"))]
    return Err(Fault::NoGpuEngine.into());
    #[cfg(feature = "gpu")]
    {
        let entry = |(number, info): (usize, simulate::DeviceInfo)| DeviceEntry {
            device: format!("gpu:{number}"),
            name: info.name,
            software: info.is_software,
        };
        Ok(Gpu::list().map_err(Fault::Device)?.into_iter().enumerate().map(entry).collect())
    }
}

/// A device that is ready to play. The default is the processor.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenDevice {
    #[cfg(feature = "gpu")]
    gpu: Option<&'static Gpu>,
}

impl Device {
    /// Refuses a GPU, which has no part in what the option `other` asks for.
    pub fn refuse_gpu(self, other: Key) -> Result<(), Error> {
        let conflict = || Fault::ValueConflict(Key::DEVICE, "gpu".into(), other);
        if self == Self::Cpu { Ok(()) } else { Err(conflict().into()) }
    }

    pub fn open(self) -> Result<OpenDevice, Error> {
        match self {
            Self::Cpu => Ok(OpenDevice::default()),
            #[cfg(feature = "gpu")]
            _ => Ok(OpenDevice { gpu: Some(self.kept_open().map_err(Fault::Device)?) }),
            #[cfg(not(feature = "gpu"))]
            _ => Err(Fault::NoGpuEngine.into()),
        }
    }

    /// A GPU is never closed, since a driver may hang or crash if that is done in a forked child.
    #[cfg(feature = "gpu")]
    fn kept_open(self) -> Result<&'static Gpu, simulate::DeviceError> {
        use std::sync::{Mutex, PoisonError};

        static OPEN: Mutex<Vec<(Device, &Gpu)>> = Mutex::new(Vec::new());
        // A forked child may have copied the lock while it was held.
        check_process()?;
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        open.retain(|(_, gpu)| !gpu.is_lost());
        if let Some(&(_, gpu)) = open.iter().find(|(known, _)| *known == self) {
            return Ok(gpu);
        }
        let gpu = if let Self::Listed(number) = self { Gpu::open(number) } else { Gpu::first() }?;
        let gpu = Box::leak(Box::new(gpu));
        open.push((self, gpu));
        Ok(gpu)
    }
}

impl OpenDevice {
    pub(super) const fn playing<On>(self, play: RandomPlay<'_, On>) -> RandomPlay<'_, On> {
        #[cfg(feature = "gpu")]
        if let Some(gpu) = self.gpu {
            return play.with_device(gpu);
        }
        play
    }

    /// The error of a run, with the driver's words if it was the GPU that failed.
    pub(super) fn explain(self, error: simulate::Error) -> Error {
        #[cfg(feature = "gpu")]
        if error == simulate::Error::DeviceFailed
            && let Some(words) = self.gpu.and_then(Gpu::last_fault)
        {
            return Fault::DeviceFailed(words).into();
        }
        error.into()
    }
}

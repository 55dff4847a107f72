//! The choice of vector level, and what all kernels share.

mod dispatch;
pub(crate) mod games;
pub(crate) mod lanes;
pub(crate) mod level;
#[cfg(test)]
mod tests;

pub(crate) use dispatch::dispatch;

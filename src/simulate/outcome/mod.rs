//! What games come to, and adding that up.

pub(crate) mod accumulator;
pub(crate) mod counts;
pub(crate) mod histogram;
pub(crate) mod interval;
pub(crate) mod record;
pub(crate) mod series;
pub(crate) mod statistics;
pub(crate) mod summary;

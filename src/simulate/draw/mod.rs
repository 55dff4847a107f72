//! How a seed and a game's number become moves. Nothing here knows the rule.

pub(crate) mod blocked;
pub(crate) mod lanes;
pub(crate) mod moves;
pub(crate) mod policy;
pub(crate) mod seed;
pub(crate) mod weights;

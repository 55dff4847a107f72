//! Counting how games end.

use std::collections::HashMap;
use std::hash::Hash;

use hashbrown::DefaultHashBuilder;

use crate::automaton::StateNumber;
use crate::board::Position;
use crate::group::Rotation;
use crate::memory::{try_collect, try_push, try_zeroed};
use crate::simulate::Error;
use crate::simulate::outcome::counts::grouped;

/// A count of games for each end.
pub(crate) trait Ends: Send + Sized {
    type Key: Copy + Ord;

    /// For games on so many `states`.
    fn new(states: usize) -> Result<Self, Error>;

    fn add(&mut self, end: Self::Key, games: u64) -> Result<(), Error>;

    /// By rising key, without the counts of 0.
    fn finish(self) -> Result<Vec<(Self::Key, u64)>, Error>;
}

/// A count for each state of a table.
pub(crate) struct ByState(Vec<u64>);

impl Ends for ByState {
    type Key = StateNumber;

    fn new(states: usize) -> Result<Self, Error> {
        Ok(Self(try_zeroed(states)?))
    }

    #[inline]
    fn add(&mut self, end: StateNumber, games: u64) -> Result<(), Error> {
        self.0[end.index()] += games;
        Ok(())
    }

    fn finish(self) -> Result<Vec<(StateNumber, u64)>, Error> {
        let mut ends = Vec::new();
        for (count, number) in self.0.into_iter().zip(0..).filter(|&(count, _)| count > 0) {
            try_push(&mut ends, (StateNumber(number), count))?;
        }
        Ok(ends)
    }
}

/// A count for each end that has occurred, where too many are possible to keep one for each.
pub(crate) struct Occurring<K>(HashMap<K, u64, DefaultHashBuilder>);

impl<K: Copy + Ord + Hash + Send> Ends for Occurring<K> {
    type Key = K;

    fn new(_states: usize) -> Result<Self, Error> {
        Ok(Self(HashMap::default()))
    }

    fn add(&mut self, end: K, games: u64) -> Result<(), Error> {
        self.0.try_reserve(1)?;
        *self.0.entry(end).or_default() += games;
        Ok(())
    }

    fn finish(self) -> Result<Vec<(K, u64)>, Error> {
        Ok(grouped(try_collect(self.0)?))
    }
}

/// A count for each orientation on the floor.
pub(crate) struct OnFloor([u64; 24]);

impl Ends for OnFloor {
    type Key = (Position, Rotation);

    fn new(_states: usize) -> Result<Self, Error> {
        Ok(Self([0; 24]))
    }

    #[inline]
    fn add(&mut self, (_, orientation): Self::Key, games: u64) -> Result<(), Error> {
        self.0[orientation.slot()] += games;
        Ok(())
    }

    fn finish(self) -> Result<Vec<(Self::Key, u64)>, Error> {
        let mut ends = Vec::with_capacity(24);
        for (orientation, games) in
            Rotation::ALL.into_iter().zip(self.0).filter(|&(_, games)| games > 0)
        {
            ends.push(((Position::default(), orientation), games));
        }
        Ok(ends)
    }
}

//! What a thread adds up while it plays. Each tally takes in games, and gives its part of a summary.

pub(crate) mod ends;
pub(crate) mod figures;
pub(crate) mod rows;
#[cfg(test)]
mod tests;
pub(crate) mod track;
pub(crate) mod visits;

use ends::Ends;
use track::{Track, Tracking};

use super::Error;
use super::outcome::summary::Details;

/// The tallies that a thread keeps from one range of games to the next, since they may be large.
pub(crate) struct Tallies<C> {
    pub(crate) ends: C,
    pub(crate) track: Track,
}

/// The tallies of all threads.
pub(crate) struct Pool<C> {
    tracking: Tracking,
    threads: Vec<Tallies<C>>,
}

impl<C: Ends> Pool<C> {
    pub(crate) const fn new(tracking: Tracking) -> Self {
        Self { tracking, threads: Vec::new() }
    }

    /// The tallies of so many `threads`.
    pub(crate) fn of_threads(&mut self, threads: usize) -> Result<&mut [Tallies<C>], Error> {
        self.threads.reserve_exact(threads.saturating_sub(self.threads.len()));
        while self.threads.len() < threads {
            let (ends, track) = (C::new(self.tracking.places)?, Track::new(self.tracking)?);
            self.threads.push(Tallies { ends, track });
        }
        Ok(&mut self.threads[..threads])
    }

    /// Takes out all that has been tallied.
    pub(crate) fn drain(&mut self) -> Result<Details<C::Key>, Error> {
        let mut details = self.tracking.empty_details()?;
        for Tallies { ends, track } in self.threads.drain(..) {
            track.add_to(&mut details);
            details = details.joined(Details::of_ends(ends.finish()?))?;
        }
        Ok(details)
    }
}

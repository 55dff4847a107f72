//! The tallies of what happens along the way, and which of them a run asks for.

use super::rows::RowTally;
use super::visits::VisitTally;
use crate::memory::try_zeroed;
use crate::simulate::Error;
use crate::simulate::outcome::series::Series;
use crate::simulate::outcome::summary::Details;

/// What is asked about the way of games, and the shape of the answer.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tracking {
    /// The states of a table, or the tiles of a walk.
    pub(crate) places: usize,
    /// The tiles from one row of a maze to the next, or 0 for a table.
    pub(crate) stride: usize,
    pub(crate) counts_visits: bool,
    /// The steps from one row of a series to the next, and the number of rows.
    pub(crate) series: Option<(u64, usize)>,
    pub(crate) has_distance: bool,
}

impl Tracking {
    pub(crate) const fn is_asked(&self) -> bool {
        self.counts_visits || self.series.is_some()
    }

    /// Where the visits of a `place` stand in a summary, which leaves out the walls around a maze.
    pub(crate) const fn visit_index(&self, place: usize) -> usize {
        match place.checked_div(self.stride) {
            Some(row) => place - self.stride - (row - 1),
            None => place,
        }
    }

    /// The details of no games.
    pub(crate) fn empty_details<K>(&self) -> Result<Details<K>, Error> {
        let visited = self.visit_index(self.places - self.stride);
        let series = |(every, rows)| {
            try_zeroed(rows).map(|rows| Series { every, has_distance: self.has_distance, rows })
        };
        Ok(Details {
            ends: Vec::new(),
            visits: self.counts_visits.then(|| try_zeroed(visited)).transpose()?,
            series: self.series.map(series).transpose()?,
        })
    }
}

/// One thread's tallies of the way, as far as they are asked for.
#[derive(Default)]
pub(crate) struct Track {
    tracking: Tracking,
    pub(crate) visits: Option<VisitTally>,
    pub(crate) rows: Option<RowTally>,
}

impl Track {
    pub(crate) fn new(tracking: Tracking) -> Result<Self, Error> {
        Ok(Self {
            tracking,
            visits: tracking.counts_visits.then(|| VisitTally::new(tracking.places)).transpose()?,
            rows: tracking.series.map(|(every, rows)| RowTally::new(every, rows)).transpose()?,
        })
    }

    /// Adds the tallies to `details` of the same tracking.
    pub(crate) fn add_to<K>(&self, details: &mut Details<K>) {
        if let (Some(tally), Some(visits)) = (&self.visits, &mut details.visits) {
            for (place, count) in tally.counts() {
                visits[self.tracking.visit_index(place as usize)] += count;
            }
        }
        if let (Some(tally), Some(series)) = (&self.rows, &mut details.series) {
            tally.add_to(&mut series.rows);
        }
    }
}

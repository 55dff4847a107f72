//! Adding up the shards of a run, one at a time.

use std::borrow::Cow;
use std::collections::HashSet;
use std::mem::discriminant;

use super::outcome::{Ends, RulesDigest, Run, Sample, Tops};
use crate::job::Error;
use crate::job::fault::ShardFault;
use crate::simulate::Shard;
use crate::simulate::outcome::counts::add_counts;
use crate::simulate::outcome::summary::add_visits;

/// The shards so far, added up.
#[derive(Debug, Default)]
pub struct Merger {
    /// The sum, whose `shard` is still the first one's.
    total: Option<Sample>,
    numbers: HashSet<u64>,
}

impl Merger {
    /// Adds a shard. A whole run is the only shard of itself.
    pub fn add(&mut self, sample: Cow<'_, Sample>) -> Result<(), Error> {
        let shard = sample.share();
        if self.total.as_ref().is_some_and(|total| !is_same_run(total, &sample)) {
            return Err(ShardFault::OtherRun(shard).into());
        }
        self.numbers.try_reserve(1)?;
        // The shares then never overlap, so no count can overflow.
        if !self.numbers.insert(shard.number()) {
            return Err(ShardFault::Repeated(shard).into());
        }
        let Some(total) = &mut self.total else {
            self.total = Some(sample.into_owned());
            return Ok(());
        };
        if sample.run.rules == RulesDigest::None {
            total.run.rules = RulesDigest::None;
        }
        if total.figures.games == 0 {
            total.unstored = sample.unstored;
        }
        total.figures = std::mem::take(&mut total.figures).joined(sample.figures.clone())?;
        total.add_details(&sample)
    }

    /// Exactly what the run gives unsharded.
    pub fn finish(self) -> Result<Sample, Error> {
        let total = self.total.ok_or(ShardFault::NoShards)?;
        let count = total.share().count();
        let missing = (1..=count).find(|number| !self.numbers.contains(number));
        match missing.and_then(|number| Shard::new(number, count)) {
            Some(shard) => Err(ShardFault::Missing(shard).into()),
            None => Ok(total.into_whole()),
        }
    }
}

fn is_same_run(one: &Sample, other: &Sample) -> bool {
    let sizes = |sample: &Sample| (sample.run.games, sample.share().count());
    sizes(one) == sizes(other) && one.has_the_games_of(other)
}

impl Sample {
    /// Whether games of the same number are the same in both, and are added up in the same way.
    pub(super) fn has_the_games_of(&self, other: &Self) -> bool {
        let setup = |sample: &Self| {
            let rules = match sample.run.rules {
                RulesDigest::Default(_) => RulesDigest::None,
                rules => rules,
            };
            (Run { games: 0, rules, ..sample.run }, sample.asked)
        };
        // Equal digests imply the rest, unless a file was edited.
        let [shape, other_shape] = [self, other].map(|sample| {
            let Ends { tops, cells } = &sample.ends;
            let walls = cells.as_ref().map(|cells| &cells.walls);
            (discriminant(tops), tops.sorted_labels(), walls, sample.visits().map(<[u64]>::len))
        });
        setup(self) == setup(other) && shape == other_shape
    }

    /// Whether all of its games are among those of `later`, if both are whole runs.
    pub fn is_start_of(&self, later: &Self) -> bool {
        self.has_the_games_of(later) && self.games() <= later.games()
    }

    /// Adds the ends, the visits and the series of `more` games of the same run.
    pub(super) fn add_details(&mut self, more: &Self) -> Result<(), Error> {
        if let Some((visits, more)) = self.visits.as_mut().zip(more.visits()) {
            add_visits(visits, more)?;
        }
        if let Some((series, more)) = self.series.as_mut().zip(more.series.as_ref()) {
            series.add(more)?;
        }
        add_ends(&mut self.ends, &more.ends)
    }
}

fn add_ends(total: &mut Ends<u64>, more: &Ends<u64>) -> Result<(), Error> {
    match (&mut total.tops, &more.tops) {
        (Tops::Numbers(tops), Tops::Numbers(more)) => {
            *tops = add_counts(std::mem::take(tops), more)?
        }
        (Tops::Labels(tops), Tops::Labels(more)) => {
            for (label, count) in tops {
                *count +=
                    more.iter().find(|(known, _)| known == label).map_or(0, |&(_, count)| count);
            }
        }
        _ => {}
    }
    if let (Some(cells), Some(more)) = (&mut total.cells, &more.cells) {
        cells.amounts = add_counts(std::mem::take(&mut cells.amounts), &more.amounts)?;
    }
    Ok(())
}

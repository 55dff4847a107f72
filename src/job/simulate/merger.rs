//! Adding up the shards of a run, one at a time.

use std::collections::HashSet;

use super::outcome::{Cells, Ends, RulesDigest, Run, Sample, Tops};
use crate::job::Error;
use crate::job::fault::ShardFault;
use crate::simulate::outcome::counts::add_counts;
use crate::simulate::{Shard, Summary};

/// The shards so far, added up.
#[derive(Debug, Default)]
pub struct Merger {
    /// The sum, whose `shard` is still the first one's.
    total: Option<Sample>,
    numbers: HashSet<u64>,
}

impl Merger {
    /// Adds a shard. A whole run is the only shard of itself.
    pub fn add(&mut self, sample: &Sample) -> Result<(), Error> {
        let shard = sample.share();
        if self.total.as_ref().is_some_and(|total| !is_same_run(total, sample)) {
            return Err(ShardFault::OtherRun(shard).into());
        }
        self.numbers.try_reserve(1)?;
        // The shares then never overlap, so no count can overflow.
        if !self.numbers.insert(shard.number()) {
            return Err(ShardFault::Repeated(shard).into());
        }
        let mut total = self.total.take().map_or_else(|| without_games(sample), Ok)?;
        if sample.run.rules == RulesDigest::None {
            total.run.rules = RulesDigest::None;
        }
        total.summary = total.summary.merge(sample.summary.clone())?;
        add_ends(&mut total.ends, &sample.ends)?;
        self.total = Some(total);
        Ok(())
    }

    /// Exactly what the run gives unsharded.
    pub fn finish(self) -> Result<Sample, Error> {
        let total = self.total.ok_or(ShardFault::NoShards)?;
        let count = total.share().count();
        let missing = (1..=count).find(|number| !self.numbers.contains(number));
        match missing.and_then(|number| Shard::new(number, count)) {
            Some(shard) => Err(ShardFault::Missing(shard).into()),
            None => Ok(Sample { shard: None, ..total }),
        }
    }
}

/// A sample of the run of `like`, to which no game has been added yet.
fn without_games(like: &Sample) -> Result<Sample, Error> {
    let tops = match &like.ends.tops {
        Tops::Labels(tops) => {
            Tops::Labels(tops.iter().map(|(label, _)| (label.clone(), 0)).collect())
        }
        Tops::Numbers(_) => Tops::Numbers(Vec::new()),
        Tops::None => Tops::None,
    };
    let walls = like.ends.cells.as_ref().map(|cells| cells.walls.try_map(|&is_wall| is_wall));
    let cells = walls.transpose()?.map(|walls| Cells { walls, amounts: Vec::new() });
    Ok(Sample {
        summary: Summary { figures: Default::default(), details: Default::default() },
        ends: Ends { tops, cells },
        ..*like
    })
}

/// Equal digests imply the rest, unless a file was edited.
fn is_same_run(one: &Sample, other: &Sample) -> bool {
    let setup = |sample: &Sample| {
        let rules = match sample.run.rules {
            RulesDigest::Default(_) => RulesDigest::None,
            rules => rules,
        };
        (Run { rules, ..sample.run }, sample.share().count(), sample.asked)
    };
    let [walls, other_walls] =
        [one, other].map(|sample| sample.ends.cells.as_ref().map(|cells| &cells.walls));
    let has_same_tops = match (&one.ends.tops, &other.ends.tops) {
        (Tops::Labels(one), Tops::Labels(other)) => {
            one.len() == other.len()
                && one.iter().all(|(label, _)| other.iter().any(|(known, _)| known == label))
        }
        (Tops::Numbers(_), Tops::Numbers(_)) | (Tops::None, Tops::None) => true,
        _ => false,
    };
    setup(one) == setup(other) && walls == other_walls && has_same_tops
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

//! The report of games that were played.

use super::chart::{BLOCKED_MOVES, cut_off_remark};
use super::{Chart, Curves, Report, Section};
use crate::job::Error;
use crate::job::figures::{chance, estimated};
use crate::job::simulate::Sample;
use crate::simulate::{Estimate, Shard, Statistics};

impl Sample {
    /// Which games these are.
    pub fn headline(&self) -> String {
        let share = self
            .shard
            .filter(|&shard| shard != Shard::WHOLE)
            .map_or(String::new(), |shard| format!(", shard {shard}"));
        let up_to = if self.asked.length { "up to " } else { "" };
        format!(
            "{} games of {up_to}{} moves, seed {}{share}",
            self.games(),
            self.run.steps,
            self.run.seed
        )
    }

    pub fn report(&self) -> Result<Report, Error> {
        let games = self.games();
        let score = self.figures.score.as_ref().map(|score| histogram("score", score));
        let asked = [self.length_chart(), score, self.visits_chart()];
        let series = self.series()?.map(|series| Section::Series(Curves::new(&series, games)));
        let cells = self.ends.cells.as_ref().map(|cells| cells.amounts.iter().copied());
        let ends = [
            self.top_chart(),
            cells.map(|cells| Chart::of_cells("where most games end", cells, games)),
        ];
        let sections = (asked.into_iter().flatten().map(Section::Chart))
            .chain(series)
            .chain(ends.into_iter().flatten().map(Section::Chart));
        Ok(Report { headline: self.headline(), sections: sections.collect() })
    }

    fn length_chart(&self) -> Option<Chart> {
        let (finished, cut_off) = (self.finished()?, self.cut_off());
        let name = if cut_off > 0 { "played" } else { "length" };
        let mut chart = histogram(name, self.figures.length.as_ref()?);
        let share = estimated(&Estimate::of_share(finished, self.games())?, 6);
        chart.remarks.extend(self.unstored.counts_blocked_moves.then(|| BLOCKED_MOVES.into()));
        chart.remarks.push(format!("finished: {finished} games, a share of {share}"));
        chart.remarks.extend((cut_off > 0).then(|| cut_off_remark(&format!("{cut_off} games"))));
        Some(chart)
    }

    fn visits_chart(&self) -> Option<Chart> {
        let (walls, visits) = (&self.ends.cells.as_ref()?.walls, self.visits()?);
        let total = visits.iter().fold(0, |total: u64, &visits| total.saturating_add(visits));
        let cells = walls.positions().zip(visits.iter().copied());
        let chart = Chart::of_cells("with the most visits", cells, total);
        Some(Chart { columns: vec!["cell", "visits", "share"], ..chart })
    }

    fn top_chart(&self) -> Option<Chart> {
        let mut chart = Chart::of_tops(&self.ends.tops, self.games())?;
        if let Some(exact) = self.exact_tops() {
            chart.columns.push("exact");
            chart
                .bars
                .iter_mut()
                .zip(exact)
                .for_each(|(bar, exact)| bar.figures.push(chance(exact, 6)));
        }
        Some(chart)
    }
}

fn histogram(name: &'static str, values: &Statistics) -> Chart {
    let (min, max) = (values.min(), values.max());
    let mean =
        values.estimate().map_or(format!("{:.4}", values.mean()), |mean| estimated(&mean, 4));
    let mut remarks =
        vec![format!("{name}: mean {mean}, sd {:.4}, from {min} to {max}", values.sd())];
    let Some(bins) = values.histogram() else {
        remarks
            .push("no histogram or median: a shard of these games was stored without bins".into());
        return Chart::new::<u64>(name, remarks, Vec::new());
    };
    let about = if bins.width() > 1 { "about " } else { "" };
    let [median, p90, p99] =
        [50, 90, 99].map(|percent| format!("{about}{}", bins.percentile(percent)));
    remarks.push(format!("median {median}, 90th percentile {p90}, 99th {p99}"));
    Chart::new::<u64>(name, remarks, Vec::new()).with_histogram(
        bins.counts(),
        bins.width(),
        values.games(),
    )
}

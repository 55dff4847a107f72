//! The report of an exact answer.

use super::chart::{BLOCKED_MOVES, cut_off_remark};
use super::{Chart, Curves, Report, Section};
use crate::job::Error;
use crate::job::figures::{chance, number};
use crate::job::simulate::Probabilities;
use crate::job::simulate::outcome::Horizon;

impl Probabilities {
    /// Which games these are.
    pub fn headline(&self) -> String {
        match (self.horizon, self.asked.length) {
            (Horizon::LongRun, _) => "exact, for the shares of time in the long run".into(),
            (Horizon::Finish, _) => "exact, for games that go on until they finish".into(),
            (Horizon::Steps(steps), true) => format!("exact, for games of up to {steps} moves"),
            (Horizon::Steps(steps), false) => format!("exact, for games of {steps} moves"),
        }
    }

    pub fn report(&self) -> Result<Report, Error> {
        let asked = [self.length_chart(), self.score_chart(), self.visits_chart()];
        let series = self.series()?.map(|series| Section::Series(Curves::new(&series, 1.0)));
        let remark = match self.horizon {
            Horizon::LongRun => "where a game spends most of its time",
            Horizon::Steps(_) | Horizon::Finish => "where most games end",
        };
        let cells = self.ends.cells.as_ref().map(|cells| cells.amounts.iter().copied());
        let ends = [
            Chart::of_tops(&self.ends.tops, 1.0),
            cells.map(|cells| Chart::of_cells(remark, cells, 1.0)),
        ];
        let sections = (asked.into_iter().flatten().map(Section::Chart))
            .chain(series)
            .chain(ends.into_iter().flatten().map(Section::Chart));
        Ok(Report { headline: self.headline(), sections: sections.collect() })
    }

    fn length_chart(&self) -> Option<Chart> {
        let finished = format!("finished: a share of {}", chance(self.finished()?, 9));
        let unfinished = match self.exact.unfinished() {
            // It is too small to compute, and yet such games matter.
            0.0 => "a tiny share".into(),
            share => format!("a share of {}", chance(share, 9)),
        };
        let Some(exact) = self.with_means() else {
            let remark = format!("{finished}; {unfinished} never finishes, so there are no means");
            return Some(Chart::new::<f64>("length", vec![remark], Vec::new()));
        };
        let name = if exact.is_cut_off() { "played" } else { "length" };
        let (mean, sd) = (number(exact.mean_length(), 9), number(exact.length_sd(), 6));
        let verdict =
            if self.horizon == Horizon::Finish { "; every game finishes in the end" } else { "" };
        let remarks = [
            Some(format!("{name}: mean {mean}, sd {sd}")),
            self.counts_blocked_moves.then(|| BLOCKED_MOVES.into()),
            Some(finished + verdict),
            exact.is_cut_off().then(|| cut_off_remark(&unfinished)),
        ];
        let lengths = exact.lengths().unwrap_or_default().iter();
        let lengths: Vec<(i64, f64)> =
            lengths.map(|&(length, share)| (length as i64, share)).collect();
        let chart = Chart::new::<f64>(name, remarks.into_iter().flatten().collect(), Vec::new());
        Some(chart.with_histogram(&lengths, 1, 1.0))
    }

    fn score_chart(&self) -> Option<Chart> {
        let mean = number(self.with_means().filter(|_| self.asked.score)?.mean_score(), 9);
        Some(Chart::new::<f64>("score", vec![format!("score: mean {mean}")], Vec::new()))
    }

    fn visits_chart(&self) -> Option<Chart> {
        let walls = &self.ends.cells.as_ref().filter(|_| self.asked.visits)?.walls;
        let Some(visits) = self.exact.visits() else {
            let remark = "visits: they have no mean, since not every game finishes".into();
            return Some(Chart::new::<f64>("cell", vec![remark], Vec::new()));
        };
        let (cells, total) =
            (walls.positions().zip(visits.iter().copied()), self.exact.mean_length());
        let mut chart = Chart::of_cells("with the most visits in one game", cells, total);
        chart.columns.insert(1, "visits");
        chart.bars.iter_mut().for_each(|bar| bar.figures.insert(0, number(bar.share * total, 6)));
        Some(chart)
    }
}

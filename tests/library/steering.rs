//! Intervals, and runs that stop at a precision or go on from earlier games.

use std::num::NonZero;
use std::time::Duration;

use cuberoll::automaton::{Automaton, TableBuilder};
use cuberoll::simulate::{Error, Estimate, Figure, Precision, RandomPlay, Run, Walk};
use cuberoll::{Die, Face};

use crate::model::maze::Maze;

const DIE: Die<i32> = Die::new([1, 2, 3, 4, 5, 6]);

fn until_six() -> Walk {
    Walk::on_floor().until(DIE.rotations_showing(Face::Top, &6))
}

/// A table on which one of so many `moves` scores 1 and finishes.
fn lottery(moves: usize) -> Automaton<()> {
    let next: Vec<i32> = (0..2 * moves).map(|edge| if edge == 0 { 1 } else { -1 }).collect();
    TableBuilder::new(&next, moves).with_goals(&[false, true]).build().unwrap()
}

fn played_out<K: Copy + Ord>(mut run: Run<'_, K>, pause: Option<Duration>) -> Run<'_, K> {
    while run.advance(pause).unwrap() {}
    run
}

#[test]
fn a_mean_has_students_interval() {
    let walk = Walk::on_floor().with_score(DIE, Face::Top);
    // The 97.5% points of Student's t, from tables.
    for (games, point) in
        [(2, 12.706_205), (5, 2.776_445), (30, 2.045_230), (1001, 1.962_339), (20_001, 1.960_083)]
    {
        let summary = RandomPlay::new(&walk, 99).summarize(0..games).unwrap();
        let (score, estimate) =
            (summary.score().unwrap(), summary.score().unwrap().estimate().unwrap());
        let error = score.sd() / (games as f64 - 1.0).sqrt();
        assert!(((estimate.high - score.mean()) / error - point).abs() < 1e-6, "{games}");
        assert!(((score.mean() - estimate.low) / error - point).abs() < 1e-6, "{games}");
        assert_eq!(summary.length().unwrap().estimate(), None);
    }
}

#[test]
fn the_ends_of_a_shares_interval_are_just_rejected_by_the_score_test() {
    for (hits, games) in
        (1..=40).flat_map(|games| (0..=games).map(move |hits| (hits, games))).chain([(1, 1 << 50)])
    {
        let Estimate { value, low, high, .. } = Estimate::of_share(hits, games).unwrap();
        let deviations = |end: f64| (value - end).abs() / (end * (1.0 - end) / games as f64).sqrt();
        assert!(if hits == 0 { low == 0.0 } else { (deviations(low) - 1.959_964).abs() < 1e-6 });
        assert!(if hits == games {
            high == 1.0
        } else {
            (deviations(high) - 1.959_964).abs() < 1e-6
        });
        assert!(low <= value && value <= high && low < high);
    }
    assert_eq!([Estimate::of_share(0, 0), Estimate::of_share(2, 1)], [None; 2]);
}

#[test]
fn a_run_stops_soon_after_it_is_precise_whatever_its_rounds() {
    let walk = until_six();
    for (seed, share) in (0..).zip([0.5, 0.01, 0.007, 0.004]) {
        let play = RandomPlay::new(&walk, 500).with_seed(seed);
        let start = || play.run(u64::MAX).unwrap().with_precision(Precision::new(share).unwrap());
        let mut run = played_out(start(), None);
        assert!(run.is_precise() && run.likely_games() == run.games());
        let summary = run.summary().unwrap().clone();
        let (length, games) = (summary.length().unwrap(), summary.games() as f64);
        let needed = (1.96 * length.sd() / length.mean() / share).powi(2);
        assert!(0.999 * needed <= games && games <= (1.3 * needed).max(10_000.0), "{share}");
        assert_eq!(summary, play.summarize(0..summary.games()).unwrap());
        assert_eq!(played_out(start(), Some(Duration::ZERO)).summary(), Ok(&summary));
        let resumed = start().resumed(play.summarize(0..9999).unwrap()).unwrap();
        assert_eq!(played_out(resumed, None).summary(), Ok(&summary));
    }
}

#[test]
fn what_was_never_seen_is_not_precise_unless_it_cannot_be() {
    let precision = Precision::new(0.2).unwrap();
    let rare = lottery(255);
    let mut run = played_out(
        RandomPlay::new(&rare, 1).run(u64::MAX).unwrap().with_precision(precision),
        None,
    );
    assert!(run.summary().unwrap().finished() > 96);

    let walk = until_six();
    let unseen =
        played_out(RandomPlay::new(&walk, 1).run(50_000).unwrap().with_precision(precision), None);
    let outlook = unseen.outlook().unwrap();
    assert!(!unseen.is_precise() && unseen.games() == 50_000 && outlook.games_needed > 50_000.0);
    assert_eq!((outlook.figure, outlook.estimate.value), (Figure::Finished, 0.0));

    // All games have the same length and score, and all finish.
    let certain = lottery(1);
    let run = played_out(
        RandomPlay::new(&certain, 1 << 60).run(u64::MAX).unwrap().with_precision(precision),
        None,
    );
    assert!(run.is_precise() && run.games() == 10_000);
}

#[test]
fn visits_and_series_go_on_from_a_summary_of_the_same_kind() {
    let walk = Maze { until_at: Some((3, 2)), ..Maze::plain(1, (4, 4), 0.0) }.walk();
    let plain = RandomPlay::new(&walk, 60);
    let play = plain.with_visits().with_series(NonZero::new(7).unwrap());
    let mut run = play.run(3000).unwrap().resumed(play.summarize(0..777).unwrap()).unwrap();
    while run.advance(Some(Duration::ZERO)).unwrap() {
        let games = run.games();
        assert_eq!(run.summary(), Ok(&play.summarize(0..games).unwrap()));
    }
    assert_eq!(run.summary(), Ok(&play.summarize(0..3000).unwrap()));
    for first in
        [plain.summarize(0..9), plain.with_visits().summarize(0..9), play.summarize(0..3001)]
    {
        assert_eq!(play.run(3000).unwrap().resumed(first.unwrap()).err(), Some(Error::OtherRun));
    }
}

//! Random play through its public API, against games and probabilities worked out one by one.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use cuberoll::automaton::Automaton;
use cuberoll::simulate::Shard;
use cuberoll::simulate::{Error, RandomPlay, Statistics, Weights};
use cuberoll::{Roll, Rolls};

use crate::model::maze::Maze;
use crate::model::{self, Graph};

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[track_caller]
fn assert_describes(statistics: &Statistics, values: &[i64]) {
    let mean = values.iter().map(|&value| value as f64).sum::<f64>() / values.len() as f64;
    let variance = values.iter().map(|&value| (value as f64 - mean).powi(2)).sum::<f64>()
        / values.len() as f64;
    let scale = values.iter().map(|value| value.unsigned_abs()).fold(1, u64::max) as f64;
    assert!(
        (statistics.mean() - mean).abs() < 1e-9 * scale
            && (statistics.sd() - variance.sqrt()).abs() < 1e-9 * scale
    );
    let mut counts = BTreeMap::new();
    values.iter().for_each(|&value| *counts.entry(value).or_insert(0) += 1);
    let counts = Vec::from_iter(counts);
    let (min, max) = (counts[0].0, counts[counts.len() - 1].0);
    assert_eq!((statistics.min(), statistics.max()), (min, max));
    assert_eq!(statistics.counts(), (max.abs_diff(min) < 4096).then_some(&counts[..]));

    let edge = |value: i64, width: i128| (i128::from(value).div_euclid(width) * width) as i64;
    let is_enough =
        |&width: &i128| i128::from(edge(max, width)) - i128::from(edge(min, width)) < 4096 * width;
    let width = (0..64).map(|power| 1 << power).find(is_enough).unwrap();
    let mut edges: Vec<i64> = values.iter().map(|&value| edge(value, width)).collect();
    edges.sort_unstable();
    let bins = edges.chunk_by(|a, b| a == b).map(|bin| (bin[0], bin.len() as u64));
    let histogram = statistics.histogram().unwrap();
    assert_eq!((histogram.width(), histogram.counts()), (width as u64, &Vec::from_iter(bins)[..]));
    for eighths in 0..=8 {
        let rank = (edges.len() * eighths).div_ceil(8).max(1);
        assert_eq!(histogram.quantile(eighths as f64 / 8.0), Some(edges[rank - 1]));
    }
    assert_eq!([-0.1, 1.1, f64::NAN].map(|share| histogram.quantile(share)), [None; 3]);
}

#[test]
fn records_and_summaries_are_those_of_single_games_on_any_threads_and_shards() {
    const GAMES: u64 = 20_011;
    for seed in 0..12 {
        let graph = Graph::random(seed);
        let table = Automaton::new(&graph).unwrap();
        let play = RandomPlay::new(&table, 41).with_seed(seed);
        let games: Vec<_> = (0..GAMES)
            .map(|game| graph.play(&model::drawn(seed, game, 41, [1; 4], false)))
            .collect();
        let mut records = Vec::new();
        let keep = |batch: &[_]| {
            records.extend_from_slice(batch);
            ControlFlow::Continue(())
        };
        on_threads(3, || play.for_each_batch(0..GAMES, keep)).unwrap();
        assert!(records.iter().map(|record| record.game).eq(0..GAMES));
        let described = records
            .iter()
            .map(|game| (game.steps, game.finished, game.score, table.states()[game.end.index()]));
        assert!(described.eq(games.iter().copied()));
        assert_eq!(
            play.replay(9).unwrap().map(|chosen| chosen.roll().unwrap()).collect::<Vec<Roll>>(),
            model::drawn(seed, 9, games[9].0, [1; 4], false)
        );

        let whole = on_threads(1, || play.summarize(0..GAMES)).unwrap();
        assert_eq!(whole.finished(), games.iter().filter(|game| game.1).count() as u64);
        assert_describes(
            whole.length().unwrap(),
            &games.iter().map(|game| game.0 as i64).collect::<Vec<i64>>(),
        );
        assert_describes(
            whole.score().unwrap(),
            &games.iter().map(|game| game.2).collect::<Vec<i64>>(),
        );
        let mut ends = BTreeMap::new();
        records.iter().for_each(|record| *ends.entry(record.end).or_insert(0) += 1);
        assert_eq!(whole.ends(), Vec::from_iter(ends));
        let share = |number: u64| {
            on_threads(3, || play.summarize(Shard::new(number, 2).unwrap().games(GAMES))).unwrap()
        };
        assert_eq!(share(2).merge(share(1)).unwrap(), whole);
    }
}

#[test]
fn sums_are_exact_at_the_ends_of_i64_and_a_score_past_them_is_an_error() {
    for scores in [[i64::MAX, i64::MIN], [i64::MAX, i64::MAX - 4095], [i64::MIN + 4096, i64::MIN]] {
        let graph = Graph {
            next: vec![[Some(0), Some(0), Some(1), Some(1)]; 2],
            goals: vec![false; 2],
            scores: scores.into(),
        };
        let table = Automaton::new(&graph).unwrap();
        let values: Vec<i64> =
            (0..500).map(|game| graph.play(&model::drawn(0, game, 1, [1; 4], false)).2).collect();
        assert_describes(
            RandomPlay::new(&table, 1).summarize(0..500).unwrap().score().unwrap(),
            &values,
        );
        assert_eq!(RandomPlay::new(&table, 2).summarize(0..500), Err(Error::ScoreOverflow));
        assert_eq!(RandomPlay::new(&table, 2).summarize(0..0).unwrap().score(), None);
    }
}

#[test]
fn merging_more_games_than_can_be_counted_is_an_error() {
    let table = Automaton::new(&Graph::ring(3)).unwrap();
    let one = RandomPlay::new(&table, 5).summarize(0..1).unwrap();
    let most = (0..63).fold(one, |summary, _| summary.clone().merge(summary).unwrap());
    assert_eq!(most.ends()[0].1, 1 << 63);
    assert_eq!(most.clone().merge(most), Err(Error::TooManyGames));
}

#[test]
fn weighted_moves_are_frozen() {
    let table = Automaton::new(&Graph::ring(3)).unwrap();
    let play = RandomPlay::new(&table, 24).with_seed(7);
    let weighted = play.with_weights(Weights::new([0.5, 0.1, 0.2, 0.2]).unwrap());
    let moves = [weighted, play.without_reversal(), weighted.without_reversal()]
        .map(|play| play.replay(3).unwrap().map(|chosen| chosen.roll().unwrap()))
        .map(|rolls| rolls.collect::<Rolls>().to_string());
    assert_eq!(
        moves,
        ["WEEENESEENENNNSNWNEEESEE", "NENENESWWNENWSSSWSWWWSEE", "WWNENESEENENWSSWNWNEESEE",]
    );
    for bad in
        [[0.0; 4], [1.0, -1.0, 1.0, 1.0], [f64::NAN, 1.0, 1.0, 1.0], [f64::INFINITY, 1.0, 1.0, 1.0]]
    {
        assert_eq!(Weights::new(bad), Err(Error::BadWeights));
    }
    for scale in [0.1, 1e-300, 7e300, 1.0 / 3.0] {
        assert_eq!(
            Weights::new([3.0, 7.0, 0.0, 11.0].map(|weight| weight * scale)),
            Weights::new([3.0, 7.0, 0.0, 11.0])
        );
    }
}

#[test]
fn progress_counts_every_move_and_can_cancel_one_huge_game() {
    let mut graph = Graph::ring(40);
    graph.goals[20] = true;
    let table = Automaton::new(&graph).unwrap();
    let done = AtomicU64::new(0);
    let count = |moves: u64| {
        done.fetch_add(moves, Ordering::Relaxed);
        ControlFlow::Continue(())
    };
    RandomPlay::new(&table, 777).with_progress(&count).summarize(0..3000).unwrap();
    assert_eq!(done.into_inner(), 777 * 3000);

    let endless = Automaton::new(&Graph::ring(40)).unwrap();
    let play = RandomPlay::new(&endless, u64::MAX).with_progress(&|_| ControlFlow::Break(()));
    assert_eq!(play.summarize(0..2), Err(Error::Cancelled));
}

/// By state, then the finished share, the mean length and the mean score, a step at a time.
fn probabilities(
    graph: &Graph,
    steps: u64,
    weights: [f64; 4],
    no_reverse: bool,
) -> (Vec<f64>, [f64; 3]) {
    let mut live = BTreeMap::from([((0, 4), 1.0)]);
    let mut ends = vec![0.0; graph.next.len()];
    let [mut finished, mut length, mut score] = [0.0; 3];
    for _ in 0..steps {
        for ((at, last), share) in std::mem::take(&mut live) {
            length += share;
            let odds =
                |roll: usize| if no_reverse && roll == last ^ 1 { 0.0 } else { weights[roll] };
            for roll in (0..4).filter(|&roll| odds(roll) > 0.0) {
                let share: f64 = share * odds(roll) / (0..4).map(odds).sum::<f64>();
                let next = graph.next[at][roll];
                score += next.map_or(0.0, |to| share * graph.scores[to] as f64);
                match next {
                    Some(to) if graph.goals[to] => {
                        (ends[to], finished) = (ends[to] + share, finished + share)
                    }
                    _ => *live.entry((next.unwrap_or(at), roll)).or_default() += share,
                }
            }
        }
    }
    live.into_iter().for_each(|((at, _), share)| ends[at] += share);
    (ends, [finished, length, score])
}

#[test]
fn exact_answers_match_a_step_at_a_time() {
    for seed in 0..90 {
        let graph = Graph::random(seed);
        let table = Automaton::new(&graph).unwrap();
        // Small tables with many steps are squared.
        let steps = if graph.next.len() < 25 { [0, 1, 3001][seed as usize % 3] } else { 37 };
        let weights = [[1.0; 4], [0.5, 0.1, 0.2, 0.2], [1.0, 1.0, 0.0, 1e-4], [0.0, 0.0, 1.0, 0.0]]
            [seed as usize % 4];
        let no_reverse = seed % 5 < 2;
        let play = RandomPlay::new(&table, steps).with_weights(Weights::new(weights).unwrap());
        let exact = if no_reverse { play.without_reversal() } else { play }.exact().unwrap();
        let (ends, means) = probabilities(&graph, steps, weights, no_reverse);
        let got = exact.ends().iter().copied().chain([
            exact.finished(),
            exact.mean_length(),
            exact.mean_score(),
        ]);
        for (got, want) in got.zip(table.states().iter().map(|&state| ends[state]).chain(means)) {
            assert!(
                (got - want).abs() <= 1e-9 * want.abs().max(1.0),
                "seed {seed}: {got} for {want}"
            );
        }
    }
}

#[test]
fn a_rare_end_is_exact_after_any_number_of_steps() {
    let graph = Graph {
        next: vec![[Some(1), Some(0), None, None]; 2],
        goals: vec![false, true],
        scores: vec![2, 0],
    };
    let table = Automaton::new(&graph).unwrap();
    for steps in [1_000_000_000, u64::MAX] {
        let exact = RandomPlay::new(&table, steps)
            .with_weights(Weights::new([1e-9, 1.0, 0.0, 0.0]).unwrap())
            .exact()
            .unwrap();
        let chance = 1e-9 / (1.0 + 1e-9);
        let finished = -(steps as f64 * f64::ln_1p(-chance)).exp_m1();
        assert!((exact.finished() - finished).abs() < 1e-9);
        assert!((exact.mean_length() * chance / finished - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_walk_gives_the_same_games_with_a_table_and_without() {
    // Only the long runs repay a table.
    for (seed, (games, steps)) in (0..40).zip([(40, 30), (900, 500)].into_iter().cycle()) {
        let maze = Maze::random(seed / 2, (3, 4));
        let walk = maze.walk();
        let play = RandomPlay::new(&walk, steps).with_seed(seed);
        let mut records = Vec::new();
        let keep = |batch: &[_]| {
            records.extend_from_slice(batch);
            ControlFlow::Continue(())
        };
        play.for_each_batch(0..games, keep).unwrap();
        for record in records.iter().step_by(games as usize / 40) {
            let moves = model::drawn(seed, record.game, steps, [1; 4], false);
            assert_eq!(Maze::described(*record), maze.play(&moves), "seed {seed}");
        }
        let mut ends = BTreeMap::new();
        records.iter().for_each(|record| *ends.entry(record.end).or_insert(0) += 1);
        assert_eq!(play.summarize(0..games).unwrap().ends(), Vec::from_iter(ends), "seed {seed}");
    }
}

#[test]
fn a_rule_plays_the_games_of_its_table() {
    for seed in 0..60 {
        let graph = Graph::random(seed);
        let table = Automaton::new(&graph).unwrap();
        let weights = Weights::new([1.0, 1.0, 1.0, (1 + seed % 2) as f64]).unwrap();
        let (steps, games) = (seed * 3, 5..5 + seed * seed / 8);
        let on_table =
            RandomPlay::new(&table, steps).with_weights(weights).summarize(games.clone());
        let got =
            RandomPlay::new(&graph, steps).with_weights(weights).summarize_without_table(games);
        assert_eq!(got, on_table.and_then(|summary| summary.grouped_by(drop)), "seed {seed}");
    }
}

#[test]
fn a_few_games_on_the_floor_are_those_of_its_table() {
    let dice = [[1, 2, 3, 4, 5, 255], [-1, 2, 3, i32::MAX, 5, 6]].map(cuberoll::Die::new);
    for (case, steps) in
        [0, 1, 127, 128, 255, 256, 257, 8191, 8193, 65_536, 70_001].into_iter().enumerate()
    {
        for (die, games) in dice.into_iter().zip([1, 5]).chain([(dice[0], 31)]) {
            let walk = cuberoll::simulate::Walk::on_floor().with_score(die, cuberoll::Face::East);
            let table = walk.to_automaton().unwrap();
            let weights = Weights::new([1.0, 1.0, 1.0, (1 + case % 2) as f64]).unwrap();
            let want = RandomPlay::new(&table, steps).with_weights(weights).summarize(3..3 + games);
            let want = want.unwrap().grouped_by(|state| walk.locate(table.states()[state.index()]));
            let got = RandomPlay::new(&walk, steps).with_weights(weights).summarize(3..3 + games);
            assert_eq!(got, want, "{games} of {steps}");
        }
    }
}

#[test]
fn each_game_on_the_plain_floor_ends_in_the_product_of_its_rolls() {
    let walk = cuberoll::simulate::Walk::on_floor();
    for (games, steps) in [(40, 0), (513, 31), (9000, 100), (70, 8192), (70, 8193)] {
        let mut records = Vec::new();
        let keep = |batch: &[_]| {
            records.extend_from_slice(batch);
            ControlFlow::Continue(())
        };
        let play = RandomPlay::new(&walk, steps).with_seed(4);
        on_threads(2, || play.for_each_batch(7..7 + games, keep)).unwrap();
        assert!(records.iter().map(|record| record.game).eq(7..7 + games));
        let first = model::shown(cuberoll::Rotation::IDENTITY);
        for record in records {
            let want = first.roll_all(&model::drawn(4, record.game, steps, [1; 4], false));
            assert_eq!(model::shown(record.end.1), want, "game {} of {steps}", record.game);
            assert_eq!((record.steps, record.finished, record.score), (steps, false, 0));
        }
    }
}

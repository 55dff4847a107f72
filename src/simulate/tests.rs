//! Every kernel at every level that the host has, against a model that plays game by game.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::AtomicBool;

use rand::RngExt;

use super::draw::moves::Draw;
use super::engines::choice;
use super::engines::exchange::{ExchangePlayer, ExchangeRules};
use super::engines::interleaved::Interleaved;
use super::engines::lockstep::Lockstep;
use super::engines::maze::MazeLanes;
use super::engines::on_table::TableWay;
use super::engines::plan::Plan;
use super::engines::sampler::Sampler;
use super::engines::table::RollKernel;
use super::engines::table::bytes::ByteLanes;
use super::engines::table::multistep::{MultiStep, SPANS};
use super::engines::table::packed::PackedTable;
use super::engines::table::policy::PolicyKernel;
use super::engines::workers::Player;
use super::progress::{Reporter, RunControl};
use super::tally::track::Tracking;
use super::{Error, Record, Weights, exact};
use crate::automaton::Automaton;
use crate::board::exchange::Game;
use crate::board::{Grid, Position};
use crate::model::maze::Maze;
use crate::model::{self, Graph, USUAL, random_rolls, shown};
use crate::simd::games::{MAX_ROUND, Words};
use crate::simd::level::Vectors;
use crate::{Face, Roll};

/// The records of `games` in their order, as `describe` puts them.
fn records<P: Player, T>(
    mut player: P,
    games: Range<u64>,
    describe: impl Fn(Record<P::End>) -> T,
) -> Vec<T> {
    let mut records = Vec::new();
    let is_stopped = AtomicBool::new(false);
    let middle = games.start.midpoint(games.end) + 1;
    for block in [games.start..middle, middle..games.end] {
        let emit = |record| {
            records.push(record);
            Ok(())
        };
        player.play(block, &mut Reporter::new(None, &is_stopped), emit).unwrap();
    }
    records.sort_by_key(|record| record.game);
    records.into_iter().map(describe).collect()
}

/// A way to draw moves, for the library and for the model.
fn draws(seed: u64) -> (Draw, impl Fn(u64, u64) -> Vec<Roll>) {
    let weights = [[1, 1, 1, 1], [1, 1, 1, 1], [4, 2, 1, 1], [0, 8, 3, 0]][seed as usize / 2 % 4];
    let never_reverses = seed.is_multiple_of(3);
    let draw = Draw {
        seed,
        weights: Weights::new(weights.map(|weight| weight as f64)).unwrap(),
        never_reverses,
        ..Draw::default()
    };
    (draw, move |game, steps| model::drawn(seed, game, steps, weights, never_reverses))
}

fn plan(draw: Draw, steps: u64, games: u64) -> Plan<'static> {
    let (tracking, control) = (Tracking::default(), RunControl::default());
    Plan { draw, steps, games, tracking, control, level: None }
}

#[test]
fn every_kernel_plays_as_the_model_does() {
    // By byte lanes, four moves a look-up, two, the packed table and the plain loop.
    let mut used = [0; 5];
    for seed in 0..150 {
        let graph = Graph::random(seed);
        let automaton = Automaton::new(&graph).unwrap();
        let table = &automaton.table;
        let (draw, drawn) = draws(seed);
        let steps = [0, 1, 3, 31, 33, 70, 131, 1027, 2090][seed as usize % 9];
        let count = if steps > 1000 { 70 } else { [2, 30, 300][seed as usize / 9 % 3] };
        let games = if seed % 5 == 0 { u64::MAX - count..u64::MAX } else { 7..7 + count };
        let want: Vec<_> = games.clone().map(|game| graph.play(&drawn(game, steps))).collect();
        for Vectors { name, level } in Vectors::available() {
            let lanes = level
                .zip(ByteLanes::new(table))
                .map(|(level, lanes)| RollKernel::Bytes(level, Box::new(lanes)));
            let multistep = SPANS.map(|span| {
                MultiStep::new(table, span)
                    .unwrap()
                    .map(|multistep| RollKernel::MultiStep(level, multistep))
            });
            let packed = PackedTable::new(table, MAX_ROUND)
                .unwrap()
                .map(|packed| RollKernel::Packed(level, packed));
            for (kind, kernel) in [lanes]
                .into_iter()
                .chain(multistep)
                .chain([packed, Some(RollKernel::Plain)])
                .enumerate()
            {
                let Some(kernel) = kernel else { continue };
                used[kind] += 1;
                let got = records(
                    Lockstep::new(level, table, &kernel, &draw, steps),
                    games.clone(),
                    |record| {
                        (
                            record.steps,
                            record.finished,
                            record.score,
                            automaton.states()[record.end.index()],
                        )
                    },
                );
                assert!(got == want, "{name}, kernel {kind}, seed {seed}");
            }
        }
    }
    let has_vectors = Vectors::available().len() > 1;
    assert!((used[0] > 30 || !has_vectors) && used[1..].iter().all(|&runs| runs > 30), "{used:?}");
}

#[test]
fn any_moves_are_played_as_the_model_does() {
    for seed in 0..100 {
        let model = model::table::Table::random(seed);
        let ((automaton, policy), draw) = (model.built(), Draw { seed, ..Draw::default() });
        let (table, steps) = (&automaton.table, [1, 2, 63, 64, 65, 300][seed as usize % 6]);
        let want: Vec<_> = (7..150).map(|game| model.play_random(seed, game, steps)).collect();
        for Vectors { name, level } in Vectors::available() {
            let kernel = PolicyKernel::new(level, table, &policy, u64::MAX).unwrap();
            let got = records(Lockstep::new(level, table, &kernel, &draw, steps), 7..150, |got| {
                (got.steps, got.finished, got.score, got.end.index())
            });
            assert!(got == want, "{name}, seed {seed}");
        }
    }
}

#[test]
fn short_games_add_up_as_their_records_do() {
    let mut used = 0;
    for seed in 0..300 {
        let automaton = Automaton::new(&Graph::random(seed)).unwrap();
        let (table, (draw, _)) = (&automaton.table, draws(seed));
        let steps = [0, 1, 6, 31, 32, 33, 500][seed as usize % 7];
        let games = if seed % 5 == 0 { u64::MAX - 333..u64::MAX } else { 7..340 };
        let engine = |level| {
            let plan = Plan { level, ..plan(draw, steps, 333) };
            choice::for_table(Cow::Borrowed(table), None, plan).unwrap()
        };
        let want = engine(None).summarize(games.clone());
        for Vectors { name, level } in Vectors::available() {
            let engine = engine(level);
            if matches!(engine.way, TableWay::Short(_)) {
                assert_eq!(engine.summarize(games.clone()), want, "{name}, seed {seed}");
                used += 1;
            }
        }
    }
    assert!(used > 50 || Vectors::available().len() == 1, "{used}");
}

#[test]
fn mazes_are_played_as_the_model_does_with_windows_and_without() {
    for seed in 0..96 {
        let maze = Maze::random(
            seed,
            [(1, 1), (1, 9), (7, 2), (6, 6), (70, 70), (2, 2000)][seed as usize % 6],
        );
        let (walk, (draw, drawn)) = (maze.walk(), draws(seed));
        let steps = [1, 32, 35, 200, 1030][seed as usize % 5];
        let want: Vec<_> = (5..90).map(|game| maze.play(&drawn(game, steps))).collect();
        let ways = [(0, 85), (u64::MAX, 85), (u64::MAX, 1)];
        for (Vectors { name, level }, (moves, games)) in
            Vectors::available().into_iter().flat_map(|vectors| ways.map(|way| (vectors, way)))
        {
            let kernel = MazeLanes::new(level, &walk, moves, games).unwrap();
            let got =
                records(Lockstep::new(level, &walk, &kernel, &draw, steps), 5..90, Maze::described);
            assert!(got == want, "{name}, seed {seed}, {moves} moves");
        }
    }
}

#[test]
fn exchange_games_match_the_model_in_lanes_and_one_by_one() {
    for seed in 0..48 {
        let mut rng = model::rng(seed);
        let (height, width) =
            [(20, 20), (1, 1), (4, 255), (255, 1), (31, 33), (32, 32), (90, 90)][seed as usize % 7];
        let most = [3, 10, 255, 256, i32::MAX][seed as usize % 5];
        let cells: Vec<i32> = (0..height * width)
            .map(|_| rng.random_range(0..=most) * [1, -1][seed as usize % 2])
            .collect();
        let start = (rng.random_range(0..height), rng.random_range(0..width));
        let mut origin =
            Game::new(Grid::new(width, cells.clone()).unwrap(), Position::new(start.0, start.1))
                .unwrap();
        let mut slow = model::Exchange::new(cells, width, start);
        let opening = random_rolls(9, seed);
        origin.play(&opening[..].into());
        slow.play(&opening, &mut Vec::new());

        let (draw, drawn) = draws(seed);
        let steps = [5, 77, 1030][seed as usize % 3];
        let scored =
            [None, Some(Face::Top), Some(Face::Bottom), Some(Face::West)][seed as usize % 4];
        let play = |game: u64| {
            let (mut slow, mut turned, mut score) = (slow.clone(), USUAL, 0);
            for roll in drawn(game, steps) {
                let before = slow.at;
                slow.play(&[roll], &mut Vec::new());
                if slow.at != before {
                    turned = turned.roll(roll);
                    score += scored.map_or(0, |face| i64::from(slow.die.faces()[face as usize]));
                }
            }
            (Position::new(slow.at.0, slow.at.1), turned, slow.die.top, score)
        };
        let want: Vec<_> = (3..140).map(play).collect();
        for Vectors { name, level } in Vectors::available() {
            let options = ExchangeRules { steps, scored, wants_orientation: true };
            let player = ExchangePlayer::new(level, &origin, &draw, options, 64).unwrap();
            let got = records(player, 3..140, |Record { end, score, .. }| {
                (end.position, shown(end.orientation), end.top, score)
            });
            assert!(got == want, "{name}, seed {seed}");
        }
    }
}

#[test]
fn interleaved_streams_come_back_in_their_order() {
    for level in Vectors::available().into_iter().filter_map(|vectors| vectors.level) {
        for len in [1, 32, 77] {
            let streams: Vec<Vec<Roll>> = (0..1100).map(|seed| random_rolls(len, seed)).collect();
            let draw = |some: Range<usize>, words: &mut [Words]| {
                for (slot, rolls) in streams[some].iter().enumerate() {
                    for (words, rolls) in words.iter_mut().zip(rolls.chunks(32)) {
                        words[slot] =
                            rolls.iter().rev().fold(!0, |word, &roll| word << 2 | roll as u64);
                    }
                }
            };
            let mut ends = Vec::new();
            Interleaved::new(len).net_rotations(level, streams.len(), draw, |end| ends.push(end));
            let want = streams.iter().map(|rolls| USUAL.roll_all(rolls));
            assert!(ends.into_iter().map(shown).eq(want), "{level:?}, {len}");
        }
    }
}

#[test]
fn each_probability_is_right_to_a_part_in_two_to_the_thirty() {
    let mut rng = model::rng(5);
    for _ in 0..2000 {
        let weights =
            [0; 4].map(|_| rng.random_range(0.0..1.0_f64).powi(rng.random_range(1..3)) + 1e-7);
        let odds = Draw {
            weights: Weights::new(weights).unwrap(),
            never_reverses: true,
            ..Draw::default()
        }
        .thresholds()
        .unwrap();
        for (last, [a, b, c]) in odds.after.into_iter().chain([odds.first]).enumerate() {
            let allowed =
                |roll: usize| if last < 4 && roll == last ^ 1 { 0.0 } else { weights[roll] };
            let total: f64 = (0..4).map(allowed).sum();
            for (roll, numbers) in [a, b - a, c - b, (1 << 31) - c].into_iter().enumerate() {
                let error = f64::from(numbers) / 2_f64.powi(31) - allowed(roll) / total;
                assert!(error.abs() < 2_f64.powi(-30) && (allowed(roll) > 0.0 || numbers == 0));
            }
        }
    }
}

#[test]
fn exact_work_has_a_limit() {
    let ring = Graph::ring(300);
    let table = Automaton::new(&ring).unwrap().table;
    let compute = |steps: u64, limit: u64| {
        let question =
            exact::Question::new(&table, exact::Chances::of_rolls(&Draw::default()), None);
        exact::Question { max_work: limit, ..question }.outcome(Some(steps)).err()
    };
    assert_eq!([compute(100, 20_000), compute(1000, 20_000)], [None, Some(Error::TooMuchWork)]);
    assert_eq!(
        [compute(1 << 40, 1 << 28), compute(1 << 40, 1 << 22)],
        [None, Some(Error::TooMuchWork)]
    );
}

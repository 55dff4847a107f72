//! Visits, series and redrawn moves in each engine and at every level, against a model's histories.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::track::Tracking;
use crate::automaton::Automaton;
use crate::model::journey::{Journey, described, series};
use crate::model::maze::Maze;
use crate::model::{self, Graph};
use crate::simd::level::Vectors;
use crate::simulate::draw::moves::Draw;
use crate::simulate::engines::choice;
use crate::simulate::engines::on_table::TableWay;
use crate::simulate::engines::on_walk::WalkWay;
use crate::simulate::engines::plan::Plan;
use crate::simulate::engines::sampler::Sampler;
use crate::simulate::engines::table::RollKernel;
use crate::simulate::progress::RunControl;
use crate::simulate::{Blocked, Weights};

/// The plans of a run at each level, with the level's name.
fn plans(
    draw: Draw,
    steps: u64,
    games: u64,
    counts_visits: bool,
    every: Option<u64>,
) -> Vec<(&'static str, Plan<'static>)> {
    let series = every.map(|every| (every, (steps / every) as usize));
    let tracking = Tracking { counts_visits, series, ..Tracking::default() };
    let plan = |level| Plan { draw, steps, games, tracking, control: RunControl::default(), level };
    Vectors::available().into_iter().map(|Vectors { name, level }| (name, plan(level))).collect()
}

/// Checks a run, and gives the names of the engines that played it.
fn check(
    journey: &Journey,
    games: u64,
    steps: u64,
    counts_visits: bool,
    every: Option<u64>,
) -> Vec<&'static str> {
    let histories: Vec<_> = (9..9 + games).map(|game| journey.history(game, steps)).collect();
    let mut ends = BTreeMap::new();
    for last in histories.iter().filter_map(|game| game.last()) {
        *ends.entry((if journey.is_floor { (0, 0) } else { last.cell }, last.top)).or_insert(0) +=
            1;
    }
    let walk = journey.walk();
    let draw = Draw {
        seed: journey.seed,
        weights: Weights::new(journey.weights.map(|weight| weight as f64)).unwrap(),
        blocked: if journey.redraws { Blocked::Redraw } else { Blocked::Stay },
        ..Draw::default()
    };
    let check_level = |(level, plan)| {
        let engine = choice::for_walk(&walk, plan).unwrap();
        let name = match engine.way {
            WalkWay::FloorSeries(_) => "floor series",
            WalkWay::Plane => "plane",
            WalkWay::Maze(_) => "maze",
            WalkWay::RedrawnMaze(_) => "redrawn maze",
            WalkWay::Table(..) => "table",
            _ => "another",
        };
        let case = format!("{name}, {level}, seed {}", journey.seed);
        let got = engine.summarize(9..9 + games).unwrap();
        assert!(
            got.visits() == counts_visits.then(|| journey.visits(&histories)).as_deref(),
            "{case}"
        );
        let rows = every.map_or(Vec::new(), |every| series(&histories, steps, every));
        assert!(got.series().map(described).eq(rows), "{case}");
        let sums = [got.length(), got.score()].map(|values| values.unwrap().sum);
        let played = histories.iter().map(|game| game.len() as i128).sum();
        let scored = histories.iter().map(|game| i128::from(game.last().unwrap().score)).sum();
        assert_eq!(sums, [played, scored], "{case}");
        let by_top = got.grouped_by(|(cell, end)| ((cell.row, cell.column), model::shown(end).top));
        assert_eq!(by_top.unwrap().ends(), Vec::from_iter(ends.clone()), "{case}");
        name
    };
    plans(draw, steps, games, counts_visits, every).into_iter().map(check_level).collect()
}

#[test]
fn walks_tell_the_way_that_the_model_takes() {
    let mut engines = BTreeSet::new();
    for seed in 0..140 {
        let size = [None, Some((1, 9)), None, Some((6, 6)), Some((40, 50)), None, Some((7, 2))];
        let journey = Journey::random(seed, size[seed as usize % 7]);
        let (games, steps) =
            [(3, 70), (150, 33), (70, 300), (65, 1), (20, 1100)][seed as usize % 5];
        let every = [Some(1), Some(7), None, Some(32), Some(100), Some(3), None, Some(65)];
        let counts_visits = !journey.is_floor && seed % 4 != 1;
        engines.extend(check(&journey, games, steps, counts_visits, every[seed as usize / 2 % 8]));
    }
    assert!(["plane", "maze", "redrawn maze", "table"].iter().all(|name| engines.contains(name)));
}

#[test]
fn the_open_floor_has_the_models_series() {
    for (seed, every) in (0..).zip([1, 2, 3, 4, 5, 31, 32, 33, 64, 100, 257, 1100, 1, 7, 100]) {
        let mut journey = Journey { redraws: false, ..Journey::random(seed, None) };
        let points = if seed % 2 == 0 { [0; 6] } else { journey.maze.points };
        journey.maze = Maze { start: (1, 1), points, ..Maze::plain(0, (3, 3), 0.0) };
        journey.weights = if seed < 12 { [1; 4] } else { [8, 1, 0, 1] };
        let engines = check(&journey, 70, 1100, false, Some(every));
        let is_plain = seed < 12 && points == [0; 6];
        assert!(!is_plain || engines.len() == 1 || engines.contains(&"floor series"), "{seed}");
    }
}

#[test]
fn visits_pass_the_width_of_their_counters() {
    let maze = Maze::plain(0, (1, 2), 0.0);
    let journey = Journey { maze, is_floor: false, seed: 1, weights: [1; 4], redraws: false };
    check(&journey, 3, 100_000, true, None);
}

#[test]
fn tables_tell_the_way_that_the_model_takes() {
    let mut engines = BTreeSet::new();
    for seed in 0..90 {
        let graph = Graph::random(seed);
        let automaton = Automaton::new(&graph).unwrap();
        let (games, steps) = [(2, 50), (130, 33), (70, 400)][seed as usize % 3];
        let (counts_visits, every) = (seed % 2 == 0, [1, 5, 32, 33][seed as usize / 2 % 4]);
        let moves: Vec<_> =
            (0..games).map(|game| model::drawn(seed, game, steps, [1; 4], false)).collect();
        let mut visits = vec![0; graph.next.len()];
        for moves in &moves {
            let played = graph.play(moves).0 as usize;
            (1..=played).for_each(|step| visits[graph.play(&moves[..step]).3] += 1);
        }
        let visits: Vec<u64> = automaton.states().iter().map(|&state| visits[state]).collect();
        let row = |step: u64| {
            let now = || moves.iter().map(|moves| graph.play(&moves[..step as usize]));
            let score = now().map(|game| i128::from(game.2)).sum::<i128>() as f64 / games as f64;
            (step, [0; 6], now().filter(|game| game.1).count() as u64, score, None)
        };
        let rows: Vec<_> = (1..=steps / every).map(|number| row(number * every)).collect();
        for (level, plan) in
            plans(Draw { seed, ..Draw::default() }, steps, games, counts_visits, Some(every))
        {
            let engine = choice::for_table(Cow::Borrowed(&automaton.table), None, plan).unwrap();
            engines.insert(match engine.way {
                TableWay::Rolls(RollKernel::Packed(..)) => "packed",
                TableWay::Rolls(RollKernel::MultiStep(..)) => "multistep",
                TableWay::Rolls(RollKernel::Plain) => "plain",
                _ => "another",
            });
            let got = engine.summarize(0..games).unwrap();
            assert!(got.visits() == counts_visits.then_some(&visits[..]), "{level}, seed {seed}");
            assert!(got.series().map(described).eq(rows.clone()), "{level}, seed {seed}");
        }
    }
    assert!(
        ["packed", "multistep", "plain"].iter().all(|name| engines.contains(name)),
        "{engines:?}"
    );
}

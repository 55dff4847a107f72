//! Random games on the floor and by a rule. Every method draws its own moves.

use std::hint::black_box;

use criterion::Criterion;
use cuberoll::automaton::{Automaton, Rule};
use cuberoll::simulate::{RandomPlay, Walk, Weights};
use cuberoll::{Die, Face, Roll, Rotation};
use rand::Rng;

use crate::ALL_THREADS;
use crate::mean::Mean;
use crate::model::{self, USUAL};
use crate::race::Race;
use crate::streams::{EIGHT_MOVES, FOUR_MOVES, top, unpacked};

pub const DIE: Die<i32> = Die::new([1, 2, 3, 4, 5, 6]);

/// The mean of `play`, which is given 32 random moves at a time.
pub fn sample<S: Copy>(
    (games, steps): (u64, u64),
    start: S,
    play: impl Fn(S, u64) -> S,
    value: impl Fn(S) -> u64,
) -> Mean {
    // A single game has a score, whose spread shows in that of its stretches.
    let stretches = if games == 1 { 64 } else { 1 };
    assert_eq!(steps % (32 * stretches), 0);
    let (mut rng, mut state) = (model::rng(black_box(1)), start);
    let parts = (0..games * stretches).map(|_| {
        let before = if games == 1 { value(state) } else { 0 };
        let from = if games == 1 { state } else { start };
        state = (0..steps / 32 / stretches).fold(from, |state, _| play(state, rng.next_u64()));
        value(state) - before
    });
    Mean::of_parts(parts, games)
}

pub fn floor(criterion: &mut Criterion) {
    let size @ (games, steps) = (20_000, 1024);
    let mut race = Race::new(criterion, "Random games on the floor", (games * steps) as usize);
    let swapped =
        |die: model::Swapper<u8>, word| unpacked(word as usize, 32).fold(die, model::Swapper::roll);
    let table = &**EIGHT_MOVES;
    let by_eight_moves = |now, word: u64| {
        (0..4).fold(now, |now, i| table[usize::from((word >> (16 * i)) as u16)] * now)
    };
    let cuberoll = || {
        let summary = RandomPlay::new(&Walk::on_floor(), steps).summarize(0..games).unwrap();
        let tops = summary.ends().iter().map(|&((_, end), games)| games * u64::from(top(end)));
        Mean::of_total(tops.sum(), games)
    };
    race.method("field swapping", || sample(size, USUAL, swapped, |die| die.top.into()))
        .method("table of eight moves", || {
            sample(size, Rotation::IDENTITY, by_eight_moves, |now| top(now).into())
        })
        .method("cuberoll", cuberoll)
        .method("cuberoll, all threads", || ALL_THREADS.install(cuberoll));
}

pub fn scored_floor() -> Walk {
    Walk::on_floor().with_score(DIE, Face::Top)
}

pub fn scored(criterion: &mut Criterion) {
    let table: Vec<_> = FOUR_MOVES
        .iter()
        .map(|row| row.map(|(after, tops)| (after, tops.iter().sum::<u8>())))
        .collect();
    for (name, size @ (games, steps)) in [
        ("Random games on the floor, with a score", (20_000, 1024)),
        ("10 games of 96 moves on the floor, with a score", (10, 96)),
        ("One game of 2^22 moves on the floor, with a score", (1, 1 << 22)),
    ] {
        let mut race = Race::new(criterion, name, (games * steps) as usize);
        let swapped = |state, word| {
            unpacked(word as usize, 32).fold(
                state,
                |(die, score): (model::Swapper<u8>, u64), roll| {
                    let die = die.roll(roll);
                    (die, score + u64::from(die.top))
                },
            )
        };
        let by_four_moves = |state, word: u64| {
            word.to_le_bytes().into_iter().fold(state, |(now, score): (Rotation, u64), code| {
                let (after, points) = table[usize::from(code)][usize::from(now.index())];
                (after, score + u64::from(points))
            })
        };
        race.method("field swapping", || sample(size, (USUAL, 0), swapped, |end| end.1))
            .method("table of four moves", || {
                sample(size, (Rotation::IDENTITY, 0), by_four_moves, |end| end.1)
            })
            .method("cuberoll", || {
                Mean::score(&RandomPlay::new(&scored_floor(), steps).summarize(0..games).unwrap())
            });
    }
}

/// The mean score, where `choose` makes a move of 32 random bits and the move before.
fn by_table(games: u64, steps: u64, choose: impl Fn(u32, usize) -> usize) -> Mean {
    let mut rng = model::rng(black_box(1));
    let scores = (0..games).map(|_| {
        let (mut now, mut code, mut total) = (Rotation::IDENTITY, 0, 0);
        for _ in 0..steps / 2 {
            let word = rng.next_u64();
            for bits in [word as u32, (word >> 32) as u32] {
                code = choose(bits, code) & 3;
                now = now.roll(Roll::ALL[code]);
                total += u64::from(top(now));
            }
        }
        total
    });
    Mean::of_parts(scores, games)
}

pub fn biased(criterion: &mut Criterion) {
    let (games, steps, walk) = (10_000, 1000, scored_floor());
    let play = || RandomPlay::new(&walk, steps);
    let ends = black_box([3, 4, 5].map(|sixths| u32::MAX / 6 * sixths));
    let choose = |bits, _| ends.iter().map(|&end| usize::from(bits >= end)).sum();
    let weighted = play().with_weights(Weights::new([3.0, 1.0, 1.0, 1.0]).unwrap());
    Race::new(criterion, "Random games with weighted moves", (games * steps) as usize)
        .method("24x4 table", || by_table(games, steps, choose))
        .method("cuberoll", || Mean::score(&weighted.summarize(0..games).unwrap()));

    let onward = |bits, last| (last ^ 1) + 1 + ((u64::from(bits) * 3) >> 32) as usize;
    let play = play().without_reversal();
    Race::new(criterion, "Random games without reversal", (games * steps) as usize)
        .method("24x4 table", || by_table(games, steps, onward))
        .method("cuberoll", || Mean::score(&play.summarize(0..games).unwrap()));
}

pub fn until_six(criterion: &mut Criterion) {
    const GAMES: u64 = 1_000_000;
    let mut race = Race::new(criterion, "Random games until a six", 6 * GAMES as usize);
    let by_table = || {
        let (mut rng, mut total) = (model::rng(black_box(1)), 0);
        let (mut now, mut finished) = (Rotation::IDENTITY, 0);
        // One game follows another in a single stream of moves, so no branch ends a game.
        while finished < GAMES {
            for roll in unpacked(rng.next_u64() as usize, 32) {
                now = now.roll(roll);
                total += u64::from(top(now));
                finished += u64::from(top(now) == 6);
                now = std::hint::select_unpredictable(top(now) == 6, Rotation::IDENTITY, now);
            }
        }
        Mean::of_total(total, finished)
    };
    let walk = scored_floor().until(DIE.rotations_showing(Face::Top, &6));
    race.method("24x4 table", by_table).method("cuberoll", || {
        Mean::score(&RandomPlay::new(&walk, 1000).summarize(0..GAMES).unwrap())
    });
}

pub fn series(criterion: &mut Criterion) {
    let (games, steps) = (10_000, 1024);
    for every in [1, 128] {
        let job = format!("A series on the floor, every {every} of {steps} moves");
        let by_table = || {
            let (mut rng, every) = (model::rng(black_box(1)), black_box(every));
            let mut rows = vec![([0_u64; 8], 0); (steps / every) as usize];
            let last_distances = (0..games).map(|_| {
                let (mut now, mut x, mut y, mut word, mut left) = (Rotation::IDENTITY, 0, 0, 0, 0);
                for (tops, distances) in &mut rows {
                    for _ in 0..every {
                        if left == 0 {
                            (word, left) = (rng.next_u64(), 32);
                        }
                        let roll = word as usize & 3;
                        (now, word, left) = (now.roll(Roll::ALL[roll]), word >> 2, left - 1);
                        (x, y) = (x + [1, -1, 0, 0][roll], y + [0, 0, 1, -1_i64][roll]);
                    }
                    tops[usize::from(top(now) & 7)] += 1;
                    *distances += x * x + y * y;
                }
                (x * x + y * y) as u64
            });
            let mean = Mean::of_parts(last_distances, games);
            black_box(rows);
            mean
        };
        let cuberoll = || {
            let walk = Walk::on_floor();
            let play = RandomPlay::new(&walk, steps).with_series(every.try_into().unwrap());
            let last = play.summarize(0..games).unwrap().series().last().unwrap();
            Mean::of_total((last.mean_squared_distance.unwrap() * games as f64) as u64, games)
        };
        Race::new(criterion, &job, (games * steps) as usize)
            .method("24x4 table", by_table)
            .method("cuberoll", cuberoll);
    }
}

/// A die on a square torus that scores its top, with `24 * side * side / 2` states.
struct Torus {
    side: u16,
}

impl Rule for Torus {
    type State = (u16, u16, Rotation);

    fn start(&self) -> Self::State {
        (0, 0, Rotation::IDENTITY)
    }

    #[inline]
    fn step(&self, &(row, column, die): &Self::State, roll: Roll) -> Option<Self::State> {
        let (down, right) = roll.step();
        let moved = |at: u16, by: isize| at.wrapping_add_signed(by as i16) & (self.side - 1);
        Some((moved(row, down), moved(column, right), die.roll(roll)))
    }

    #[inline]
    fn score(&self, &(row, column, die): &Self::State) -> i64 {
        i64::from(top(die)) + i64::from(row == column)
    }
}

pub fn own_rule(criterion: &mut Criterion) {
    for (side, size @ (games, steps)) in
        [(16, (50_000, 1024)), (128, (50_000, 1024)), (128, (100, 1024))]
    {
        let states = 12 * usize::from(side).pow(2);
        let job = format!("A rule of {states} states, {games} games of {steps} moves");
        let mut race = Race::new(criterion, &job, (games * steps) as usize);
        let rule = black_box(Torus { side });
        let by_rule = |state, word| {
            unpacked(word as usize, 32).fold(state, |(at, score), roll| {
                let at = rule.step(&at, roll).unwrap();
                (at, score + rule.score(&at) as u64)
            })
        };
        let cuberoll = || {
            let table = Automaton::new(&rule).unwrap();
            Mean::score(&RandomPlay::new(&table, steps).summarize(0..games).unwrap())
        };
        let without_table = || {
            Mean::score(&RandomPlay::new(&rule, steps).summarize_without_table(0..games).unwrap())
        };
        race.method("calling the rule", || sample(size, (rule.start(), 0), by_rule, |end| end.1));
        if games * steps < 30 * states as u64 {
            race.method("cuberoll", without_table).method("cuberoll, with a table", cuberoll);
        } else {
            race.method("cuberoll", cuberoll).method("cuberoll, without a table", without_table);
        }
    }
}

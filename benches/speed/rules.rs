//! Random play by a rule, beside loops that do the same job on ready-made moves.

use std::hint::black_box;

use criterion::Criterion;
use cuberoll::automaton::{Automaton, Rule};
use cuberoll::simulate::{RandomPlay, Weights};
use cuberoll::tables::{FACES, TRANSITIONS};
use cuberoll::{Face, Roll, Rotation};
use rand::RngExt;

use crate::model::{self, USUAL, neighbour, random_rolls};
use crate::streams::by_swapping;
use crate::{group, on_one_thread};

const STEPS: u64 = 1000;
const SIDE: usize = 20;

/// A die that scores its top label, on the floor or among walls.
#[derive(Clone, Default)]
struct Walk {
    walls: Option<Vec<bool>>,
    stops_at_six: bool,
}

impl Walk {
    #[inline(always)]
    fn moved(&self, at: (usize, usize), roll: Roll) -> Option<(usize, usize)> {
        let Some(walls) = &self.walls else { return Some(at) };
        neighbour(at, roll, (SIDE, SIDE)).filter(|&(row, column)| !walls[SIDE * row + column])
    }

    /// A game's score, for any way to turn a die and read its top.
    #[inline(always)]
    fn play<D: Copy>(&self, rolls: &[Roll], mut die: D, turn: impl Fn(D, Roll) -> (D, u8)) -> i64 {
        let mut at = (0, 0);
        let mut score = 0;
        for &roll in rolls {
            let Some(next) = self.moved(at, roll) else { continue };
            let top;
            (die, top) = turn(die, roll);
            at = next;
            score += i64::from(top);
            if self.stops_at_six && top == 6 {
                break;
            }
        }
        score
    }
}

impl Rule for Walk {
    type State = ((usize, usize), Rotation);

    fn start(&self) -> Self::State {
        ((0, 0), Rotation::IDENTITY)
    }

    fn step(&self, &(at, die): &Self::State, roll: Roll) -> Option<Self::State> {
        Some((self.moved(at, roll)?, die.roll(roll)))
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.stops_at_six && self.score(state) == 6
    }

    fn score(&self, (_, die): &Self::State) -> i64 {
        die.face_at(Face::Top) as i64 + 1
    }
}

type Options = for<'a> fn(
    RandomPlay<'a, Automaton<<Walk as Rule>::State>>,
) -> RandomPlay<'a, Automaton<<Walk as Rule>::State>>;

pub fn random_play(criterion: &mut Criterion) {
    let mut rng = model::rng(12);
    let walls = (0..SIDE * SIDE).map(|cell| cell > 2 && rng.random_bool(0.18)).collect();
    let floor = Walk::default();
    let works: [(&str, Walk, Options); 5] = [
        ("floor with a score", floor.clone(), |play| play),
        ("20x20 maze with a score", Walk { walls: Some(walls), ..floor }, |play| play),
        ("weighted moves", floor.clone(), |play| {
            play.with_weights(Weights::new([3.0, 1.0, 1.0, 1.0]).unwrap())
        }),
        ("moves without reversal", floor.clone(), |play| play.without_reversal()),
        ("until a six", Walk { stops_at_six: true, ..floor }, |play| play),
    ];
    for (name, walk, options) in works {
        let table = Automaton::new(&walk).unwrap();
        let play = options(RandomPlay::new(&table, STEPS));
        let games = if walk.stops_at_six { 1_000_000 } else { 20_000 };
        let mut rolls = Vec::new();
        let mut ends = vec![0];
        for game in 0..games {
            rolls.extend(play.replay(game));
            ends.push(rolls.len());
        }
        let each_game = || ends.windows(2).map(|ends| black_box(&rolls[ends[0]..ends[1]]));
        let swapping = || -> i64 {
            let turn = |die: model::Swapper<u8>, roll: Roll| {
                let die = die.roll(roll);
                (die, die.top)
            };
            each_game().map(|rolls| walk.play(rolls, USUAL, turn)).sum()
        };
        let tabled = || -> i64 {
            let turn = |die: usize, roll: Roll| {
                let next = usize::from(TRANSITIONS[die][roll as usize].index());
                (next, FACES[next][Face::Top as usize] as u8 + 1)
            };
            each_game().map(|rolls| walk.play(rolls, 0, turn)).sum()
        };
        let cuberoll = || {
            (play.summarize(0..games).unwrap().score().unwrap().mean() * games as f64).round()
                as i64
        };
        assert_eq!([tabled(), cuberoll()], [swapping(); 2]);

        let uniform = random_rolls(rolls.len(), 8);
        let mut group = group(criterion, &format!("simulate, {name}"), rolls.len());
        group.sample_size(10);
        group.bench_function("net rotation by field swapping", |b| {
            b.iter(|| by_swapping(black_box(&uniform)))
        });
        group.bench_function("field swapping", |b| b.iter(swapping));
        group.bench_function("plain 24x4 table", |b| b.iter(tabled));
        group.sample_size(40);
        group.bench_function("cuberoll", |b| b.iter(|| on_one_thread(cuberoll)));
        group.bench_function("cuberoll, all threads", |b| b.iter(cuberoll));
    }
}

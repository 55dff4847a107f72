//! Batches and simulations, against the documented derivation played on the model.

use std::collections::BTreeMap;

use cuberoll::batch::{self, MergeError, Shard, Simulation, Tally};
use cuberoll::board::exchange::Game;
use cuberoll::board::{Grid, Position};
use cuberoll::{Roll, Rolls};

use crate::model::{self, USUAL, random_rolls};

/// The moves of a game, written out from `docs/simulation.md` without the crate or rand.
fn documented_moves(seed: u64, game: u64, steps: u64) -> Vec<Roll> {
    let split_mix = |state: u64, n: u64| {
        let z = state.wrapping_add(n.wrapping_mul(0x9E3779B97F4A7C15));
        let z = (z ^ (z >> 30)).wrapping_mul(0xBF58476D1CE4E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D049BB133111EB);
        z ^ (z >> 31)
    };
    let key = split_mix(seed, 1);
    let mut s = [
        split_mix(key, 3 * game + 1),
        split_mix(key, 3 * game + 2),
        split_mix(key, 3 * game + 3),
        key,
    ];
    let words = std::iter::repeat_with(|| {
        let word = s[0].wrapping_add(s[3]).rotate_left(23).wrapping_add(s[0]);
        s = [
            s[0] ^ s[3] ^ s[1],
            s[1] ^ s[2] ^ s[0],
            s[2] ^ s[0] ^ (s[1] << 17),
            (s[3] ^ s[1]).rotate_left(45),
        ];
        word
    });
    words
        .flat_map(|word| (0..32).map(move |i| Roll::ALL[(word >> (2 * i)) as usize & 3]))
        .take(steps as usize)
        .collect()
}

fn counted(tops: impl Iterator<Item = i32>) -> BTreeMap<i32, u64> {
    tops.fold(BTreeMap::new(), |mut counts, top| {
        *counts.entry(top).or_default() += 1;
        counts
    })
}

fn without_zeros(tally: &Tally) -> BTreeMap<i32, u64> {
    tally.tops().clone().into_iter().filter(|&(_, count)| count > 0).collect()
}

fn games(side: usize) -> (Game, model::Exchange) {
    let cells: Vec<i32> = (0..side * side).map(|i| (i * i % 7) as i32).collect();
    let game = Game::new(Grid::new(side, cells.clone()).unwrap(), Position::new(1, 2)).unwrap();
    (game, model::Exchange::new(cells, side, (1, 2)))
}

#[test]
fn seeds_are_frozen() {
    assert_eq!(
        Rolls::from(&documented_moves(0, 0, 40)[..]).to_string(),
        "WESENEWENSWWESWWWWWSENSSNNNWSNWWNSWENSSW"
    );
    let tally = Simulation::new(1000, 1000).with_seed(42).play(Shard::WHOLE);
    assert_eq!(
        tally.tops().values().copied().collect::<Vec<u64>>(),
        [176, 163, 153, 149, 200, 159]
    );
    assert_eq!(
        Simulation::new(0, 0).with_board(&games(3).0).play(Shard::WHOLE).run().board_digest,
        Some(0xB9541EE09A887AE7)
    );
}

#[test]
fn floor_games_follow_the_documented_derivation() {
    for (count, steps) in [
        (0, 5),
        (3, 0),
        (1100, 1),
        (513, 31),
        (512, 32),
        (600, 33),
        (700, 1000),
        (40, 8192),
        (40, 8193),
        (9, 65_536),
        (9, 140_001),
    ] {
        let want = counted(
            (0..count).map(|game| USUAL.roll_all(&documented_moves(steps, game, steps)).top.into()),
        );
        assert_eq!(
            without_zeros(&Simulation::new(count, steps).with_seed(steps).play(Shard::WHOLE)),
            want,
            "{steps} steps"
        );
    }
}

#[test]
fn board_games_follow_it_too_however_the_board_is_reset() {
    for (side, count, steps) in [(3, 200, 5), (20, 100, 1000), (100, 300, 60), (1100, 6, 66_000)] {
        let (mut game, mut origin) = games(side);
        let opening = random_rolls(9, 1);
        game.play(&opening[..].into());
        origin.play(&opening, &mut Vec::new());
        let want = counted((0..count).map(|number| {
            let mut model = origin.clone();
            model.play(&documented_moves(5, number, steps), &mut Vec::new());
            model.die.top
        }));
        assert_eq!(
            without_zeros(
                &Simulation::new(count, steps).with_seed(5).with_board(&game).play(Shard::WHOLE)
            ),
            want,
            "side {side}"
        );
    }
}

#[test]
fn threads_and_shards_change_nothing() {
    let simulation = Simulation::new(200_003, 77).with_seed(u64::MAX);
    let whole = simulation.play(Shard::WHOLE);
    for (threads, count) in [(1, 1), (3, 2), (5, 7)] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let shards: Vec<Tally> = (1..=count)
            .rev()
            .map(|number| pool.install(|| simulation.play(Shard::new(number, count).unwrap())))
            .collect();
        assert_eq!(Tally::merge(&shards), Ok(whole.clone()));
    }
    assert_ne!(simulation.with_seed(0).play(Shard::WHOLE).tops(), whole.tops());
    assert_eq!(Shard::new(u64::MAX, u64::MAX).unwrap().games(u64::MAX), u64::MAX - 1..u64::MAX);
}

#[test]
fn only_a_whole_run_merges() {
    let (simulation, board) = (Simulation::new(10, 4), games(3).0);
    let shard = |number: u64| Shard::new(number, 3).unwrap();
    let [a, b, c] = [1, 2, 3].map(|number| simulation.play(shard(number)));
    assert_eq!(Tally::merge(&[]), Err(MergeError::Empty));
    assert_eq!(Tally::merge(&[a.clone(), c.clone()]), Err(MergeError::Missing(shard(2))));
    assert_eq!(
        Tally::merge(&[a.clone(), b.clone(), c, a.clone()]),
        Err(MergeError::Repeated(shard(1)))
    );
    for other in [
        simulation.with_seed(1),
        simulation.with_board(&board),
        Simulation::new(11, 4),
        Simulation::new(10, 5),
    ] {
        assert_eq!(
            Tally::merge(&[a.clone(), b.clone(), other.play(shard(3))]),
            Err(MergeError::OtherRun(shard(3)))
        );
    }
    assert_eq!(Tally::new(a.run(), shard(1), a.tops().clone()), Ok(a.clone()));
    for tops in [[(1, 1), (2, 1)], [(1, u64::MAX), (2, 4)]] {
        assert_eq!(
            Tally::new(a.run(), shard(1), tops.into()),
            Err(MergeError::Incomplete(shard(1)))
        );
    }
}

#[cfg(feature = "nalgebra")]
#[test]
fn the_exact_distribution_counts_every_walk_and_predicts_the_sampler() {
    use cuberoll::{Face, Rotation};

    let mut ends = vec![Rotation::IDENTITY];
    for steps in 0..8 {
        let share = |end: Rotation| {
            ends.iter().filter(|&&other| other == end).count() as f64 / ends.len() as f64
        };
        assert_eq!(batch::exact_distribution(steps), Rotation::ALL.map(share));
        ends = ends.iter().flat_map(|end| Roll::ALL.map(|roll| end.roll(roll))).collect();
    }
    for steps in [255, 256, 257, u64::MAX - 1, u64::MAX] {
        for (end, p) in Rotation::ALL.into_iter().zip(batch::exact_distribution(steps)) {
            assert!(
                (p - f64::from(end.is_even() == (steps % 2 == 0)) / 12.0).abs() < 1e-14,
                "{steps}: {p}"
            );
        }
    }
    for steps in [1, 2, 3, 6, 101] {
        let (exact, games) = (batch::exact_distribution(steps), 300_000.0);
        for (face, &count) in Face::ALL
            .into_iter()
            .zip(Simulation::new(games as u64, steps).play(Shard::WHOLE).tops().values())
        {
            let p: f64 = Rotation::ALL
                .into_iter()
                .zip(exact)
                .filter(|(end, _)| end.face_at(Face::Top) == face)
                .map(|(_, p)| p)
                .sum();
            assert!(
                (count as f64 - games * p).abs() <= 5.0 * (games * p * (1.0 - p)).sqrt(),
                "{steps} steps, {face}"
            );
        }
    }
}

#[test]
fn batches_come_back_in_order() {
    let streams: Vec<Vec<Roll>> = (0..300).map(|i| random_rolls(i * 7, i as u64)).collect();
    let packed: Vec<Rolls> = streams.iter().map(|rolls| rolls[..].into()).collect();
    for (rolls, net) in streams.iter().zip(batch::net_rotations(&packed)) {
        assert_eq!(USUAL.roll_all(net.shortest_rolls()), USUAL.roll_all(rolls));
    }
    let boards = [3, 20, 7].map(games);
    let jobs: Vec<(&Game, &Rolls)> =
        boards.iter().cycle().map(|(game, _)| game).zip(&packed).collect();
    let results =
        batch::play_exchanges(&jobs, |game, tops| (game.board().cells().to_vec(), tops.to_vec()));
    assert_eq!(results.len(), 300);
    for ((rolls, (_, origin)), result) in streams.iter().zip(boards.iter().cycle()).zip(results) {
        let (mut model, mut tops) = (origin.clone(), Vec::new());
        model.play(rolls, &mut tops);
        assert_eq!(result, (model.cells, tops));
    }
}

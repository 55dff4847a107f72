//! Large tables in which a few moves lead anywhere. They are solved by sweeps alone, if that works.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering};

use cuberoll::simulate::{Error, RandomPlay};

use super::assert_close;
use super::games::Table;

const STATES: usize = 6000;

#[test]
fn values_solve_their_equations_and_agree_with_the_outcome() {
    for (seed, width) in [(0, 4), (1, 2), (2, 7), (3, 4)] {
        let mut table = Table::random(seed, STATES, width, &[1, 2, 7]);
        table.scores = (0..STATES as i64).map(|state| state % 11 - 3).collect();
        (1..STATES)
            .step_by([997, 50][seed as usize % 2])
            .for_each(|state| table.goals[state] = true);
        if seed == 3 {
            table.next[8..12].fill(-1);
        }
        let (automaton, policy) = table.built();
        let play = RandomPlay::new(&automaton, 0).with_policy(&policy);
        let (values, exact) = (play.values().unwrap(), play.exact_unlimited().unwrap());
        assert_close(values.finished[0], exact.finished(), 2e-9, seed);
        assert_eq!(values.length[0].is_finite(), exact.mean_length().is_finite());
        assert!(seed != 3 || exact.unfinished() > 0.0);
        for state in (0..STATES).filter(|&state| !table.goals[state]) {
            let moves = state * width..(state + 1) * width;
            let total: u64 = table.weights[moves.clone()].iter().sum();
            let mut after = [0.0; 3];
            for i in moves {
                let next = usize::try_from(table.next[i]);
                let (to, gain) = next.map_or((state, 0), |to| (to, table.scores[to]));
                let each =
                    [values.finished[to], 1.0 + values.length[to], gain as f64 + values.score[to]];
                let chance = table.weights[i] as f64 / total as f64;
                after.iter_mut().zip(each).for_each(|(sum, value)| *sum += chance * value);
            }
            assert_close(values.finished[state], after[0], 1e-10, seed);
            if after[1].is_finite() {
                assert_close(values.length[state], after[1], 1e-10, seed);
                assert_close(values.score[state], after[2], 1e-9, seed);
            }
        }
    }
}

/// Its states form 30 layers, of which the last is the goal. One move in 1,001 leads to the next layer.
/// The fourth move leads anywhere, but is too rare to matter.
#[test]
fn a_table_that_only_looks_shallow_is_solved_too() {
    let mut table = Table::random(5, STATES, 4, &[1]);
    table.goals = (0..STATES).map(|state| state % 30 == 29).collect();
    table.weights = [1 << 50, 500 << 50, 500 << 50, 1].repeat(STATES);
    for (i, next) in table.next.iter_mut().enumerate().filter(|(i, _)| i % 4 < 3) {
        let layer = (i as i32 / 4 + i32::from(i % 4 == 0)) % 30;
        *next = (*next).max(0) / 30 * 30 + layer;
    }
    let (automaton, policy) = table.built();
    let play = RandomPlay::new(&automaton, 0).with_policy(&policy);
    assert_close(play.exact_unlimited().unwrap().mean_length(), 29.0 * 1001.0, 1e-9, ());
    for (state, &length) in play.values().unwrap().length.iter().enumerate() {
        assert_close(length, (29 - state % 30) as f64 * 1001.0, 1e-9, state);
    }
}

#[test]
fn values_can_be_cancelled_at_every_report() {
    let mut table = Table::random(0, 4 * STATES, 4, &[1]);
    table.goals[9] = true;
    let (automaton, reports) = (table.built().0, AtomicU32::new(0));
    let values = |most: u32| {
        reports.store(0, Ordering::Relaxed);
        let count = |_| match reports.fetch_add(1, Ordering::Relaxed) < most {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        RandomPlay::new(&automaton, 0).with_progress(&count).values()
    };
    values(u32::MAX).unwrap();
    let all = reports.load(Ordering::Relaxed);
    assert!(all > 8, "{all}");
    for most in 0..all {
        assert_eq!(values(most), Err(Error::Cancelled));
        assert_eq!(reports.load(Ordering::Relaxed), most + 1);
    }
}

//! Games that draw again where a move is blocked.

use std::ops::ControlFlow;

use cuberoll::automaton::Automaton;
use cuberoll::simulate::{Blocked, Error, Policy, RandomPlay, Walk, Weights};

use crate::model::Graph;
use crate::model::journey::Journey;

#[test]
fn rows_and_replays_are_the_models() {
    for seed in 0..40 {
        let size = [None, Some((1, 1)), Some((5, 4)), Some((60, 60))][seed as usize % 4];
        let journey = Journey { redraws: true, ..Journey::random(seed, size) };
        let (walk, weights) = (journey.walk(), journey.weights.map(|weight| weight as f64));
        let play = RandomPlay::new(&walk, 90).with_seed(seed).with_blocked(Blocked::Redraw);
        let play = play.with_weights(Weights::new(weights).unwrap());
        let mut seen = 0;
        let check = |records: &[cuberoll::simulate::Record<_>]| {
            for record in records {
                let history = journey.history(record.game, 90);
                let last = history[history.len() - 1];
                let want = (history.len() as u64, last.is_finished, last.score);
                assert_eq!((record.steps, record.finished, record.score), want, "seed {seed}");
                assert!(play.replay(record.game).eq(history.iter().map(|step| step.roll)));
                seen += 1;
            }
            ControlFlow::Continue(())
        };
        play.for_each_batch(0..80, check).unwrap();
        assert_eq!(seen, 80);
    }
}

#[test]
fn on_a_table_or_a_rule_it_is_the_policy_without_the_blocked_moves() {
    for seed in 0..40 {
        let (graph, weights) =
            (Graph::random(seed), [[1.0; 4], [0.0, 3.0, 0.5, 0.0]][seed as usize % 2]);
        let table = Automaton::new(&graph).unwrap();
        let row = |&state: &usize| {
            let free =
                [0, 1, 2, 3].map(|roll| graph.next[state][roll].map_or(0.0, |_| weights[roll]));
            if free == [0.0; 4] { weights } else { free }
        };
        let rows: Vec<f64> = table.states().iter().flat_map(row).collect();
        let policy = Policy::by_state(&table, &rows).unwrap();
        let want = RandomPlay::new(&table, 70).with_policy(&policy).summarize(0..200).unwrap();

        let weights = Weights::new(weights).unwrap();
        let play = RandomPlay::new(&table, 70).with_weights(weights).with_blocked(Blocked::Redraw);
        assert_eq!(play.summarize(0..200).unwrap(), want, "seed {seed}");
        let play = RandomPlay::new(&graph, 70).with_weights(weights).with_blocked(Blocked::Redraw);
        assert_eq!(play.summarize_without_table(0..200), want.grouped_by(drop), "seed {seed}");
    }
}

#[test]
fn it_cannot_be_kept_from_reversing() {
    let walk = Walk::on_floor();
    let play = RandomPlay::new(&walk, 9).with_blocked(Blocked::Redraw).without_reversal();
    assert!(matches!(play.summarize(0..9), Err(Error::Unsupported(_))));
    assert!(matches!(play.exact(), Err(Error::Unsupported(_))));
}

//! Which lengths and scores the rules of a game allow. Games that were all alike cannot tell that.

use std::collections::HashMap;

use hashbrown::DefaultHashBuilder;

use crate::automaton::Move;
use crate::simulate::stepper::Stepper;

/// So many moves are tried before a length or a score is taken to vary.
const MAX_MOVES: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Possible {
    pub(crate) steps: u64,
    /// Whether something is meant to finish games.
    pub(crate) has_goal: bool,
    /// No move's score is further from 0.
    pub(crate) largest_score: u64,
    pub(crate) has_one_length: bool,
    pub(crate) has_one_score: bool,
}

/// Whether all values so far are equal.
#[derive(Clone, Copy)]
enum Seen {
    Nothing,
    Only(i128),
    Several,
}

impl Seen {
    const fn add(&mut self, value: i128) {
        *self = match *self {
            Self::Only(known) if known != value => Self::Several,
            Self::Nothing => Self::Only(value),
            seen => seen,
        };
    }

    const fn is_one(self) -> bool {
        !matches!(self, Self::Several)
    }
}

impl Possible {
    /// Of games that never finish, and whose moves score up to so much.
    pub(crate) const fn endless(steps: u64, largest_score: u64) -> Self {
        let has_one_score = steps == 0 || largest_score == 0;
        Self { steps, has_goal: false, largest_score, has_one_length: true, has_one_score }
    }

    /// Follows all games a step at a time, until two differ. `weights` gives those of the moves, from
    /// where a game stands and its last move.
    pub(crate) fn of<S: Stepper>(
        on: &S,
        steps: u64,
        weights: impl Fn(S::At, Option<Move>) -> Vec<f64>,
    ) -> Self {
        let (has_goal, known) = (on.may_end(), Self::endless(steps, on.largest_score()));
        let (mut lengths, mut scores, mut moves) = (Seen::Nothing, Seen::Nothing, 0);
        let mut games = vec![((on.start(), None), 0_i128)];
        for step in 1..=steps {
            let is_open = has_goal && lengths.is_one() || !known.has_one_score && scores.is_one();
            if games.is_empty() || !is_open || moves > MAX_MOVES {
                break;
            }
            let mut next = HashMap::<_, _, DefaultHashBuilder>::default();
            for ((at, last), score) in games {
                let drawn =
                    weights(at, last).into_iter().zip(0..).filter(|&(weight, _)| weight > 0.0);
                for chosen in drawn.map(|(_, column)| Move(column)) {
                    let (to, gain) = on.step(at, chosen);
                    let score = score + i128::from(gain);
                    if S::has_ended(to) || step == steps {
                        lengths.add(step.into());
                        scores.add(score);
                    } else if *next.entry((to, Some(chosen))).or_insert(score) != score {
                        scores = Seen::Several;
                    }
                    moves += 1;
                }
            }
            games = next.into_iter().collect();
        }
        let is_whole = games.is_empty() || steps == 0;
        Self {
            has_goal,
            has_one_length: !has_goal || is_whole && lengths.is_one(),
            has_one_score: known.has_one_score || is_whole && scores.is_one(),
            ..known
        }
    }
}

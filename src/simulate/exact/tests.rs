//! What becomes of a question near the limit on the work, which only private items can lower.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Chances, Question};
use crate::board::route::{Cell, Numbers};
use crate::board::{Grid, Position};
use crate::simulate::draw::moves::Draw;
use crate::simulate::{Error, Walk};

#[test]
fn games_that_come_to_rest_too_slowly_are_refused_before_the_work_is_spent() {
    let corridor = Grid::from_rows([[Cell::Free; 90]; 7]).unwrap();
    let walk = Walk::in_maze(&corridor, Position::new(0, 0), Numbers::Ignored).unwrap();
    let chances = Chances::of_rolls(&Draw { never_reverses: true, ..Draw::default() });
    // Progress is reported once in 2^20 units of work.
    let reports = AtomicU64::new(0);
    let count = |_| {
        reports.fetch_add(1, Ordering::Relaxed);
        ControlFlow::Continue(())
    };
    let question = Question { max_work: 1 << 27, ..Question::new(&walk, chances, Some(&count)) };
    assert_eq!(question.outcome_of_walk(Some(1 << 30)).err(), Some(Error::TooMuchWork));
    let work = reports.into_inner() << 20;
    assert!(work < (1 << 27) / 4, "{work}");
}

//! Random play that calls a rule at every move.

use std::convert::identity;
use std::ops::Range;

use super::RandomPlay;
use crate::automaton::Rule;
use crate::group::Roll;
use crate::simd::games::WORD_MOVES;
use crate::simulate::draw::moves::{Stream, ThresholdTable, Thresholds};
use crate::simulate::draw::policy::number;
use crate::simulate::draw::seed::Key;
use crate::simulate::engines::sampler::{Players, Sampler};
use crate::simulate::engines::workers::{Player, Workers, count};
use crate::simulate::progress::Reporter;
use crate::simulate::tally::ends::Occurring;
use crate::simulate::{Error, Record, Summary};

impl<R: Rule + Sync> RandomPlay<'_, R> {
    /// Plays the games with these numbers by calling the rule at every move, and adds them up.
    ///
    /// They are the games of the rule's [`Automaton`](crate::automaton::Automaton), but their ends are not
    /// told apart. This is the quicker way if they make fewer moves in all than some thirty times the
    /// rule's states, and the only way if those are endless.
    ///
    /// # Errors
    ///
    /// If visits, a series or a GPU are asked for, a score overflows, memory runs out, or the run is
    /// cancelled.
    pub fn summarize_without_table(&self, games: Range<u64>) -> Result<Summary<()>, Error> {
        self.check_plain()?;
        let (plan, new_player) = (self.plan(count(&games))?, |_: &Workers<'_>| Ok(*self));
        Players::<_, _, Occurring<()>>::new(plan, new_player, identity).summarize(games)
    }

    /// The steps of a game that redraws, whether it finished, and its score.
    fn play_redrawn(
        &self,
        game: u64,
        thresholds: &[Thresholds; 16],
        reporter: &mut Reporter<'_>,
    ) -> Result<(u64, bool, i128), Error> {
        let (rule, mut state, mut score) = (self.on, self.on.start(), 0);
        for (steps, half) in (1..=self.steps).zip(Key::new(self.draw.seed).halves(game)) {
            reporter.add(1)?;
            let mut next = Roll::ALL.map(|roll| rule.step(&state, roll));
            let blocked: usize = (0..4).map(|roll| usize::from(next[roll].is_none()) << roll).sum();
            let number = number(half, 0).cast_unsigned();
            let roll = thresholds[blocked].iter().filter(|&&threshold| number >= threshold).count();
            if let Some(next) = next[roll].take() {
                score += i128::from(rule.score(&next));
                if rule.is_goal(&next) {
                    return Ok((steps, true, score));
                }
                state = next;
            }
        }
        Ok((self.steps, false, score))
    }

    /// The same of a game that stays where a move is blocked.
    #[inline]
    fn play_staying(
        &self,
        game: u64,
        thresholds: Option<&ThresholdTable>,
        reporter: &mut Reporter<'_>,
    ) -> Result<(u64, bool, i128), Error> {
        let (rule, mut moves) = (self.on, Stream::new(Key::new(self.draw.seed), game, thresholds));
        let (mut state, mut steps, mut score, mut finished) = (rule.start(), 0, 0_i128, false);
        while steps < self.steps && !finished {
            let (mut word, before) = (moves.next_word(thresholds), steps);
            let end = self.steps.min(steps + WORD_MOVES as u64);
            while steps < end && !finished {
                if let Some(next) = rule.step(&state, Roll::from_low_bits(word as u8)) {
                    score += i128::from(rule.score(&next));
                    (finished, state) = (rule.is_goal(&next), next);
                }
                (word, steps) = (word >> 2, steps + 1);
            }
            reporter.add(steps - before)?;
        }
        Ok((steps, finished, score))
    }
}

impl<R: Rule + Sync> Player for RandomPlay<'_, R> {
    type End = ();

    fn play(
        &mut self,
        games: Range<u64>,
        reporter: &mut Reporter<'_>,
        mut emit: impl FnMut(Record<()>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let staying = self.draw.thresholds();
        let redrawn = self.draw.redraws().then(|| self.draw.redrawn_thresholds());
        for game in games {
            let (steps, finished, score) = match &redrawn {
                Some(thresholds) => self.play_redrawn(game, thresholds, reporter),
                None => self.play_staying(game, staying.as_ref(), reporter),
            }?;
            reporter.skip(self.steps - steps);
            let score = score.try_into().map_err(|_| Error::ScoreOverflow)?;
            emit(Record { game, steps, finished, score, end: () })?;
        }
        Ok(())
    }
}

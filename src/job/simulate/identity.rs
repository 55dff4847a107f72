//! What tells one run's shards from another's. It is stored, so no digest may change.
//!
//! All goes in as little-endian 64-bit numbers, and whatever varies in length says its length first.

use super::Options;
use super::digest::{Digest, digest};
use super::outcome::{RulesDigest, Run};
use super::played_on::{Layout, PlayedOn};
use crate::automaton::Automaton;
use crate::board::route::{Cell, Numbers};
use crate::job::{Error, Until};
use crate::simulate::Policy;
use crate::simulate::draw::moves::Draw;

/// The run of so many `games`.
pub(super) fn run(games: u64, options: &Options, on: &PlayedOn) -> Result<Run, Error> {
    // Every field is named, so that a new option cannot miss the digest unseen.
    let Options {
        steps,
        seed,
        die,
        never,
        weights,
        no_reverse,
        until,
        score,
        // Staying is the same as no option.
        blocked: _,
        // These need a maze, and count as far as they are in its layout and its rules.
        from: _,
        to: _,
        cells: _,
        // These change no game. Shards must agree on them as part of what is `Asked`.
        visits: _,
        every: _,
    } = options;
    let has_options = die.is_some()
        || !never.is_empty()
        || !until.is_empty()
        || score.is_some()
        || weights.is_some()
        || *no_reverse
        || options.redraws()
        || matches!(on, PlayedOn::Walk(_, Some(_)) | PlayedOn::Table(..));
    let mut rules = of_moves(options);
    let mut board = None;
    match on {
        PlayedOn::Board(origin) => board = Some(digest(origin)),
        PlayedOn::Walk(_, layout) => add_walk(&mut rules, options, layout.as_ref())?,
        PlayedOn::Table(automaton, policy) => add_table(&mut rules, automaton, policy.as_ref()),
    }
    if options.redraws() {
        // Weights that are rounded alike may differ once the largest of them is blocked.
        let draw = Draw { weights: weights.unwrap_or_default(), ..Draw::default() };
        add(&mut rules, draw.redrawn_thresholds().into_iter().flatten().map(u64::from));
    }
    let rules = if has_options { classified(rules.0, board.is_some())? } else { RulesDigest::None };
    let (steps, redraws) = (steps.unwrap_or(0), options.redraws());
    Ok(Run { games, steps, seed: *seed, board, rules, redraws })
}

/// Tells the digest of options that change nothing from any other.
pub(super) fn classified(digest: u64, has_board: bool) -> Result<RulesDigest, Error> {
    let plain = Options::default();
    let mut default = of_moves(&plain);
    if !has_board {
        add_walk(&mut default, &plain, None)?;
    }
    Ok(if digest == default.0 { RulesDigest::Default(digest) } else { RulesDigest::Other(digest) })
}

fn add(digest: &mut Digest, numbers: impl IntoIterator<Item = u64>) {
    numbers.into_iter().for_each(|number| digest.add_number(number));
}

fn of_moves(options: &Options) -> Digest {
    let mut digest = Digest::new();
    add(&mut digest, options.weights.unwrap_or_default().rounded);
    add(&mut digest, [options.no_reverse.into(), options.score.map_or(0, |face| face as u64 + 1)]);
    digest
}

fn add_walk(digest: &mut Digest, options: &Options, layout: Option<&Layout>) -> Result<(), Error> {
    for label in options.die().faces() {
        digest.add_number(label.len() as u64);
        digest.add(label.as_bytes());
    }
    let rules = options.rules()?;
    add(digest, [rules.never.bits(), rules.goal.bits()].map(u64::from));
    add(
        digest,
        [!options.until.is_empty(), options.until.contains(&Until::AllTops)].map(u64::from),
    );
    let Some(Layout { maze, start, goals, home }) = layout else { return Ok(()) };
    let meaning = match rules.numbers {
        Numbers::Ignored => 0,
        Numbers::MatchBefore(_) => 1,
        Numbers::MatchAfter(_) => 2,
        Numbers::Weights => 3,
    };
    let places = goals.len() + usize::from(home.is_some());
    add(digest, [meaning, maze.height(), maze.width(), places].map(|size| size as u64));
    for place in goals.iter().chain(home).chain([start]) {
        add(digest, [place.row as u64, place.column as u64]);
    }
    let code = |cell: &Cell| match *cell {
        Cell::Free => 0,
        Cell::Wall => 1,
        Cell::Number(number) => u64::from(number) + 2,
    };
    add(digest, maze.cells().iter().map(code));
    // Two goals are not a goal and a home.
    add(digest, (goals.len() > 1).then_some(goals.len() as u64));
    Ok(())
}

fn add_table(digest: &mut Digest, automaton: &Automaton<()>, policy: Option<&Policy>) {
    // No label is that long, so this is no walk.
    add(digest, [u64::MAX, automaton.states().len() as u64]);
    let mut entries = automaton.entries().map(|entry| i64::from(entry) as u64);
    for (&score, &is_goal) in automaton.scores().iter().zip(automaton.goals()) {
        add(digest, entries.by_ref().take(automaton.moves()).chain([score as u64, is_goal.into()]));
    }
    // A table of the four rolls that starts in state 0 and has no policy adds nothing more.
    let shape = [automaton.moves(), automaton.start().index()];
    if shape != [4, 0] {
        add(digest, shape.map(|size| size as u64));
    }
    let is_uniform = |policy: &&Policy| **policy == Policy::uniform(automaton.moves());
    policy
        .filter(|policy| !is_uniform(policy))
        .into_iter()
        .for_each(|policy| add(digest, policy.rounded().flatten()));
}

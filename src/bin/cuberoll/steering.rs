//! The loop of `--precision` and `--resume`: play a round, show the estimate, and save if it is time.

use std::time::{Duration, Instant};

use cuberoll::job::describe_outlook;
use cuberoll::job::simulate::{Control, Experiment, Sample};
use cuberoll::simulate::Precision;

use crate::checkpoint::Checkpoint;
use crate::progress::{Bar, Measure};
use crate::report::Failure;

/// The time of play from one save to the next.
const INTERVAL: Duration = Duration::from_secs(5);
/// Where saving is slow, play goes on for so many times as long as it takes.
const PLAY_PER_SAVE: u32 = 50;
/// A save that is due so soon is not worth another round.
const SOON: Duration = Duration::from_millis(500);

/// The games that were played, and a failure that is to be reported after them.
pub fn play(
    experiment: &Experiment,
    games: u64,
    precision: Option<Precision>,
    mut checkpoint: Option<Checkpoint<'_>>,
    control: Control<'_>,
) -> Result<(Sample, Option<Failure>), Failure> {
    let moves = |games: u64| games.saturating_mul(experiment.steps());
    let bar = Bar::new(Measure::Moves(moves(games)));
    let progress = |done| bar.add(done);
    let mut run =
        experiment.steered(games, precision, Control { progress: Some(&progress), ..control })?;
    if let Some(checkpoint) = &mut checkpoint
        && let Some(first) = checkpoint.read()?
    {
        run.resume(&first).map_err(|error| checkpoint.locate(error))?;
    }
    let resumed = run.games();
    let (mut due, mut unsaved) = (Instant::now() + INTERVAL, None);
    loop {
        bar.expect(
            moves(run.likely_games() - resumed),
            run.outlook().as_ref().map(describe_outlook),
        );
        let goes_on = run.advance(Some(due.saturating_duration_since(Instant::now())))?;
        if goes_on && Instant::now() + SOON < due {
            continue;
        }
        let begun = Instant::now();
        if let Some(checkpoint) = &mut checkpoint {
            let had_failed = unsaved.is_some();
            unsaved = checkpoint.save(run.sample()?).err();
            if let Some(failure) = unsaved.as_ref().filter(|_| goes_on && !had_failed) {
                bar.suspend(|| failure.show_as_note());
            }
        }
        if !goes_on {
            break;
        }
        due = Instant::now() + INTERVAL.max(PLAY_PER_SAVE * begun.elapsed());
    }
    let (sample, shortfall) = run.finish()?;
    let shortfall = shortfall.map(Failure::from);
    if let Some((unsaved, _)) = unsaved.as_ref().zip(shortfall.as_ref()) {
        bar.suspend(|| unsaved.show_as_note());
    }
    Ok((sample, shortfall.or(unsaved)))
}

use std::io::Write;
use std::sync::Once;
use std::time::{Duration, Instant};

use cuberoll::batch::{Shard, Simulation};
use cuberoll::job::shard;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::exchange;
use crate::report::Failure;
use crate::{args, draw};

/// A shorter run shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);
const PROGRESS: &str = "{wide_bar} {percent:>3}%  {per_sec:0} games  {eta} left";

pub fn run(args: &args::Simulate, out: &mut impl Write) -> Result<(), Failure> {
    let played =
        |path: &std::path::Path| exchange::ask(Some(path), |question| question.answer(|_| Ok(())));
    let game = args.board.as_deref().map(played).transpose()?;
    let simulation = Simulation::new(args.games, args.steps).with_seed(args.seed);
    let simulation = game.as_ref().map_or(simulation, |game| simulation.with_board(game));
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    args.threads.start(args.games)?;

    // indicatif draws only on a terminal.
    let (games, started) = (shard.games(args.games), Instant::now());
    let style = ProgressStyle::with_template(PROGRESS).expect("a valid template");
    let bar = ProgressBar::hidden().with_style(style);
    bar.set_length(games.end - games.start);
    let reveal = Once::new();
    let tally = simulation.play_with_progress(shard, |done| {
        if started.elapsed() > PATIENCE {
            reveal.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc(done);
    });
    bar.finish_and_clear();

    Ok(match args.json {
        true => shard::write(out, &tally, args.shard.is_some()),
        false => draw::histogram(out, &tally, shard::exact_tops(tally.run())),
    }?)
}

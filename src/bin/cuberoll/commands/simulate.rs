use std::io::{self, IsTerminal, Write};
use std::path::Path;

use cuberoll::job::simulate::{Control, Experiment, Way};
use cuberoll::job::{Buffer, Error, Fault, Key};
use cuberoll::picture::{PathPicture, write_outcome, write_visits};
use cuberoll::simulate::{Shard, useful_threads};

use super::{exchange, route};
use crate::checkpoint::Checkpoint;
use crate::progress::{Measure, with_bar};
use crate::report::{Failure, Status};
use crate::{args, draw, steering};

pub fn run(args: &args::Simulate, out: &mut impl Write) -> Result<(), Failure> {
    args.of_route.refuse()?;
    if args.games.is_none() && args.replay.is_none() && !args.exact {
        return Err(Failure::new(Status::Usage, "give --games N, --exact or --replay G"));
    }
    check(args)?;
    let svg = args.svg.as_deref();
    draw::check_target(svg)?;
    let checkpoint = args.resume.as_deref().map(|path| Checkpoint::at(path, svg)).transpose()?;
    let experiment = prepare(args)?;
    match (args.games, args.replay) {
        (Some(games), _) => sample(args, &experiment, games, checkpoint, out),
        (_, Some(game)) => replay(&experiment, game, svg, out),
        _ => {
            let measure = args.options.steps.map_or(Measure::Time, Measure::Moves);
            let exact =
                watched(measure, Control::default(), |control| experiment.compute(control))?;
            draw::outcome(&exact, args.json, svg, out)
        }
    }
}

/// Whether the options suit each other, which is known before any file is read.
fn check(args: &args::Simulate) -> Result<(), Error> {
    let (is_replay, has_board) = (args.replay.is_some(), args.board.is_some());
    let given =
        |options: &[(Key, bool)]| options.iter().find(|option| option.1).map(|option| option.0);
    if let Some(key) =
        given(&[(Key::EXACT, args.exact), (Key::REPLAY, is_replay), (Key::BOARD, has_board)])
    {
        args.device.refuse_gpu(key)?;
    }
    if let Some(key) = given(&[(Key::EACH, args.each), (Key::REPLAY, is_replay)]) {
        args.options.refuse_the_way(key)?;
    }
    if args.precision.is_some() {
        args.options.check_precision()?;
    }
    if is_replay && args.svg.is_some() && args.maze.is_none() {
        return Err(Fault::Needs(Key::SVG, Key::MAZE).into());
    }
    args.options.check(given(&[(Key::BOARD, has_board), (Key::MAZE, args.maze.is_some())]))
}

fn prepare(args: &args::Simulate) -> Result<Experiment, Failure> {
    let options = args.options.clone();
    if let Some(path) = args.board.as_deref() {
        let game = exchange::ask(Some(path), |played| played.answer(|_| Ok(())))?;
        return Ok(Experiment::on_board(options, game)?);
    }
    let Some(path) = args.maze.as_deref() else { return Ok(Experiment::on_floor(options)?) };
    let (maze, name) = route::read_maze(Some(path), args.svg.as_deref())?;
    Experiment::in_maze(options, maze).map_err(|error| name.locate(error))
}

fn watched<T>(measure: Measure, control: Control<'_>, work: impl FnOnce(Control<'_>) -> T) -> T {
    with_bar(measure, |progress| work(Control { progress: Some(progress), ..control }))
}

fn sample(
    args: &args::Simulate,
    experiment: &Experiment,
    games: u64,
    checkpoint: Option<Checkpoint<'_>>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (share, svg) = (args.shard.unwrap_or(Shard::WHOLE).games(games), args.svg.as_deref());
    let played = share.end - share.start;
    args.threads.start(useful_threads(played, experiment.steps()))?;
    let control = Control { device: args.device.open()?, ..Control::default() };
    if args.precision.is_some() || checkpoint.is_some() {
        let (sample, failure) =
            steering::play(experiment, games, args.precision, checkpoint, control)?;
        return match (draw::outcome(&sample, args.json, svg, out), failure) {
            (Err(unprinted), _) if !unprinted.is_closed_pipe() => Err(unprinted),
            (printed, failure) => failure.map_or(printed, Err),
        };
    }
    let moves = Measure::Moves(played.saturating_mul(experiment.steps()));
    let summarize =
        || watched(moves, control, |control| experiment.sample(games, args.shard, control));
    if !args.each {
        return draw::outcome(&summarize()?, args.json, svg, out);
    }
    // The rows are not kept, so a picture plays the games once more.
    let sample = svg.is_some().then(summarize).transpose()?;
    let picture =
        |svg: &mut Buffer| sample.iter().try_for_each(|sample| write_outcome(sample, svg));
    draw::with_picture(svg, picture, out, |out| {
        Ok(match io::stdout().is_terminal() {
            // There the rows are the progress.
            true => experiment.write_csv(share, control, out),
            false => watched(moves, control, |control| experiment.write_csv(share, control, out)),
        }?)
    })
}

fn replay(
    experiment: &Experiment,
    game: u64,
    svg: Option<&Path>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let way = svg.map(|_| experiment.way(game)).transpose()?;
    let picture = |svg: &mut Buffer| match way.zip(experiment.maze()) {
        Some((Way::Short(path), maze)) => {
            PathPicture::in_maze(maze, &path, experiment.die(), experiment.shown_face()).write(svg)
        }
        Some((Way::Long(headline, map), _)) => write_visits(headline, &map, svg),
        None => Ok(()),
    };
    draw::with_picture(svg, picture, out, |out| {
        experiment.write_replay(game, out)?;
        Ok(writeln!(out)?)
    })
}

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use cuberoll::job::simulate::{Control, Experiment, Report};
use cuberoll::job::{Buffer, Error, Fault, Key, write_json};
use cuberoll::picture::{PathPicture, ReportPicture};
use cuberoll::simulate::{Shard, useful_threads};
use serde::Serialize;

use super::{exchange, route};
use crate::progress::{Measure, with_bar};
use crate::report::Failure;
use crate::{args, draw};

pub fn run(args: &args::Simulate, out: &mut impl Write) -> Result<(), Failure> {
    let svg = args.svg.as_deref();
    draw::check_target(svg)?;
    let experiment = prepare(args)?;
    match (args.games, args.replay) {
        (Some(games), _) => sample(args, &experiment, games, out),
        (_, Some(game)) => replay(&experiment, game, svg, out),
        _ => {
            let exact =
                watched(args.options.steps.map_or(Measure::Time, Measure::Moves), |control| {
                    experiment.compute(control)
                })?;
            show(|| exact.report(), svg, args.json.then(|| exact.json()), out)
        }
    }
}

fn prepare(args: &args::Simulate) -> Result<Experiment, Failure> {
    let options = args.options.clone();
    if args.replay.is_some() && args.svg.is_some() && args.maze.is_none() {
        return Err(Error::from(Fault::Needs(Key::SVG, Key::MAZE)).into());
    }
    if let Some(path) = args.board.as_deref() {
        options.check(Some(Key::BOARD))?;
        let game = exchange::ask(Some(path), |played| played.answer(|_| Ok(())))?;
        return Ok(Experiment::on_board(options, game)?);
    }
    let Some(path) = args.maze.as_deref() else { return Ok(Experiment::on_floor(options)?) };
    options.check(Some(Key::MAZE))?;
    let (maze, name) = route::read_maze(Some(path), args.svg.as_deref())?;
    Experiment::in_maze(options, maze).map_err(|error| name.locate(error))
}

fn watched<T>(measure: Measure, work: impl FnOnce(Control<'_>) -> T) -> T {
    with_bar(measure, |progress| work(Control { progress: Some(progress), ..Control::default() }))
}

fn sample(
    args: &args::Simulate,
    experiment: &Experiment,
    games: u64,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let share = args.shard.unwrap_or(Shard::WHOLE).games(games);
    let played = share.end - share.start;
    let steps = args.options.steps.unwrap_or(0);
    args.threads.start(useful_threads(played, steps))?;
    let moves = Measure::Moves(played.saturating_mul(steps));
    let summarize = || watched(moves, |control| experiment.sample(games, args.shard, control));
    if !args.each {
        let sample = summarize()?;
        return show(
            || sample.report(),
            args.svg.as_deref(),
            args.json.then(|| sample.json()),
            out,
        );
    }
    // The rows are not kept, so a picture plays the games once more.
    let sample = args.svg.is_some().then(summarize).transpose()?;
    let picture =
        |svg: &mut Buffer| sample.iter().try_for_each(|sample| draw_report(&sample.report(), svg));
    draw::with_picture(args.svg.as_deref(), picture, out, |out| {
        Ok(match io::stdout().is_terminal() {
            // There the rows are the progress.
            true => experiment.write_csv(share, Control::default(), out),
            false => watched(moves, |control| experiment.write_csv(share, control, out)),
        }?)
    })
}

fn replay(
    experiment: &Experiment,
    game: u64,
    svg: Option<&Path>,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let path = svg.map(|_| experiment.path(game)).transpose()?;
    let picture = |svg: &mut Buffer| {
        let mut drawn = experiment.maze().zip(path).into_iter();
        drawn.try_for_each(|(maze, path)| {
            PathPicture::in_maze(maze, &path, experiment.die(), experiment.shown_face()).write(svg)
        })
    };
    draw::with_picture(svg, picture, out, |out| {
        experiment.write_replay(game, out)?;
        Ok(writeln!(out)?)
    })
}

/// Prints a result as `json` if that is given, and else as text, and draws it if that is wanted.
pub fn show<'a, W: Write>(
    report: impl Fn() -> Report<'a>,
    svg: Option<&Path>,
    json: Option<impl Serialize>,
    out: &mut W,
) -> Result<(), Failure> {
    draw::with_picture(
        svg,
        |svg| draw_report(&report(), svg),
        out,
        |out| {
            Ok(match json {
                Some(json) => write_json(out, &json),
                None => draw::report(out, &report()),
            }?)
        },
    )
}

fn draw_report(report: &Report<'_>, svg: &mut Buffer) -> io::Result<()> {
    ReportPicture::new(report).map_err(io::Error::other)?.write(svg)
}

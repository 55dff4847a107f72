//! A fault in words that suit the front that asked.

use super::figures::describe_outlook;
use super::forms::FormError;
use super::{Fault, Front, Key, Named};
use crate::board::paint::PaintError;
use crate::board::tour::TourError;
use crate::simulate::{MAX_SERIES_ROWS, Outlook};
use crate::{MatrixError, simulate, text};

const FRAMES: &str =
    "such as y-up for Godot and Roblox, ned for MAVLink, FLU for a ROS body, or z-up";

/// `text` with U+FFFD for whatever a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(text::is_unprintable, "\u{FFFD}")
}

impl Fault {
    pub(super) fn describe(&self, front: Front) -> String {
        let mark = |key: Key| if key == Key::FROM { "start `S`" } else { "goal `G` or `E`" };
        let several = if front == Front::Program { text::SEVERAL_CASES } else { "" };
        match self {
            Self::Text(error) => error.kind().to_string(),
            Self::Option(message) => message.clone(),
            Self::Value(error) => error.to_string(),
            Self::Form(None, error) => error.to_string(),
            Self::Form(Some(values), error) => {
                let hint = match error {
                    FormError::Matrix(MatrixError::NotAligned) => {
                        format!(", to within 1e-4; {} takes the nearest", front.spell(Key::SNAP))
                    }
                    _ => String::new(),
                };
                format!("{values}: {error}{hint}")
            }
            Self::NoFrame => format!(
                "the axes of these coordinates are not known, since the orientation comes from a form with axes of its own{}; pass {}, {FRAMES}",
                if front == Front::Python { " or from values in different frames" } else { "" },
                front.spell(Key::FRAME)
            ),
            Self::UnframedNumbers(form) => format!(
                "{} has axes of its own, and those of the numbers are not known; pass {}{}, {FRAMES}",
                form.name(),
                front.spell(Key::FRAME),
                if front == Front::Python { " where the numbers are read" } else { "" },
            ),
            Self::Grid(error) => error.to_string(),
            Self::Paint(error @ PaintError::OutOfBudget(..)) => {
                format!("{error}; {} raises it", front.spell(Key::BUDGET))
            }
            Self::Paint(error @ (PaintError::SecondStart(_) | PaintError::SecondEnd(_))) => {
                format!("{error}{several}")
            }
            Self::Paint(error) => error.to_string(),
            Self::Route(error) => error.to_string(),
            Self::Tour(error @ TourError::OutOfBudget(_)) => {
                format!("{error}; {} raises it", front.spell(Key::BUDGET))
            }
            Self::Tour(error) => error.to_string(),
            Self::Contradiction => "all of these must hold at once, and no orientation of the die shows them together; give one of them".into(),
            Self::UntilNever => format!("{} forbids every orientation that meets these, so no game can finish; leave one of the two out", front.spell(Key::NEVER)),
            Self::Star => "found `*`, which is a wall here but a wild card in some puzzles; write `#` for a wall, or `.` for a cell that takes any top".into(),
            Self::NothingToMatch => format!("the board has numbers to match, but no label of the die is a number; give {} with numbers", front.spell(Key::DIE)),
            Self::WeightsInTour => {
                "a tour has no costs, so it takes match-before or match-after".into()
            }
            Self::Table(error) => error.to_string(),
            Self::Simulation(error) => describe_refusal(*error, front),
            Self::Endless => format!(
                "a game with a score needs an end: give {} or {}",
                front.spell(Key::STEPS),
                front.spell(Key::UNTIL)
            ),
            Self::Conflict(one, other) => {
                format!("{} cannot be used with {}", front.spell(*one), front.spell(*other))
            }
            Self::Needs(one, other) => {
                format!("{} needs {}", front.spell(*one), front.spell(*other))
            }
            Self::NoPlaces => format!(
                "{} `goal` or `home` needs {}",
                front.spell(Key::UNTIL),
                front.spell(Key::MAZE)
            ),
            Self::ValueConflict(one, value, other) => {
                format!("{} {value} cannot be used with {}", front.spell(*one), front.spell(*other))
            }
            Self::TooManyRows(rows) => format!(
                "the series would have {rows} rows, and the limit is {MAX_SERIES_ROWS}; raise {}",
                front.spell(Key::EVERY)
            ),
            Self::NothingToJudge => format!(
                "{} needs {} or {}",
                front.spell(Key::PRECISION),
                front.spell(Key::UNTIL),
                front.spell(Key::SCORE)
            ),
            Self::Imprecise(games, precision, outlook) => format!(
                "{games} games are too few for a precision of {}{}",
                precision.share(),
                outlook.map_or(String::new(), |outlook| describe_need(&outlook, front))
            ),
            Self::NoGpuEngine => {
                "this build has no GPU engine; build one with `cargo install --path . --features gpu`".into()
            }
            #[cfg(feature = "gpu")]
            Self::Device(error) => describe_device(error, front),
            #[cfg(feature = "gpu")]
            Self::DeviceFailed(words) => format!("{}: {words}", simulate::Error::DeviceFailed),
            Self::Shard(fault) => fault.to_string(),
            Self::Job(fault) => fault.to_string(),
            Self::NoSuchLabel(condition) => format!("{condition}: the die has no such label"),
            Self::NotANumber(label, range) => format!(
                "found the label `{label}`, expected a whole number from {} to {}",
                range.start(),
                range.end()
            ),
            Self::UnexplainedNumbers(meanings) => format!(
                "the board has numbers, so say what they mean: {} {meanings}",
                front.spell(Key::CELLS)
            ),
            Self::NoMark(key) => {
                format!("the board has no {}: mark one, or give {}", mark(*key), front.spell(*key))
            }
            Self::SecondMark(key) => {
                format!("found a second {}, expected one{several}", mark(*key))
            }
            Self::OutOfMemory => "this is too large for the memory available".into(),
            Self::Output(error) => format!("cannot write the output: {error}"),
        }
    }
}

/// Says what else to try, where there is no exact answer.
fn describe_refusal(error: simulate::Error, front: Front) -> String {
    let sample = match front {
        Front::Python => "sample with `simulate`".into(),
        Front::Program | Front::Batch => format!("sample with {}", front.spell(Key::GAMES)),
    };
    match error {
        simulate::Error::TooMuchWork => format!(
            "an exact answer for so many steps is past the limit on its work; take fewer, leave out {} if {} ends the games, or {sample}",
            front.spell(Key::STEPS),
            front.spell(Key::UNTIL)
        ),
        simulate::Error::TooManyStates | simulate::Error::Inaccurate => {
            format!("{error}; {sample}")
        }
        _ => error.to_string(),
    }
}

/// The figure that is not precise, and the games that it would take.
fn describe_need(outlook: &Outlook, front: Front) -> String {
    let (needed, games) = (outlook.games_needed, front.spell(Key::GAMES));
    // Two digits, rounded up.
    let unit = 10_f64.powi(needed.log10() as i32 - 1);
    let enough = (needed / unit).ceil() * unit;
    let advice = match outlook.estimate.value {
        _ if !needed.is_finite() => "a mean of 0 is never precise".into(),
        0.0 => format!("it would take at least {enough:.1e} games, so raise {games}"),
        _ => format!("it would take about {enough:.1e} games, so raise {games}"),
    };
    format!(": {}; {advice}", describe_outlook(outlook))
}

#[cfg(feature = "gpu")]
fn describe_device(error: &simulate::DeviceError, front: Front) -> String {
    let list = if front == Front::Python { "`cuberoll.devices()`" } else { "`cuberoll devices`" };
    match error {
        simulate::DeviceError::NoGpu => {
            format!("{error}; {list} lists what there is, and gpu:N takes a software driver too")
        }
        simulate::DeviceError::NoSuchDevice(_) => format!("{error}; {list} lists them"),
        _ => error.to_string(),
    }
}

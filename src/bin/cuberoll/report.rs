//! Errors and notes on standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstream::AutoStream;
use anstream::stream::RawStream;
use cuberoll::job::{self, Fault, Front, printable};
use cuberoll::text::{self, Note, Spot};

/// The exit status.
#[derive(Clone, Copy)]
pub enum Status {
    Done = 0,
    BadInput = 1,
    Usage = 2,
    NoRoute = 3,
}

/// Why a command stops. An empty message has been given already, or needs none.
pub struct Failure {
    status: Status,
    message: String,
    is_of_input: bool,
    file: Option<String>,
    spot: Option<Box<Spot>>,
}

impl Failure {
    pub fn new(status: Status, message: impl Display) -> Self {
        Self { status, message: message.to_string(), is_of_input: false, file: None, spot: None }
    }

    pub fn input(message: impl Display) -> Self {
        Self { is_of_input: true, ..Self::new(Status::BadInput, message) }
    }

    /// Names the file, unless the fault is not the input's.
    pub fn in_file(self, name: impl Display) -> Self {
        if self.is_of_input { Self { file: Some(name.to_string()), ..self } } else { self }
    }

    pub fn with_status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    pub const fn is_closed_pipe(&self) -> bool {
        matches!(self.status, Status::Done)
    }

    /// Tells of a failure that does not stop the command.
    pub fn show_as_note(&self) {
        show(Level::NOTE, self.file.as_deref(), self.spot.as_deref(), &self.message);
    }

    pub fn exit(self) -> ExitCode {
        if !self.message.is_empty() {
            show(Level::ERROR, self.file.as_deref(), self.spot.as_deref(), &self.message);
        }
        ExitCode::from(self.status as u8)
    }
}

/// A failure to write the results. Errors in reading are given their file's name where they arise.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        job::Error::from(error).into()
    }
}

impl From<text::Error> for Failure {
    fn from(error: text::Error) -> Self {
        job::Error::from(error).into()
    }
}

impl From<job::Error> for Failure {
    fn from(error: job::Error) -> Self {
        let message = error.message(Front::Program);
        match error.fault() {
            Fault::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                Self::new(Status::Done, "")
            }
            Fault::Output(_) => Self::new(Status::BadInput, message),
            _ if error.is_usage() => Self::new(Status::Usage, message),
            _ => Self { spot: error.spot().cloned().map(Box::new), ..Self::input(message) },
        }
    }
}

/// Prints what clap has to say: help or the version to `out`, or an error in the arguments.
pub fn usage(error: &clap::Error, out: &mut impl Write) -> Result<(), Failure> {
    let in_colour =
        if error.use_stderr() { wants_colour(&io::stderr()) } else { wants_colour(&io::stdout()) };
    // clap quotes arguments as they are, so its colour codes cannot be told from theirs.
    let is_safe =
        std::env::args_os().all(|arg| printable(&arg.to_string_lossy()) == arg.to_string_lossy());
    let text = if in_colour && is_safe {
        error.render().ansi().to_string()
    } else {
        error.to_string().lines().map(|line| printable(line) + "\n").collect()
    };
    if error.use_stderr() {
        complain(&text);
        return Err(Failure::new(Status::Usage, ""));
    }
    Ok(write_trimmed(out, &text)?)
}

/// Writes lines without their trailing blanks.
pub fn write_trimmed(out: &mut impl Write, text: &str) -> io::Result<()> {
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    out.write_all(text.as_bytes())
}

fn complain(text: &str) {
    // With standard error gone there is nowhere left to say so.
    let _ = write_trimmed(&mut console(io::stderr()), text);
}

pub fn note(message: impl Display) {
    show(Level::NOTE, None, None, &message.to_string());
}

pub fn note_in(file: &str, note: &Note) {
    show(Level::NOTE, Some(file), Some(note.spot()), &note.to_string());
}

fn show(level: Level<'_>, file: Option<&str>, spot: Option<&Spot>, message: &str) {
    let title = printable(&match (file, spot) {
        (Some(file), Some(spot)) => format!("{file}:{spot}: {message}"),
        (Some(file), None) => format!("{file}: {message}"),
        (None, _) => message.to_owned(),
    });
    let snippet = spot.filter(|spot| !spot.excerpt().is_empty()).map(|spot| {
        let underline = AnnotationKind::Primary.span(spot.span());
        Snippet::source(spot.excerpt()).line_start(spot.line() as usize).annotation(underline)
    });
    let renderer = if wants_colour(&io::stderr()) { Renderer::styled() } else { Renderer::plain() };
    let group = Group::with_title(level.primary_title(title)).elements(snippet);
    complain(&renderer.term_width(200).render(&[group]));
}

/// A stream on which colour codes work, a classic Windows console's too. Where no colour is
/// wanted, none is written, so bytes pass untouched.
pub fn console<S: RawStream + IsTerminal>(stream: S) -> AutoStream<S> {
    if wants_colour(&stream) { AutoStream::always(stream) } else { AutoStream::always_ansi(stream) }
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    stream.is_terminal()
        && !is_refused
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

//! Opening a file or standard input as UTF-8.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use cuberoll::text::{self, Note};
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::Handle;

use crate::report::{self, Failure, Status};

pub type Reader = Box<dyn Read + Send>;

/// What an input is called in messages.
pub struct Name(pub String);

impl Name {
    pub fn locate(&self, failure: impl Into<Failure>) -> Failure {
        failure.into().in_file(&self.0)
    }

    /// Runs one of the library's readers, whose notes are shown whether or not it fails.
    pub fn parse<T>(
        &self,
        read: impl FnOnce(&mut Vec<Note>) -> Result<T, text::Error>,
    ) -> Result<T, Failure> {
        let mut notes = Vec::new();
        let parsed = read(&mut notes);
        notes.iter().for_each(|note| report::note_in(&self.0, note));
        parsed.map_err(|error| self.locate(error))
    }

    pub fn unreadable(&self, error: io::Error) -> Failure {
        self.locate(Failure::input(error))
    }
}

/// The path, unless it stands for standard input.
pub fn file_path(path: Option<&Path>) -> Option<&Path> {
    path.filter(|&path| path != Path::new("-"))
}

/// The regular file at `path`. Opening anything else, such as a named pipe, could wait or have an
/// effect.
pub fn regular_file(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

/// Whether standard output goes to the input's file, where it would be read as more input. A
/// terminal or a socket may well be both.
fn is_also_output(path: Option<&Path>) -> bool {
    let is_file = |input: &Handle| input.as_file().metadata().is_ok_and(|found| found.is_file());
    let input = path.map_or_else(|| Handle::stdin().ok().filter(is_file), regular_file);
    input.is_some() && input == Handle::stdout().ok()
}

/// Opens `path`. `wanted` says what a user at a terminal should type.
pub fn open(path: Option<&Path>, wanted: &str) -> Result<(Reader, Name), Failure> {
    let path = file_path(path);
    let name = Name(path.map_or("<stdin>".into(), |path| path.display().to_string()));
    if is_also_output(path) {
        let message = format!("{}: the output goes to this input; send it to another file", name.0);
        return Err(Failure::new(Status::Usage, message));
    }
    if path.is_none() && io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        report::note(format!(
            "waiting for {wanted} on standard input; finish with {end}, or see --help"
        ));
    }
    let reader = match path {
        Some(path) => File::open(path).and_then(decoded),
        None => decoded(io::stdin()),
    };
    Ok((reader.map_err(|error| name.unreadable(error))?, name))
}

/// UTF-16 that has a byte-order mark as UTF-8, and all else as it is.
pub fn decoded(reader: impl Read + Send + 'static) -> io::Result<Reader> {
    let mut reader = BufReader::new(reader);
    // The decoder waits for three bytes, but a live pipe may send just `E` and a line break.
    let filler = if matches!(reader.fill_buf()?, [b'\n'] | [_, b'\n']) { "\u{FEFF}" } else { "" };
    let bytes = filler.as_bytes().chain(reader);
    Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)))
}

/// Opens `path` and gives it to one of the library's readers.
pub fn read<T>(
    path: Option<&Path>,
    wanted: &str,
    parse: impl FnOnce(Reader, &mut Vec<Note>) -> Result<T, text::Error>,
) -> Result<(T, Name), Failure> {
    let (reader, name) = open(path, wanted)?;
    Ok((name.parse(|notes| parse(reader, notes))?, name))
}

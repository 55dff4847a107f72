//! Where `--svg` puts a picture, so that no input, result or other file is lost.

use std::fmt::Display;
use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

use cuberoll::job::Buffer;
use same_file::Handle;

use super::recognize::is_empty_or_svg;
use crate::input;
use crate::replace::{self, Place};
use crate::report::{Failure, Status};

/// Refuses a `target` that a picture cannot or must not replace. Call it before any work.
pub fn check_target(target: Option<&Path>) -> Result<(), Failure> {
    target.map(Destination::of).transpose().map(drop)
}

/// Runs `print` and, if there is a `target`, puts there what `draw` writes.
///
/// A picture that fails is reported only after `print`, so it never costs the result. A file is
/// replaced only once the text is out, so a run that fails leaves the old picture.
pub fn with_picture<W: Write>(
    target: Option<&Path>,
    draw: impl FnOnce(&mut Buffer) -> io::Result<()>,
    out: &mut W,
    print: impl FnOnce(&mut W) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let Some(target) = target else { return print(out) };
    let mut svg = Buffer::default();
    let destination = draw(&mut svg)
        .map_err(|error| unwritable(target, error))
        // The target may have changed during a long run.
        .and_then(|()| Destination::of(target).map_err(|why| why.with_status(Status::BadInput)));
    let Buffer(svg) = svg;
    let sent = |sent: io::Result<()>| sent.map_err(|error| unwritable(target, error));
    let drawn = match destination {
        Err(failure) => Err(failure),
        Ok(Destination::InPlaceOfText) => return Ok(out.write_all(&svg)?),
        Ok(Destination::StandardOutput) => Ok(out.write_all(&svg)?),
        Ok(Destination::StandardError) => sent(io::stderr().write_all(&svg)),
        Ok(Destination::Stream) => sent(append(target, &svg)),
        Ok(Destination::File) => {
            let printed = print(out).and_then(|()| Ok(out.flush()?));
            if printed.as_ref().err().is_none_or(Failure::is_closed_pipe) {
                sent(replace::write(target, &svg))?;
            }
            return printed;
        }
    };
    match print(out) {
        Err(failure) if !failure.is_closed_pipe() => Err(failure),
        printed => drawn.and(printed),
    }
}

fn append(stream: &Path, svg: &[u8]) -> io::Result<()> {
    OpenOptions::new().append(true).open(stream)?.write_all(svg)
}

fn unwritable(target: &Path, why: impl Display) -> Failure {
    Failure::input(format!("cannot write the picture: {why}")).in_file(target.display())
}

enum Destination {
    InPlaceOfText,
    StandardOutput,
    StandardError,
    /// A device, a pipe or a file that is open already: it is added to, and never replaced.
    Stream,
    /// A new file, an empty one or an older picture.
    File,
}

impl Destination {
    fn of(target: &Path) -> Result<Self, Failure> {
        if input::file_path(Some(target)).is_none() {
            return Ok(Self::InPlaceOfText);
        }
        let file = input::regular_file(target);
        let is = |stream: io::Result<Handle>| file.is_some() && stream.ok() == file;
        let refuse = |why: &str| {
            Err(Failure::new(Status::Usage, format!("--svg {} {why}", target.display())))
        };
        if is(Handle::stdout()) {
            return Ok(Self::StandardOutput);
        }
        if is(Handle::stderr()) {
            return Ok(Self::StandardError);
        }
        if is(Handle::stdin()) {
            return refuse("would overwrite the input");
        }
        let unwritable = |error| unwritable(target, error);
        let Place::File(path) = Place::of(target).map_err(unwritable)? else {
            return Ok(Self::Stream);
        };
        if path.exists() && !is_empty_or_svg(&path).map_err(unwritable)? {
            return refuse(
                "would overwrite a file that is not an SVG picture; give --svg a name of its own, \
                 such as --svg out.svg",
            );
        }
        replace::check(&path).map_err(unwritable)?;
        Ok(Self::File)
    }
}

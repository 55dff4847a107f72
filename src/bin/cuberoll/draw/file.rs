//! Saving a picture so that a failed run leaves the old one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use cuberoll::picture::PathPicture;
use tempfile::NamedTempFile;

use crate::report::Failure;

/// Runs `print` and, if there is a `target`, saves the picture there. The picture is written
/// first and put in place last, so either both results appear or the old picture stays.
pub fn with_picture<W: Write>(
    target: Option<&Path>,
    picture: impl FnOnce() -> PathPicture,
    out: &mut W,
    print: impl FnOnce(&mut W) -> io::Result<()>,
) -> Result<(), Failure> {
    let Some(target) = target else { return Ok(print(out)?) };
    let unwritable = |error: io::Error| {
        Failure::input(format!("cannot write the picture: {error}")).in_file(target.display())
    };
    let staged = stage(target, &picture()).map_err(unwritable)?;
    let printed = print(out).and_then(|()| out.flush()).map_err(Failure::from);
    if let Some((file, target)) =
        staged.filter(|_| printed.as_ref().err().is_none_or(Failure::is_closed_pipe))
    {
        file.persist(target).map_err(|error| unwritable(error.error))?;
    }
    printed
}

/// Writes the picture beside its target, and gives that file and the name that it is to take.
fn stage(target: &Path, picture: &PathPicture) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let draw = |file: &File| {
        let mut writer = BufWriter::new(file);
        picture.write(&mut writer).and_then(|()| writer.flush())
    };
    let existing = fs::metadata(target).ok();
    // A device or a pipe must be written to, and not replaced.
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return draw(&File::create(target)?).map(|()| None);
    }
    // A link stays a link, to the new picture.
    let target = fs::canonicalize(target).or_else(|_| std::path::absolute(target))?;
    // Unlike a temporary file's, these permissions are those of any new file.
    let create = |path: &Path| File::create_new(path);
    let file = tempfile::Builder::new().make_in(target.parent().unwrap_or(&target), create)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    draw(file.as_file())?;
    file.as_file().sync_all()?;
    Ok(Some((file, target)))
}

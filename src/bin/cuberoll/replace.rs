//! Replacing a file in one step, so that a kill at any moment leaves the old file or the new one.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// Finds out whether [`write`] can replace or create `path`, by a trial that leaves nothing behind.
pub fn check(path: &Path) -> io::Result<()> {
    stage(&file_at(path)?).map(drop)
}

/// Makes `bytes` the contents of `path`, whatever it held. Links to it and its permissions stay.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = file_at(path)?;
    let mut staged = stage(&path)?;
    staged.as_file_mut().write_all(bytes)?;
    staged.as_file().sync_all()?;
    staged.persist(path).map(drop).map_err(|error| error.error)
}

/// What a path that is to be written leads to.
pub enum Place {
    /// A regular file, or the name for a new one, where the links end.
    File(PathBuf),
    /// A device, a pipe or a file that is open already, none of which can be replaced.
    Stream,
}

impl Place {
    /// Follows the links of `path`. Nothing is opened, since that could wait or have an effect.
    pub fn of(path: &Path) -> io::Result<Self> {
        let found = match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            found => Some(found?),
        };
        match &found {
            Some(found) if found.is_dir() => return Err(io::Error::other("it is a folder")),
            Some(found) if !found.is_file() => return Ok(Self::Stream),
            _ => {}
        }
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            if !ends_in_file_name(&path) {
                return Err(io::Error::other("it names a folder, not a file"));
            }
            let folder = folder_of(&path)?;
            let holds_descriptors = folder.ends_with("fd")
                && (folder.starts_with("/proc") || folder.starts_with("/dev"));
            if holds_descriptors && found.is_some() {
                return Ok(Self::Stream);
            }
            match fs::read_link(&path) {
                Ok(link) => path = folder.join(link),
                Err(_) => return std::path::absolute(path).map(Self::File),
            }
        }
        Err(io::Error::other("its links never end"))
    }
}

/// `Path` overlooks a last `/` or `/.`, but the system does not.
fn ends_in_file_name(path: &Path) -> bool {
    let written = path.as_os_str().as_encoded_bytes();
    path.file_name().is_some_and(|name| written.ends_with(name.as_encoded_bytes()))
}

fn folder_of(path: &Path) -> io::Result<PathBuf> {
    let folder = std::path::absolute(path.with_file_name("."))?.canonicalize();
    folder.map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        _ => error,
    })
}

fn file_at(path: &Path) -> io::Result<PathBuf> {
    match Place::of(path)? {
        Place::File(path) => Ok(path),
        Place::Stream => Err(io::Error::other("it is not a regular file")),
    }
}

/// An empty file beside `path`, with the permissions that `path` has or would get.
fn stage(path: &Path) -> io::Result<NamedTempFile> {
    let existing = path.metadata().ok().map(|found| found.permissions());
    if let Some(permissions) = &existing {
        // A rename asks only the folder, so the file is asked here.
        if permissions.readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        OpenOptions::new().append(true).open(path)?;
    }
    // Unlike a temporary file's, these permissions are those of any new file.
    let create = |path: &Path| File::create_new(path);
    let staged = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), create)?;
    if let Some(permissions) = existing {
        staged.as_file().set_permissions(permissions)?;
    }
    Ok(staged)
}

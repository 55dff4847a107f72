//! The file of `--resume`, which is only ever replaced by more games of the same run.

use std::fmt::Display;
use std::path::Path;

use cuberoll::job::simulate::{Merger, Sample, read_shards};
use cuberoll::job::{Buffer, write_json};
use same_file::Handle;

use crate::input;
use crate::replace::{self, Place};
use crate::report::{Failure, Status};

pub struct Checkpoint<'a> {
    path: &'a Path,
    /// The file as it was last read or written. While it is held, no other file can pass for it.
    known: Option<Handle>,
}

impl<'a> Checkpoint<'a> {
    /// Refuses a `path` that cannot be written, or that is also where the picture goes.
    pub fn at(path: &'a Path, svg: Option<&Path>) -> Result<Self, Failure> {
        let checkpoint = Self { path, known: None };
        let file_at = |path: &Path| match Place::of(path) {
            Ok(Place::File(file)) => {
                Some((file.parent()?.canonicalize().ok()?, file.file_name()?.to_owned()))
            }
            _ => None,
        };
        let is_picture = file_at(path).is_some_and(|file| svg.and_then(file_at) == Some(file));
        if is_picture || input::file_path(Some(path)).is_none() {
            return Err(Failure::new(Status::Usage, "--resume needs a file of its own"));
        }
        replace::check(path).map_err(|error| checkpoint.unsaved(error))?;
        Ok(checkpoint)
    }

    pub fn locate(&self, failure: impl Into<Failure>) -> Failure {
        failure.into().in_file(self.path.display())
    }

    /// The games that the file holds, if there is one.
    pub fn read(&mut self) -> Result<Option<Sample>, Failure> {
        self.known = input::regular_file(self.path);
        if !self.path.exists() {
            return Ok(None);
        }
        let (reader, _) = input::open(Some(self.path), "a shard")?;
        let mut merger = Merger::default();
        let read = read_shards(reader, &mut merger).and_then(|()| merger.finish());
        read.map(Some).map_err(|error| self.locate(error))
    }

    /// Replaces the file in one step, unless another run has meanwhile put there what would be lost.
    pub fn save(&mut self, sample: &Sample) -> Result<(), Failure> {
        if input::regular_file(self.path) != self.known.take() {
            // The file stays unknown, so that each save looks at it again.
            let found = self.read();
            self.known = None;
            match found? {
                Some(found) if sample.is_start_of(&found) => return Ok(()),
                Some(found) if !found.is_start_of(sample) => {
                    return Err(self.unsaved("another run has taken this file"));
                }
                _ => {}
            }
        }
        let mut json = Buffer::default();
        let written = write_json(&mut json, &sample.shard_json());
        written
            .and_then(|()| replace::write(self.path, &json.0))
            .map_err(|error| self.unsaved(error))?;
        self.known = input::regular_file(self.path);
        Ok(())
    }

    fn unsaved(&self, why: impl Display) -> Failure {
        self.locate(Failure::input(format!("cannot save the run: {why}")))
    }
}

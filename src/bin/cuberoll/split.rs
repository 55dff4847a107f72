//! A large file of moves, read in parts on several threads.
//!
//! Reading is what takes the time, so each thread reads a part of its own. If anything is amiss,
//! the file is left to the one reader that can place an error.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use cuberoll::text::{self, MoveReader};
use cuberoll::{Rolls, Rotation};
use rayon::prelude::*;

/// A smaller file is read before a second thread has started.
pub const MIN_BYTES: u64 = 8 << 20;
/// More than the letters of any word.
const MARGIN: usize = 8;

/// The number of moves that `reader` has left, and their net rotation.
pub fn count_and_net(reader: &mut MoveReader<impl Read>) -> Result<(u64, Rotation), text::Error> {
    let (mut batch, mut count, mut net) = (Rolls::new(), 0, Rotation::IDENTITY);
    while reader.read_batch(&mut batch)? {
        (count, net) = (count + batch.len() as u64, net.then(batch.net_rotation()));
    }
    Ok((count, net))
}

/// [`count_and_net`] of a file of `len` bytes, or `None` if it cannot be read in parts.
pub fn in_parts(path: &Path, len: u64) -> Option<(u64, Rotation)> {
    let parts = (rayon::current_num_threads() as u64).min(2 * len / MIN_BYTES);
    let inner_cuts = (1..parts).map(|i| cut_near(path, len / parts * i));
    let cuts: Vec<u64> =
        [Some(0)].into_iter().chain(inner_cuts).chain([Some(u64::MAX)]).collect::<Option<_>>()?;
    let read_part = |ends: &[u64]| {
        let mut reader = MoveReader::new(open_at(path, ends[0])?.take(ends[1] - ends[0]));
        Some((count_and_net(&mut reader).ok()?, reader.alphabet()))
    };
    let results: Vec<_> = cuts.par_windows(2).map(read_part).collect::<Option<_>>()?;
    let mut alphabets = results.iter().filter_map(|&(_, alphabet)| alphabet);
    let first = alphabets.next();
    let totals = results.iter().map(|&(total, _)| total);
    totals
        .reduce(|a, b| (a.0 + b.0, a.1.then(b.1)))
        .filter(|_| alphabets.all(|alphabet| Some(alphabet) == first))
}

/// A place near `offset` where a cut changes no token: at a separator, or so deep within a run of
/// characters that neither side could pass for a word.
fn cut_near(path: &Path, offset: u64) -> Option<u64> {
    let mut window = [0; 2 * MARGIN];
    open_at(path, offset)?.read_exact(&mut window).ok()?;
    let separator = window.iter().position(|byte| b" \t\r\n,;".contains(byte));
    separator
        .or_else(|| window.iter().all(u8::is_ascii_graphic).then_some(MARGIN))
        .map(|within| offset + within as u64)
}

fn open_at(path: &Path, offset: u64) -> Option<File> {
    let mut file = File::open(path).ok()?;
    file.seek(SeekFrom::Start(offset)).ok()?;
    Some(file)
}

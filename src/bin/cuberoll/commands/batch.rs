use std::io::{self, Write};

use rayon::prelude::*;

use crate::lines::{Line, Lines};
use crate::report::Failure;
use crate::{args, input, jobs};

/// Shares for each thread, so that one slow job does not leave the others idle.
const SHARES_PER_THREAD: usize = 16;

pub fn run(args: &args::Batch, out: &mut impl Write) -> Result<(), Failure> {
    let (reader, name) = input::open(args.file.as_deref(), "JSON jobs, one a line,")?;
    args.threads.start()?;
    let mut results = vec![Vec::new(); SHARES_PER_THREAD * rayon::current_num_threads()];
    let (mut reader, mut total, mut bad) = (Lines::new(reader), 0, 0);
    while let Some(lines) = reader.next_batch().map_err(|error| name.unreadable(error))? {
        let shares = lines.par_chunks(lines.len().div_ceil(results.len()).max(1));
        let used = shares.len();
        bad += shares
            .zip(&mut results)
            .map(|(lines, text)| run_share(lines, text))
            .sum::<io::Result<usize>>()?;
        total += lines.len();
        results[..used].iter().try_for_each(|text| out.write_all(text))?;
        // The next read may wait for a program that is waiting for these answers.
        out.flush()?;
    }
    match bad {
        0 => Ok(()),
        _ => Err(name.blame(Failure::input(format!(
            "{bad} of {total} jobs failed; their results have an \"error\""
        )))),
    }
}

/// Replaces `text` with the results of `lines`, and counts the bad jobs.
fn run_share(lines: &[Line<'_>], text: &mut Vec<u8>) -> io::Result<usize> {
    text.clear();
    lines.iter().map(|line| jobs::run(line, text).map(|is_good| usize::from(!is_good))).sum()
}

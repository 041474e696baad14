//! Refusing a long input from its beginning, before the rest is waited for or held in memory.
//!
//! The beginning is parsed, since counting cannot tell too many rows of a table from a lattice.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use tempfile::SpooledTempFile;

use super::source::{Input, MAX_BYTES, Source};
use super::{detect, png, tiff};
use crate::ReadOptions;
use crate::error::{Error, ErrorKind, Result};
use crate::progress::{Progress, unwatched};

const MIB: u64 = 1 << 20;

/// The lengths at which the input so far is read as if it were all. They lie far apart, so that
/// little is read twice, up to where the most cells can be passed at two bytes each.
const LOOKS: [u64; 8] =
    [MIB / 4, 2 * MIB, 16 * MIB, 128 * MIB, 576 * MIB, 1152 * MIB, 2304 * MIB, 4608 * MIB];

pub(super) fn check_file(file: &mut File, options: &ReadOptions) -> Result<()> {
    let whole = file.metadata()?.len();
    if whole <= MAX_BYTES && !is_compressed(file)? {
        for len in LOOKS.into_iter().take_while(|len| 32 * len <= whole) {
            look(file, len, options).map(drop)?;
        }
    }
    Ok(())
}

/// Copies a stream to where it can be read out of order.
pub(super) fn copy_stream(
    mut stream: impl Read,
    options: &ReadOptions,
    progress: &mut Progress,
) -> Result<SpooledTempFile> {
    let mut copy = tempfile::spooled_tempfile(64 * MIB as usize);
    let mut fill = |copy: &mut SpooledTempFile, len: u64| -> Result<bool> {
        let wanted = len - copy.seek(SeekFrom::End(0))?;
        progress.report(0.0)?;
        Ok(io::copy(&mut stream.by_ref().take(wanted), copy)? == wanted)
    };
    let mut last_seen = String::new();
    for len in LOOKS {
        if !fill(&mut copy, len)? {
            return Ok(copy);
        }
        let outcome = look(&mut copy, len, options)?;
        if is_compressed(&mut copy)? {
            break;
        }
        let seen = outcome.as_ref().map_or_else(Error::to_string, |counts| format!("{counts:?}"));
        if seen == last_seen && len >= give_up_at(outcome.as_ref().err()) {
            let message = format!(
                "expected the input to end, found over {} MiB with no further cell",
                len / 2 / MIB
            );
            return Err(outcome.err().unwrap_or(Error::malformed(message)));
        }
        last_seen = seen;
    }
    fill(&mut copy, MAX_BYTES + 1)?;
    Ok(copy)
}

/// The length at which a stream that has come no further since the last look is given up.
fn give_up_at(fault: Option<&Error>) -> u64 {
    match fault {
        // A first line that gives the size is doubtful until the last row has come.
        Some(fault) if !fault.choices().is_empty() => u64::MAX,
        // Much else may stand before or after a list of rows.
        Some(fault) if fault.kind() == ErrorKind::Malformed => 16 * MIB,
        None => 128 * MIB,
        Some(_) => 2 * MIB,
    }
}

/// Whether this is an image whose beginning gives its size, but shows nothing of how far it has come.
fn is_compressed(input: &mut dyn Input) -> Result<bool> {
    let mut magic = Vec::new();
    input.rewind()?;
    input.take(8).read_to_end(&mut magic)?;
    Ok(tiff::claims(&magic) || png::claims(&magic))
}

/// How many cells and walls the first `len` bytes hold, or what is wrong with them. The outer error is
/// a fault that the rest of the input cannot mend.
fn look(input: &mut dyn Input, len: u64, options: &ReadOptions) -> Result<Result<[usize; 2]>> {
    let mut callback = unwatched;
    let source = Source::new(input, None, options, Progress::new(&mut callback))?;
    match detect::read(&mut source.beginning(len)).map(|(_, document)| document.raster) {
        Err(error) if matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::UnknownFormat) => {
            Err(error)
        }
        outcome => Ok(outcome.map(|raster| [raster.size().cell_count(), raster.wall_count()])),
    }
}

//! The bytes of a file, with progress told as they are read.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::metadata::Metadata;
use crate::error::{Error, Result};
use crate::grid::limits::too_large;
use crate::progress::Progress;
use crate::{MAX_CELLS, Note, Notes, ReadOptions, memory};

/// Room for the most cells at the longest that a number is usually written.
pub(crate) const MAX_BYTES: u64 = 32 * MAX_CELLS as u64;

pub(crate) trait Input: Read + Seek {}

impl<T: Read + Seek> Input for T {}

pub(crate) struct Source<'a, 'p> {
    input: &'a mut dyn Input,
    /// Where the files that belong with this one are looked for. A stream has none.
    pub(super) path: Option<&'a Path>,
    /// Those of them that were read.
    pub(super) companions: Vec<PathBuf>,
    /// What the user should hear about how it was read.
    pub(super) notes: Notes,
    /// What the file has said besides its cells.
    pub(super) metadata: Metadata,
    pub(crate) progress: Progress<'p>,
    pub(super) options: &'a ReadOptions,
    pub(super) len: u64,
    bytes_read: u64,
    /// Whether the file goes on past `len`.
    pub(super) is_partial: bool,
}

impl<'a, 'p> Source<'a, 'p> {
    pub(crate) fn new(
        input: &'a mut dyn Input,
        path: Option<&'a Path>,
        options: &'a ReadOptions,
        progress: Progress<'p>,
    ) -> Result<Self> {
        let len = input.seek(SeekFrom::End(0))?;
        input.rewind()?;
        if len > MAX_BYTES {
            return Err(too_large(format_args!("a file of more than {} GiB", MAX_BYTES >> 30)));
        }
        Ok(Self {
            input,
            path,
            companions: Vec::new(),
            notes: Notes::default(),
            metadata: Metadata::default(),
            progress,
            options,
            len,
            bytes_read: 0,
            is_partial: false,
        })
    }

    pub(super) fn note(&mut self, note: impl Into<Note>) {
        self.notes.push(note);
    }

    /// Reads a file that belongs with this one.
    pub(super) fn read_companion<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Source) -> Result<T>,
    ) -> Result<T> {
        // Opening a pipe would wait for its other end.
        if !path.metadata()?.is_file() {
            return Err(Error::malformed("expected a regular file"));
        }
        self.companions.push(path.into());
        let mut file = File::open(path)?;
        let mut report = |fraction| {
            self.progress.report(fraction).map_or(ControlFlow::Break(()), ControlFlow::Continue)
        };
        let mut companion =
            Source::new(&mut file, Some(path), self.options, Progress::new(&mut report))?;
        let found = read(&mut companion)?;
        self.notes.extend(companion.notes.to_vec());
        Ok(found)
    }

    /// Enough of the beginning to hold any header.
    pub(super) fn head(&mut self) -> Result<Vec<u8>> {
        let mut head = Vec::new();
        self.input.take(1 << 16).read_to_end(&mut head)?;
        self.input.rewind()?;
        Ok(head)
    }

    /// The whole file, for a reader that tells its own progress. A line that the end of a
    /// [`beginning`](Self::beginning) cuts is left out.
    pub(super) fn read_lines(&mut self) -> Result<Vec<u8>> {
        let mut bytes = memory::zeroed(self.len as usize)?;
        self.input.read_exact(&mut bytes)?;
        let end = || memchr::memrchr(b'\n', &bytes).or_else(|| memchr::memrchr(b'\r', &bytes));
        let end = self.is_partial.then(end).flatten().filter(|&end| end > bytes.len() / 2);
        bytes.truncate(end.map_or(bytes.len(), |end| end + 1));
        Ok(bytes)
    }

    /// Makes [`read_lines`](Self::read_lines) give only the first `len` bytes.
    pub(super) fn beginning(self, len: u64) -> Self {
        Self { len, is_partial: true, ..self }
    }

    /// Refuses a file that is too short to unpack to `needed` bytes, before they are allocated.
    pub(super) fn check_holds(&self, needed: usize, best_compression: u64) -> Result<()> {
        if needed as u64 <= self.len.saturating_mul(best_compression) {
            return Ok(());
        }
        Err(Error::malformed(format_args!(
            "the file is cut short: its header claims {needed} bytes of cells, but it has {} bytes in all",
            self.len
        )))
    }
}

impl Read for Source<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress.report(self.bytes_read as f32 / self.len as f32).map_err(io::Error::other)?;
        let count = self.input.read(buffer)?;
        self.bytes_read += count as u64;
        Ok(count)
    }
}

impl Seek for Source<'_, '_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.input.seek(to)
    }
}

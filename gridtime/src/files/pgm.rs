//! Netpbm grey maps, text (P2) and binary (P5). Samples are never scaled by their maximum.

use std::io::Write;

use gridtime_nostd::Size;

use super::Source;
use super::samples::{push_sample, sample, sample_bytes};
use crate::error::{Error, Result, quoted};
use crate::grid::limits::{check_size, parse_side};
use crate::grid::raster::Builder;
use crate::progress::Progress;
use crate::{Format, Raster};

/// A table's header may begin with `P1` too, but then no number follows.
pub(super) fn is_netpbm(head: &[u8]) -> bool {
    let mut words = Words(head);
    head.starts_with(b"P")
        && matches!(words.next(), Some([b'P', b'1'..=b'7']))
        && words.next().is_some_and(|word| word.iter().all(u8::is_ascii_digit))
}

pub(super) fn read(source: &mut Source, head: &[u8], notes: &mut Vec<String>) -> Result<Raster> {
    read_header(&mut Words(head))?;
    let bytes = source.read_all()?;
    let mut words = Words(&bytes);
    let (size, maximum) = read_header(&mut words)?;
    let mut cells = Builder::narrowest();
    let mut push = |value: Result<u16>| {
        let (row, col) = (cells.len() / size.cols, cells.len() % size.cols);
        if col == 0 {
            source.progress.report_count(row, size.rows)?;
        }
        let value = value.and_then(|value| {
            if value <= maximum {
                Ok(value)
            } else {
                Err(out_of_range(0, maximum, &value.to_string()))
            }
        });
        cells.push(Some(value.map_err(|error| error.at(format_args!("cell {row},{col}")))?.into()))
    };
    if head[1] == b'2' {
        words.by_ref().take(size.cell_count()).try_for_each(|word| push(number(word, 0)))?;
    } else {
        let width = if maximum > 255 { 2 } else { 1 };
        let samples = words.binary(size.cell_count() * width);
        samples.chunks_exact(width).try_for_each(|bytes| push(Ok(sample(bytes))))?;
    }
    let raster = cells.finish(size)?;
    match words.next() {
        None => {}
        Some([b'P', _]) => notes.push("read the first of several images".into()),
        Some(_) => {
            return Err(Error::malformed(format_args!(
                "expected the file to end after {size} cells, found more"
            )));
        }
    }
    Ok(raster)
}

fn read_header(words: &mut Words) -> Result<(Size, u16)> {
    let mut next = |what: &str| {
        words
            .next()
            .ok_or_else(|| Error::malformed(format_args!("expected {what} in the PGM header")))
    };
    if !matches!(next("P2 or P5")?, b"P2" | b"P5") {
        return Err(Error::malformed(
            "expected a grey map (P2 or P5), found a Netpbm bitmap or color image",
        ));
    }
    let mut side =
        |what| parse_side(&String::from_utf8_lossy(next(what)?)).map_err(|error| error.at(what));
    let (cols, rows) = (side("the width")?, side("the height")?);
    let size = check_size(Size::new(rows, cols))?;
    Ok((
        size,
        number(next("the maximum value")?, 1).map_err(|error| error.at("the maximum value"))?,
    ))
}

fn number(word: &[u8], least: u16) -> Result<u16> {
    let word = String::from_utf8_lossy(word);
    word.parse()
        .ok()
        .filter(|&number| number >= least)
        .ok_or_else(|| out_of_range(least, u16::MAX, &word))
}

fn out_of_range(least: u16, most: u16, found: &str) -> Error {
    Error::malformed(format_args!(
        "expected a whole number from {least} to {most}, found {}",
        quoted(found)
    ))
}

/// The words between white space and comments. It holds the bytes that are left.
struct Words<'a>(&'a [u8]);

impl<'a> Words<'a> {
    fn take_until(&mut self, is_end: impl Fn(&u8) -> bool) -> &'a [u8] {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.iter().position(is_end).unwrap_or(self.0.len()));
        taken
    }

    fn skip_comment(&mut self) {
        if self.0.starts_with(b"#") {
            self.take_until(|byte| b"\r\n".contains(byte));
        }
    }

    /// Up to `len` bytes after the one byte of white space that ends a header. The samples may look
    /// like white space too, so a Windows line end counts as one only if the length says so.
    fn binary(&mut self, len: usize) -> &'a [u8] {
        self.skip_comment();
        let gap = if self.0.starts_with(b"\r\n") && self.0.len() == len + 2 { 2 } else { 1 };
        let rest = self.0.get(gap..).unwrap_or_default();
        let samples;
        (samples, self.0) = rest.split_at(len.min(rest.len()));
        samples
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let is_gap = |byte: &u8| byte.is_ascii_whitespace() || b"#\x0B".contains(byte);
        while is_gap(self.0.first()?) {
            self.skip_comment();
            self.0 = self.0.get(1..)?;
        }
        Some(self.take_until(is_gap))
    }
}

pub(super) fn write(
    raster: &Raster,
    output: &mut dyn Write,
    progress: &mut Progress,
) -> Result<()> {
    if raster.wall_count() > 0 {
        return Err(Error::inexact("the grid has walls, which the PGM format cannot hold")
            .advise("PNG can"));
    }
    let width = sample_bytes(raster, Format::Pgm)?;
    let Size { rows, cols } = raster.size();
    writeln!(output, "P5\n{cols} {rows}\n{}", if width == 1 { 255 } else { 65535 })?;
    let mut bytes = Vec::new();
    for row in 0..rows {
        progress.report_count(row, rows)?;
        bytes.clear();
        raster
            .row(row)
            .flatten()
            .for_each(|value| push_sample(&mut bytes, value.to_f64() as u16, width));
        output.write_all(&bytes)?;
    }
    Ok(())
}

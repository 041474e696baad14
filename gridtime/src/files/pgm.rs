//! Netpbm grey maps, text (P2) and binary (P5). Samples are never scaled by their maximum.

use std::io::{Read, Seek, SeekFrom};

use gridtime_nostd::Size;

use super::samples::{Pixels, Samples, narrowed, reorder, sample_type};
use super::{Sink, Source};
use crate::error::{Error, Result};
use crate::grid::limits::{check_size, parse_side};
use crate::grid::raster::check_length;
use crate::{Document, Format, Raster};

/// A table's header may begin with `P1` too, but then no number follows.
pub(super) fn claims(head: &[u8]) -> bool {
    let mut words = Words(head);
    head.starts_with(b"P")
        && matches!(words.next(), Some([b'P', b'1'..=b'7']))
        && words.next().is_some_and(|word| word.iter().all(u8::is_ascii_digit))
}

pub(super) fn read(source: &mut Source, head: &[u8]) -> Result<Document> {
    Ok(Document::new(narrowed(read_samples(source, head)?.0)?))
}

pub(super) fn read_pixels(source: &mut Source, head: &[u8]) -> Result<Pixels> {
    let (raster, white) = read_samples(source, head)?;
    Ok(Pixels { size: raster.size(), samples: raster.into_parts().0, white })
}

/// The image, and its maximum value.
fn read_samples(source: &mut Source, head: &[u8]) -> Result<(Raster, u16)> {
    let mut words = Words(head);
    let (size, maximum) = read_header(&mut words)?;
    let (raster, rest) = if head[1] == b'2' {
        read_text(source, size)?
    } else {
        words.skip_comment();
        let end = (head.len() - words.0.len()) as u64;
        read_binary(source, end, words.0.starts_with(b"\r\n"), size, maximum)?
    };
    if raster.extremes().is_some_and(|[_, greatest]| greatest > maximum.into())
        && let Some((pos, value)) = raster.find(|value| value > maximum.into())
    {
        return Err(out_of_range(0, maximum, &value.to_string()).at(format_args!("cell {pos}")));
    }
    match Words(&rest).next() {
        None => {}
        Some([b'P', _]) => {
            let fault = Error::malformed("expected one image, found several images");
            return Err(fault.advise("`pamsplit` puts each in a file of its own"));
        }
        Some(_) => {
            return Err(Error::malformed(format_args!(
                "expected the file to end after {size} cells, found more"
            )));
        }
    }
    Ok((raster, maximum))
}

/// The cells, and what follows them.
fn read_text(source: &mut Source, size: Size) -> Result<(Raster, Vec<u8>)> {
    let lines = source.read_lines()?;
    let (mut words, mut cells) = (Words(&lines), Vec::new());
    read_header(&mut words)?;
    for (pos, word) in size.positions().zip(&mut words) {
        if pos.col == 0 {
            source.progress.report_count(pos.row, size.rows)?;
        }
        cells.push(number(word, 0).map_err(|error| error.at(format_args!("cell {pos}")))?);
    }
    Ok((Raster::from_cells(size, cells)?, words.0.into()))
}

/// One byte of white space ends the header. The samples may look like white space too, so a Windows
/// line end counts as one only if the length says so.
fn read_binary(
    source: &mut Source,
    header_end: u64,
    is_crlf: bool,
    size: Size,
    maximum: u16,
) -> Result<(Raster, Vec<u8>)> {
    let cell_type = sample_type(maximum > 255);
    let (count, width) = (size.cell_count(), cell_type.bytes());
    let gap = if is_crlf && source.len == header_end + 2 + (count * width) as u64 { 2 } else { 1 };
    let stored = source.len.saturating_sub(header_end + gap) / width as u64;
    check_length(size, stored.min(count as u64) as usize)?;
    source.seek(SeekFrom::Start(header_end + gap))?;
    let raster = Raster::from_bytes(size, cell_type, &mut |bytes| {
        source.read_exact(bytes)?;
        reorder(bytes, width, true);
        Ok(())
    })?;
    let mut rest = Vec::new();
    source.take(1 << 16).read_to_end(&mut rest)?;
    Ok((raster, rest))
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
    Error::unexpected(format_args!("a whole number from {least} to {most}"), found)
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

pub(super) fn write(document: &Document, Sink { output, progress }: Sink) -> Result<()> {
    let raster = &document.raster;
    if raster.wall_count() > 0 {
        return Err(Error::inexact("the grid has walls, which the PGM format cannot hold")
            .advise("PNG can"));
    }
    let (mut samples, Size { rows, cols }) = (Samples::of(raster, Format::Pgm)?, raster.size());
    writeln!(output, "P5\n{cols} {rows}\n{}", if samples.width == 1 { 255 } else { 65535 })?;
    for row in 0..rows {
        progress.report_count(row, rows)?;
        output.write_all(samples.row(row))?;
    }
    Ok(())
}

//! What all text formats share: decoding, comments, and the words for a wall.

use std::io::Write;
use std::ops::Deref;

use crate::Value;
use crate::error::{Error, ErrorKind, Result, counted};

/// A file's text with `\n` for every line end and with comment lines emptied, so that lines keep
/// their numbers.
pub(super) struct Text {
    text: String,
    pub(super) comments: usize,
}

impl Text {
    pub(super) fn decode(bytes: &[u8]) -> Result<Self> {
        let (decoded, ..) = encoding_rs::UTF_8.decode(bytes);
        if decoded.contains('\0') {
            let message = "expected a grid as UTF-8 text, text with a byte-order mark, .npy, PGM, PNG or TIFF, found other binary data";
            return Err(Error::new(ErrorKind::UnknownFormat, message));
        }
        let mut clean = Self { text: String::with_capacity(decoded.len() + 1), comments: 0 };
        for line in decoded.lines().flat_map(|line| line.split('\r')) {
            if is_comment(line.trim_start()) {
                clean.comments += 1;
            } else {
                clean.text.push_str(line);
            }
            clean.text.push('\n');
        }
        Ok(clean)
    }

    pub(super) fn comment_note(&self) -> Option<String> {
        (self.comments > 0).then(|| format!("skipped {}", counted(self.comments, "comment line")))
    }

    /// The number of the line on which `part`, a slice of this text, begins.
    pub(super) fn line_of(&self, part: &str) -> usize {
        1 + self.text[..self.offset_of(part)].matches('\n').count()
    }

    pub(super) fn fraction_before(&self, part: &str) -> f32 {
        self.offset_of(part) as f32 / self.text.len() as f32
    }

    pub(super) fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

fn is_comment(line: &str) -> bool {
    // A spreadsheet's errors begin with `#` too, and so does the name of a column of row numbers.
    const CELLS: &[&str] =
        &["N/A", "NV", "DIV/0", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!", ",", ";"];
    match line.strip_prefix('#') {
        Some(rest) => !CELLS.iter().any(|cell| rest.starts_with(cell)) && !is_row_of_cells(rest),
        None => ["//", "%", "```"].iter().any(|mark| line.starts_with(mark)),
    }
}

/// Whether this is the rest of a row that begins with `####` or an error such as `#WERT!`.
fn is_row_of_cells(rest: &str) -> bool {
    rest.split_once([',', ';', '\t']).is_some_and(|(first, others)| {
        !first.contains(' ')
            && first.chars().next_back().is_none_or(|last| "#!?".contains(last))
            && others.starts_with(|next: char| next.is_ascii_digit() || next == '-')
    })
}

/// A number, or `None` for a wall.
pub(super) fn parse_cell(word: &str) -> Result<Option<Value>> {
    const WALLS: &[&str] = &["", "na", "n/a", "#n/a", "<na>", "nan", "-nan", "null", "none"];
    let is_wall = || WALLS.iter().any(|wall| wall.eq_ignore_ascii_case(word));
    if !word.ends_with(|last: char| last.is_ascii_digit()) && is_wall() {
        return Ok(None);
    }
    word.parse()
        .or_else(
            |error| {
                if word.contains('−') { word.replace('−', "-").parse() } else { Err(error) }
            },
        )
        .map(Some)
}

pub(super) fn walls_note(count: usize, kind: &str) -> Option<String> {
    let walls = if count == 1 { "a wall" } else { "walls" };
    (count > 0).then(|| format!("took {} as {walls}", counted(count, &format!("{kind} cell"))))
}

/// Writes items with a separator between them.
pub(super) fn write_joined<T>(
    output: &mut dyn Write,
    items: impl Iterator<Item = T>,
    separator: &str,
    mut write_item: impl FnMut(&mut dyn Write, T) -> Result<()>,
) -> Result<()> {
    for (index, item) in items.enumerate() {
        if index > 0 {
            output.write_all(separator.as_bytes())?;
        }
        write_item(output, item)?;
    }
    Ok(())
}

/// Writes one row's cells, with `wall` for each wall.
pub(super) fn write_cells(
    output: &mut dyn Write,
    cells: impl Iterator<Item = Option<Value>>,
    separator: &str,
    wall: &str,
) -> Result<()> {
    write_joined(output, cells, separator, |output, cell| match cell {
        Some(value) => Ok(write!(output, "{value}")?),
        None => Ok(output.write_all(wall.as_bytes())?),
    })
}

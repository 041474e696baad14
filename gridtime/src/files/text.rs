//! What all text formats share: decoding, comments, and the words for a number or a wall.

use std::borrow::Cow;
use std::io::Write;
use std::ops::Deref;
use std::sync::OnceLock;

use crate::Value;
use crate::error::{Error, ErrorKind, Result, counted};
use crate::grid::value::FIRST_GAP;

/// A file's text with `\n` for every line end. It derefs to that text with comment lines emptied,
/// so that lines keep their numbers.
pub(super) struct Text<'a> {
    pub(super) with_comments: Cow<'a, str>,
    /// A copy, which a table is read without.
    without_comments: OnceLock<String>,
    comments: usize,
}

impl<'a> Text<'a> {
    pub(super) fn decode(bytes: &'a mut Vec<u8>) -> Result<Self> {
        if has_either(bytes, [0, b'\r']) {
            if let (Cow::Owned(text), ..) = encoding_rs::UTF_8.decode(bytes) {
                *bytes = text.into_bytes();
            }
            if has_either(bytes, [0; 2]) {
                let message = "expected a grid as UTF-8 text, text with a byte-order mark, .npy, PGM, PNG or TIFF, found other binary data";
                return Err(Error::new(ErrorKind::UnknownFormat, message)
                    .advise("if it is a map, gdal_translate -of GTiff converts it"));
            }
            unify_line_ends(bytes);
        }
        let (with_comments, ..) = encoding_rs::UTF_8.decode(bytes);
        let comments = lines(&with_comments).filter(|line| is_comment(line)).count();
        Ok(Self { with_comments, without_comments: OnceLock::new(), comments })
    }

    /// The lines that are neither blank nor comments, each with its index. They tell the format.
    pub(super) fn filled_lines(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        let lines = self.with_comments.lines().map(str::trim_start).enumerate();
        lines.filter(|(_, line)| !line.is_empty() && !is_comment(line))
    }

    pub(super) fn first_line(&self) -> &str {
        self.filled_lines().next().map_or("", |(_, line)| line)
    }

    pub(super) fn comment_note(&self) -> Option<String> {
        comment_note(self.comments)
    }

    /// The number of the line on which `part`, a slice of this text, begins.
    pub(super) fn line_of(&self, part: &str) -> usize {
        1 + self[..self.offset_of(part)].matches('\n').count()
    }

    pub(super) fn fraction_before(&self, part: &str) -> f32 {
        self.offset_of(part) as f32 / self.len() as f32
    }

    pub(super) fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.as_ptr().addr()
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        if self.comments == 0 {
            return &self.with_comments;
        }
        self.without_comments.get_or_init(|| {
            let mut kept = String::with_capacity(self.with_comments.len() + 1);
            for line in self.with_comments.lines() {
                kept.extend([if is_comment(line) { "" } else { line }, "\n"]);
            }
            kept
        })
    }
}

/// In place, since a copy of a large file takes half as long as reading its numbers.
fn unify_line_ends(bytes: &mut Vec<u8>) {
    let (mut from, mut to) = (0, 0);
    while let Some(len) = memchr::memchr(b'\r', &bytes[from..]) {
        bytes[from + len] = b'\n';
        bytes.copy_within(from..=from + len, to);
        (from, to) = (from + len + 1, to + len + 1);
        from += usize::from(bytes.get(from) == Some(&b'\n'));
    }
    bytes.drain(to..from);
}

pub(super) fn has_either(text: &(impl AsRef<[u8]> + ?Sized), [one, other]: [u8; 2]) -> bool {
    memchr::memchr2(one, other, text.as_ref()).is_some()
}

/// [`str::split`] at line ends, which is several times as slow on the long lines of a large grid.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let (ends, mut start) = (memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]), 0);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// [`lines`], from the last one up.
pub(super) fn lines_upward(text: &str) -> impl Iterator<Item = &str> + Clone {
    let (ends, mut end) = (memchr::memchr_iter(b'\n', text.as_bytes()).rev(), text.len());
    let starts = ends.map(|above| above + 1).chain([0]);
    starts.map(move |start| &text[start..std::mem::replace(&mut end, start.saturating_sub(1))])
}

pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    match line.as_bytes() {
        [b'#', b',' | b';', ..] => false,
        [b'#', b'#', ..] if line.trim_start_matches('#').starts_with([',', ';', '\t']) => false,
        [b'#', ..] => !line.split([',', ';', '\t', ' ', '|']).next().is_some_and(is_sheet_error),
        [b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => true,
        _ => false,
    }
}

pub(super) fn comment_note(count: usize) -> Option<String> {
    (count > 0).then(|| format!("skipped {}", counted(count, "comment line")))
}

/// Whether a spreadsheet shows this for a formula that failed, as in `#DIV/0!` and `Err:502`.
pub(super) fn is_sheet_error(word: &str) -> bool {
    let is_shouted =
        word.len() > 3 && word.ends_with(['!', '?']) && !word.contains(char::is_lowercase);
    word.starts_with('#') && is_shouted
        || ["#N/A", "#NV", "#DIV/0", "Err:"].iter().any(|error| word.starts_with(error))
}

/// Whether a spreadsheet shows this for a number that is too wide for its column.
pub(super) fn is_overflow(word: &str) -> bool {
    word.len() > 1 && word.bytes().all(|byte| byte == b'#')
}

/// What typesetting and East Asian keyboards put for a minus.
pub(super) const DASHES: [char; 8] = ['−', '–', '—', '‐', '‑', '‒', '﹣', '－'];

/// The number that `text` begins with, and its length, unless it is too large for an `f64` to be sure of.
#[inline(always)]
pub(super) fn leading_number(text: &str) -> Option<(f64, usize)> {
    let (number, len) = fast_float2::parse_partial::<f64, _>(text).ok()?;
    // Adding zero takes the sign off a zero.
    (number.abs() < FIRST_GAP).then_some((number + 0.0, len))
}

/// A number, or `None` for a wall.
#[inline]
pub(super) fn parse_cell(word: &str) -> Result<Option<Value>> {
    match leading_number(word) {
        Some((number, len)) if len == word.len() => Ok(Some(number.into())),
        _ => parse_any_cell(word),
    }
}

fn parse_any_cell(word: &str) -> Result<Option<Value>> {
    const WALLS: &[&str] = &["", "#", "na", "n/a", "#n/a", "<na>", "nan", "-nan", "null", "none"];
    let is_wall = || WALLS.iter().any(|wall| wall.eq_ignore_ascii_case(word));
    if !word.ends_with(|last: char| last.is_ascii_digit()) && is_wall() {
        return Ok(None);
    }
    if is_overflow(word) {
        let advice = "a spreadsheet shows that in a column that is too narrow, so widen it";
        return Err(Error::unexpected("a number", word).advise(advice));
    }
    let with_minus = |error| match !word.is_ascii() {
        true => word.replace(DASHES, "-").parse().map_err(|_| error),
        false => Err(error),
    };
    word.parse().or_else(with_minus).map(Some)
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

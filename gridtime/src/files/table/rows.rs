//! Splitting text into rows and fields.

use std::ops::Range;

use memchr::{memchr, memchr_iter};

use super::notation::{is_cell, number};
use crate::error::{Error, Result};
use crate::files::text::{is_comment, lines, lines_upward, parse_cell};
use crate::{DecimalMark, MAX_SIDE};

/// In the order in which they win a tie. A space stands for any run of spaces and tabs.
const SEPARATORS: [u8; 5] = *b";\t|, ";
/// The most rows or fields: the largest grid, with room for titles, headers and row names.
pub(super) const MOST: usize = MAX_SIDE + 1000;
/// So many fields show what kind of row they are in.
const SAMPLED_FIELDS: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub(crate) line: usize,
    pub(crate) text: &'a str,
    pub(crate) separator: u8,
    pub(crate) first: &'a str,
    /// How many fields there are, and how many up to the last that is not empty.
    pub(crate) count: usize,
    pub(crate) used: usize,
}

impl<'a> Row<'a> {
    pub(super) fn new(line: usize, text: &'a str, separator: u8) -> Self {
        let first = fields(text, separator).next().unwrap_or_default();
        let mut row = Self { line, text, separator, first, count: 0, used: 0 };
        if b" |".contains(&separator) || memchr(b'"', text.as_bytes()).is_some() {
            let is_literal = row.is_literal();
            for field in row.fields().take(MOST + 1) {
                row.count += 1;
                row.used = if field.is_empty() && !is_literal { row.used } else { row.count };
            }
        } else {
            let parts = |text: &str| memchr_iter(separator, text.as_bytes()).count();
            let used = text.trim_end_matches([' ', '\t', '\u{A0}', separator.into()]);
            let inner = parts(used);
            row.count = 1 + inner + parts(&text[used.len()..]);
            row.used = if used.is_empty() { 0 } else { 1 + inner };
        }
        row
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        fields(self.text, self.separator)
    }

    /// The number in a field, in either notation.
    pub(crate) fn number(&self, field: usize) -> Option<f64> {
        number(self.fields().nth(field)?, self.separator)
    }

    pub(super) fn cells(&self, cols: &Range<usize>) -> impl Iterator<Item = &'a str> + use<'a> {
        self.fields().take(cols.end).skip(cols.start)
    }

    pub(super) fn text_from(&self, field: usize) -> Option<&'a str> {
        self.text.get(self.fields().nth(field)?.as_ptr().addr() - self.text.as_ptr().addr()..)
    }

    pub(crate) fn uncommented(&self) -> Self {
        Self::new(self.line, self.text.trim_start_matches(['#', '%', '/', ' ']), self.separator)
    }

    pub(super) fn is_named(&self) -> bool {
        !is_cell(self.first, self.separator)
    }

    /// Whether its only quotes mark an empty field or its first cell, which says that all its
    /// fields are cells.
    pub(super) fn is_literal(&self) -> bool {
        let rest = after_quoted_cell(self.text).unwrap_or(self.text);
        self.separator == b',' && rest.contains('"') && quotes_only_walls(rest)
    }

    pub(super) fn has_numbers(&self) -> bool {
        self.numbers_and_words().0 > 0
    }

    /// How many of the first fields are numbers, and how many are words: neither numbers nor walls.
    pub(crate) fn numbers_and_words(&self) -> (usize, usize) {
        let fields = self.fields().take(SAMPLED_FIELDS);
        let words = fields.clone().filter(|field| !is_cell(field, self.separator)).count();
        (fields.filter_map(|field| number(field, self.separator)).count(), words)
    }
}

/// Whether the first cell alone is quoted, which is how gridtime says that a table which looks like
/// something else is all cells.
pub(crate) fn is_marked_as_cells(text: &str) -> bool {
    after_quoted_cell(text).is_some_and(|rest| lines(rest).take(2).all(quotes_only_walls))
}

fn after_quoted_cell(text: &str) -> Option<&str> {
    let (cell, rest) = text.strip_prefix('"')?.split_once('"')?;
    (!cell.is_empty() && parse_cell(cell).is_ok()).then_some(rest)
}

fn quotes_only_walls(text: &str) -> bool {
    text.split("\"\"").all(|part| !part.contains('"'))
}

/// Trimmed, and without their quotes.
fn fields(text: &str, separator: u8) -> impl Iterator<Item = &str> + Clone {
    let (mut rest, other) = match separator {
        b' ' => (Some(text.trim()), b'\t'),
        // Markdown's outer bars separate no cells.
        b'|' => (Some(without(text.trim(), '|')), separator),
        _ => (Some(text), separator),
    };
    std::iter::from_fn(move || {
        let text = if separator == b'\t' { rest? } else { rest?.trim_ascii_start() };
        let (is_quoted, mut is_inside) = (text.starts_with('"'), false);
        let len = text.bytes().position(|byte| {
            is_inside ^= is_quoted && byte == b'"';
            (byte == separator || byte == other) && !is_inside
        });
        let field = len.map_or(text, |len| &text[..len]);
        rest = len.map(|len| &text[len + 1..]);
        Some(match field.as_bytes() {
            [b'#'..=b'~'] | [b'#'..=b'~', .., b'#'..=b'~'] => field,
            _ => field
                .trim()
                .strip_prefix('"')
                .and_then(|field| field.strip_suffix('"'))
                .unwrap_or(field)
                .trim(),
        })
    })
}

fn without(text: &str, end: char) -> &str {
    let text = text.strip_prefix(end).unwrap_or(text);
    text.strip_suffix(end).unwrap_or(text)
}

/// The line that Markdown and other printed tables draw under their header.
fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"|+-: ".contains(&byte)) && line.contains("--") && line.contains('|')
}

/// Every row that is not blank, comments too. A quoted field may hold line ends.
pub(crate) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<Row<'_>>> + Clone {
    let mut lines =
        lines(text).zip(1..).filter(|(line, _)| !line.trim_start_matches(' ').is_empty());
    let has_odd_quotes = |line: &str| memchr_iter(b'"', line.as_bytes()).count() % 2 == 1;
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    std::iter::from_fn(move || {
        let (first, line) = lines.find(|(line, _)| !line.starts_with("sep=") && !is_rule(line))?;
        let row = Row::new(line, first, separator);
        if !has_odd_quotes(first)
            || is_comment(first)
            || !row.fields().any(|field| field.starts_with('"'))
        {
            return Some(Ok(row));
        }
        Some(match lines.find(|(line, _)| has_odd_quotes(line)) {
            Some((last, _)) => {
                Ok(Row::new(line, &text[offset(first)..offset(last) + last.len()], separator))
            }
            None => Err(Error::malformed("expected a closing quote").at_line(line)),
        })
    })
}

/// The last lines that hold a digit, from the end up. Comments count only if no other line does.
pub(super) fn last_lines(text: &str, most: usize) -> Vec<&str> {
    let lines = lines_upward(text).filter(|line| line.bytes().any(|byte| byte.is_ascii_digit()));
    let has_plain = lines.clone().any(|line| !is_comment(line));
    lines.filter(|line| !has_plain || !is_comment(line)).take(most).collect()
}

/// The separator that splits the last lines into the fewest words. Counting the cells instead
/// would reward splitting a row name such as `Row 1`.
pub(crate) fn separator_of(text: &str, mark: Option<DecimalMark>) -> u8 {
    if let [b's', b'e', b'p', b'=', declared @ ..128, b'\n', ..] = *text.as_bytes() {
        return declared;
    }
    let lines = last_lines(text, 3);
    let misfits = |separator: u8| {
        let tallies = lines.iter().map(|&text| {
            let fields = fields(text, separator).take(SAMPLED_FIELDS);
            (fields.clone().count(), fields.filter(|field| is_cell(field, separator)).count())
        });
        let tallies: Vec<_> = tallies.collect();
        let (&(count, cells), above) = tallies.split_first()?;
        // The last line may have been cut short.
        (count > 1 || matches!(above, [(2.., 2..), (2.., 2..)])).then_some(())?;
        // A short table's other lines may be titles, whose many words mean no more than one.
        let above = above.iter().filter(|(count, cells)| count > cells).count();
        let has_cells = tallies.iter().any(|(_, cells)| *cells > 0);
        Some(if has_cells { count - cells + above } else { usize::MAX })
    };
    let is_comma_taken =
        mark == Some(DecimalMark::Comma) && !lines.first().is_some_and(|last| last.contains('"'));
    let candidates =
        SEPARATORS.into_iter().filter(|&separator| !(is_comma_taken && separator == b','));
    let best = candidates
        .filter_map(|separator| Some((misfits(separator)?, separator)))
        .min_by_key(|&(misfits, _)| misfits);
    best.map_or(if is_comma_taken { b';' } else { b',' }, |(_, separator)| separator)
}

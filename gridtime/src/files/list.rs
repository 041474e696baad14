//! Lists of rows: JSON, the same as Python, NumPy, C, Java and Rust print them, and matrices as
//! MATLAB, Octave and Julia type them: `[1 2; 3 4]`, or a row on each line.

use gridtime_nostd::Size;

use super::source::Source;
use super::text::{Text, has_either, parse_cell, walls_note, write_cells, write_joined};
use super::{Sink, abridged};
use crate::error::{Error, Result, counted, quoted};
use crate::grid::limits::check_size;
use crate::grid::raster::Builder;
use crate::progress::Progress;
use crate::{Document, Format, Raster, Value};

const OPENERS: [char; 2] = ['[', '{'];
const CLOSERS: [char; 2] = [']', '}'];

/// The text from the bracket on which a list of rows begins.
fn find(text: &str) -> Option<&str> {
    find_nested(text).or_else(|| {
        let (before, list) = text.split_at(text.find(OPENERS)?);
        let first = Tokens(list).nth(1)?;
        let is_list = match before.trim() {
            "" => is_cell(first) || is_opener(first) || is_closer(first),
            name => {
                name.ends_with('=') && list.starts_with('[') && is_cell(first) && is_matrix(list)
            }
        };
        is_list.then_some(list)
    })
}

/// The first brackets that hold more brackets and then a cell, unlike those of `[[0; 2]; 2]`.
fn find_nested(text: &str) -> Option<&str> {
    let mut rest = text;
    loop {
        let list = &rest[memchr::memchr2(b'[', b'{', rest.as_bytes())?..];
        let mut tokens = Tokens(list);
        let (depth, inner) = tokens.by_ref().enumerate().find(|&(_, token)| !is_opener(token))?;
        if depth >= 2 && is_cell(inner) && tokens.clone().next() != Some(";") {
            return Some(list);
        }
        // No text is passed over twice, so that the search takes linear time.
        rest = tokens.0;
    }
}

/// Whether one pair of brackets holds all the rows. `size = [2 2]` may stand above a table.
fn is_matrix(list: &str) -> bool {
    let is_number = |token| matches!(parse_cell(token), Ok(Some(_)));
    let is_row = |line| Tokens(line).take(2).any(is_number) && !line.contains('=');
    !list[1..].contains(OPENERS) && !list.split_once(']').unwrap_or_default().1.lines().any(is_row)
}

/// NumPy prints one long row as a matrix would look, with lines that nearly fill its 75 columns and
/// a shorter one at the end.
fn is_one_wrapped_row(matrix: &str) -> bool {
    let mut lines = matrix[1..].split_once(']').unwrap_or_default().0.lines();
    let is_wrapped = |(first, last): (&str, &str)| {
        (55..75).contains(&first.len())
            && (1..Tokens(first).count()).contains(&Tokens(last).count())
    };
    !matrix.contains(';') && lines.next().zip(lines.next_back()).is_some_and(is_wrapped)
}

pub(super) fn read(text: &Text, source: &mut Source) -> Result<Option<Document>> {
    let has_brackets = has_either(&*text.with_comments, *b"[{");
    let Some(list) = has_brackets.then(|| find(text)).flatten() else { return Ok(None) };
    let rows = read_rows(text, list, Builder::narrowest(), &mut source.progress);
    let (raster, after) = rows.or_else(|error| abridged::refuse(text).and(Err(error)))?;
    source.notes.extend(text.comment_note());
    if let Some(second) = find_nested(after) {
        let fault = Error::malformed("expected one grid, found a second list of rows");
        return Err(fault.at_line(text.line_of(second)));
    }
    let next = Tokens(after).find(|&token| token != ",").unwrap_or_default();
    if next.starts_with(['[', ']']) {
        return Err(Error::unexpected("the end of the grid", next).at_line(text.line_of(next)));
    }
    if after.trim_start_matches('.').starts_with('\'') && is_matrix(list) {
        let fault = Error::malformed("expected a matrix as it stands, found a transposed one");
        return Err(fault.at_line(text.line_of(after)));
    }
    for (place, skipped) in [("before", &text[..text.offset_of(list)]), ("after", after)] {
        if skipped.contains(char::is_alphanumeric) {
            source.note(format!("skipped {} {place} the grid", quoted(skipped.trim())));
        }
    }
    source.notes.extend(walls_note(raster.wall_count(), "null"));
    Ok(Some(Document::new(raster)))
}

/// Reads the rows that `list` begins with, and returns them with the text after them.
pub(super) fn read_rows<'a>(
    text: &Text,
    list: &'a str,
    cells: Builder,
    progress: &mut Progress,
) -> Result<(Raster, &'a str)> {
    let mut parser = Parser { tokens: Tokens(list), cells, size: Size::new(0, 0) };
    let parsed = parser.rows(|rest| progress.report(text.fraction_before(rest)));
    let Parser { tokens: Tokens(after), cells, size } = parser;
    // A fault lies in the last token that was read.
    let read = list[..list.len() - after.len()].trim_end();
    parsed.map_err(|error| error.at_line(text.line_of(&read[read.len()..])))?;
    Ok((cells.finish(size)?, after))
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    cells: Builder,
    /// Of the whole rows so far.
    size: Size,
}

impl Parser<'_> {
    /// `report` hears of the text that is left.
    fn rows(&mut self, mut report: impl FnMut(&str) -> Result<()>) -> Result<()> {
        let list = self.tokens.0;
        if is_matrix(list) {
            self.tokens.next();
            let has_lines = !is_one_wrapped_row(list);
            while self.row(has_lines)? {
                report(self.tokens.0)?;
            }
            return Ok(());
        }
        // Rows may also stand one after another, with no brackets round them all.
        let is_enclosed = self.tokens.clone().nth(1).is_some_and(is_opener);
        if is_enclosed {
            self.tokens.next();
        }
        loop {
            match self.tokens.next() {
                Some(",") => {}
                Some(token) if is_opener(token) => {
                    if self.row(false)? {
                        return Err(Error::unexpected("a comma", ";"));
                    }
                    report(self.tokens.0)?;
                }
                Some(token) if is_enclosed && is_closer(token) => return Ok(()),
                None if !is_enclosed => return Ok(()),
                Some(token) => return Err(Error::unexpected("a row in brackets", token)),
                None => return Err(cut_short().at(format_args!("row {}", self.size.rows))),
            }
        }
    }

    /// Reads a row, and says whether its brackets hold more. A semicolon ends it, and so does a line
    /// if it `has_lines`, unless that goes on after a comma or `...`.
    fn row(&mut self, has_lines: bool) -> Result<bool> {
        let (row, mut cols, mut commas, mut goes_on) = (self.size.rows, 0, 0, true);
        let has_more = loop {
            let at_cell = move |error: Error| error.at(format_args!("cell {row},{cols}"));
            let before = self.tokens.0;
            let token = self.tokens.next().ok_or_else(|| at_cell(cut_short()))?;
            let is_on_new_line = || before[..before.len() - self.tokens.0.len()].contains('\n');
            match token {
                ";" => break true,
                _ if is_closer(token) => break false,
                "," if commas + 1 == cols => commas += 1,
                "," => {
                    return Err(at_cell(Error::unexpected(
                        "one comma between each two cells, or none",
                        ",",
                    )));
                }
                "..." if has_lines && !has_more_on_its_line(self.tokens.0) => {}
                _ if has_lines && !goes_on && is_on_new_line() => {
                    self.tokens.0 = before;
                    break true;
                }
                // NumPy separates cells by spaces, but a row that has both may hold decimal commas.
                _ if commas != 0 && commas != cols => {
                    return Err(at_cell(Error::unexpected("a comma", token)));
                }
                _ => {
                    cell(token).and_then(|cell| self.cells.push(cell)).map_err(at_cell)?;
                    cols = check_size(Size::new(1, cols + 1))?.cols;
                }
            }
            goes_on = matches!(token, "," | "...");
        };
        // The last row of a matrix may have a semicolon too.
        if cols > 0 || !has_lines {
            if row > 0 && cols != self.size.cols {
                let (found, cols) = (counted(cols, "cell"), self.size.cols);
                let message = format!("row {row} has {found}, expected {cols} as in row 0");
                return Err(Error::malformed(message));
            }
            self.size = check_size(Size::new(row + 1, cols))?;
        }
        Ok(has_more)
    }
}

/// After `...` that means cells were left out.
fn has_more_on_its_line(rest: &str) -> bool {
    rest.lines().next().is_some_and(|line| Tokens(line).next().is_some())
}

fn cell(token: &str) -> Result<Option<Value>> {
    let in_quotes = |quote| token.strip_prefix(quote)?.strip_suffix(quote);
    parse_cell(in_quotes('"').or_else(|| in_quotes('\'')).unwrap_or(token))
}

fn is_cell(token: &str) -> bool {
    cell(token).is_ok()
}

fn is_opener(token: &str) -> bool {
    token.starts_with(OPENERS)
}

fn is_closer(token: &str) -> bool {
    token.starts_with(CLOSERS)
}

fn cut_short() -> Error {
    Error::malformed("expected a closing bracket, found the end of the text")
}

/// Brackets, commas, semicolons and the words between them. It holds the text that is left.
#[derive(Clone)]
struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let rest = self.0.trim_start();
            let is_end = |next: char| {
                next.is_whitespace() || matches!(next, '[' | ']' | '{' | '}' | ',' | ';')
            };
            let len = rest.find(is_end).unwrap_or(rest.len()).max(1);
            let token;
            (token, self.0) = rest.split_at_checked(len)?;
            if token.starts_with("//") || token.starts_with('%') || token == "#" {
                self.0 = &self.0[self.0.find('\n').unwrap_or(self.0.len())..];
            } else if token != "vec!" {
                return Some(token);
            }
        }
    }
}

pub(super) fn write(document: &Document, Sink { output, progress }: Sink) -> Result<()> {
    let raster = &document.raster;
    Format::Json.refuse(raster, "finite numbers", Value::is_infinite)?;
    output.write_all(b"[")?;
    write_joined(output, 0..raster.size().rows, ",\n ", |output, row| {
        progress.report_count(row, raster.size().rows)?;
        output.write_all(b"[")?;
        write_cells(output, raster.row(row), ",", "null")?;
        Ok(output.write_all(b"]")?)
    })?;
    Ok(output.write_all(b"]\n")?)
}

//! Matrices as MATLAB, Octave and Julia type them: `[1 2; 3 4]`, or a row on each line.

use gridtime_nostd::Size;

use super::text::{Text, parse_cell, uneven_row};
use crate::error::{Error, Result};
use crate::grid::limits::check_size;
use crate::grid::raster::Builder;
use crate::progress::Progress;
use crate::{MAX_SIDE, Raster};

/// The text from the bracket on which a matrix begins: the first, if it holds numbers alone and
/// no other grid follows.
pub(super) fn find(text: &str) -> Option<&str> {
    let (before, matrix) = text.split_at(memchr::memchr(b'[', text.as_bytes())?);
    let is_bare = before.trim().is_empty();
    let (body, after) = split(matrix);
    let is_number = |word: &str| matches!(parse_cell(word), Ok(Some(_)));
    let is_grid = |line: &str| words(line).take(2).any(is_number) && !line.contains('=');
    let is_matrix = (is_bare || before.trim_end().ends_with('='))
        && words(body).next().is_some_and(|word| parse_cell(word).is_ok())
        && !matrix[1..].contains(['[', '{'])
        && !after.unwrap_or_default().lines().any(is_grid)
        // A list of one row may be JSON, with its quotes and comments.
        && (!is_bare || body.contains(';') || rows(body).nth(1).is_some());
    is_matrix.then_some(matrix)
}

/// What stands between the brackets, and what follows if they are closed.
fn split(matrix: &str) -> (&str, Option<&str>) {
    matrix[1..].split_once(']').map_or((&matrix[1..], None), |(body, after)| (body, Some(after)))
}

/// A semicolon ends a row. So does a line, unless it goes on after `...` or a comma.
fn rows(body: &str) -> impl Iterator<Item = &str> {
    let (mut start, mut line_start) = (0, 0);
    let ends = body.split_inclusive('\n').flat_map(move |line| {
        let (offset, code) = (line_start, code_of(line).trim_end());
        line_start += line.len();
        let goes_on = code.is_empty()
            || code.ends_with(',')
            || code.ends_with("...")
            || body[line_start..].starts_with(',');
        let line_end = (!goes_on).then_some(line_start - 1).filter(|_| line.ends_with('\n'));
        code.match_indices(';').map(move |(at, _)| offset + at).chain(line_end)
    });
    let rows =
        ends.chain([body.len()]).map(move |end| &body[std::mem::replace(&mut start, end + 1)..end]);
    rows.filter(|row| words(row).next().is_some())
}

fn code_of(line: &str) -> &str {
    ["%", "# ", "//"]
        .iter()
        .fold(line, |code, mark| code.split_once(mark).map_or(code, |(code, _)| code))
}

fn words(row: &str) -> impl Iterator<Item = &str> {
    let words = row.lines().flat_map(|line| {
        let code = code_of(line).trim_end();
        code.strip_suffix("...").unwrap_or(code).split([' ', '\t', ',', ';'])
    });
    words.filter(|word| !word.is_empty())
}

/// Reads the matrix that `matrix` begins with, and returns it with the text after it.
pub(super) fn read_rows<'a>(
    text: &Text,
    matrix: &'a str,
    progress: &mut Progress,
) -> Result<(Raster, &'a str)> {
    let (body, after) = split(matrix);
    let (mut cells, mut size) = (Builder::narrowest(), Size::new(0, 0));
    let mut rows = rows(body).peekable();
    while let Some(row) = rows.next() {
        progress.report(text.fraction_before(row))?;
        let at_line = |error: Error| error.at_line(text.line_of(row.trim_start()));
        let before = cells.len();
        for (col, word) in words(row).take(MAX_SIDE + 1).enumerate() {
            parse_cell(word).and_then(|cell| cells.push(cell)).map_err(|error| {
                error.at(format_args!("cell {},{col}", size.rows)).at_line(text.line_of(word))
            })?;
        }
        let cols = cells.len() - before;
        // A cell may be missing between two commas, and a comma among spaces may be a decimal mark.
        let code =
            || row.lines().map(|line| code_of(line).trim_end()).filter(|code| !code.is_empty());
        let commas: usize = code().map(|code| code.matches(',').count()).sum();
        let is_trailing = code().next_back().is_some_and(|code| code.ends_with(','));
        if commas > 0 && commas + 1 != cols + usize::from(is_trailing) && cols <= MAX_SIDE {
            let message = "expected one comma between each two cells, or none";
            return Err(at_line(Error::malformed(message)));
        }
        size = if size.rows == 0 || cols == size.cols {
            Size::new(size.rows + 1, cols)
        } else if cols < size.cols && rows.peek().is_none() && after.is_some() && is_wrapped(body) {
            Size::new(1, cells.len())
        } else {
            return Err(at_line(uneven_row(size, cols)));
        };
        check_size(size)?;
    }
    let at_end = |message| Error::malformed(message).at_line(text.line_of(&body[body.len()..]));
    match after {
        None => Err(at_end(format!("expected a closing bracket after {} cells", cells.len()))),
        Some(after) if after.starts_with('\'') || after.starts_with(".'") => {
            Err(at_end("expected a matrix as it stands, found a transposed one".into()))
        }
        Some(after) => Ok((cells.finish(size)?, after)),
    }
}

/// NumPy prints one long row in the same way, with lines that nearly fill its 75 columns.
fn is_wrapped(body: &str) -> bool {
    !body.contains(';') && body.find('\n').is_some_and(|len| (55..75).contains(&len))
}

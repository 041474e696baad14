//! Lists of rows: JSON, and the same as Python, NumPy, C, Java and Rust print them.

use std::io;

use gridtime_nostd::Size;
use serde_json::Number;

use super::source::Source;
use super::text::{Text, has_either, parse_cell, uneven_row, unexpected, walls_note, write_joined};
use super::{Sink, abridged, matlab};
use crate::error::{Error, Result, quoted};
use crate::grid::limits::{check_size, empty_grid};
use crate::grid::raster::Builder;
use crate::progress::Progress;
use crate::{Document, Format, Raster, Value};

const OPENERS: [char; 2] = ['[', '{'];
const CLOSERS: [char; 2] = [']', '}'];

/// The text from the bracket on which a list of rows begins.
fn find(text: &str) -> Option<&str> {
    let bare = text.trim_start();
    let is_bracketed = |tokens: Tokens| tokens.take(2).filter(|&token| is_opener(token)).count();
    find_nested(text).or_else(|| {
        let starts_a_row = bare.starts_with(OPENERS)
            && Tokens(bare).nth(1).is_some_and(|token| is_cell(token) || is_closer(token));
        (starts_a_row || is_bracketed(Tokens(bare)) == 2).then_some(bare)
    })
}

/// The first brackets that hold more brackets and then a cell, unlike those of `[[u8; 2]; 2]`.
fn find_nested(text: &str) -> Option<&str> {
    let mut rest = text;
    loop {
        let list = &rest[memchr::memchr2(b'[', b'{', rest.as_bytes())?..];
        let mut tokens = Tokens(list);
        let (depth, inner) = tokens.by_ref().enumerate().find(|&(_, token)| !is_opener(token))?;
        if depth >= 2 && is_cell(inner) {
            return Some(list);
        }
        // No text is passed over twice, so that the search takes linear time.
        rest = tokens.0;
    }
}

pub(super) fn read(text: &Text, source: &mut Source) -> Result<Option<Document>> {
    if !has_either(&*text.with_comments, *b"[{") {
        return Ok(None);
    }
    let progress = &mut source.progress;
    let (list, rows) = match (matlab::find(text), find(text)) {
        (Some(list), _) => (list, matlab::read_rows(text, list, progress)),
        (_, Some(list)) => (list, read_rows(text, list, Builder::narrowest(), progress)),
        _ => return Ok(None),
    };
    let (raster, after) = rows.or_else(|error| abridged::refuse(text).and(Err(error)))?;
    source.notes.extend(text.comment_note());
    if let Some(second) = find_nested(after) {
        return Err(Error::malformed("expected one grid, found a second list of rows")
            .at_line(text.line_of(second)));
    }
    if let Some(stray) =
        Tokens(after).find(|&token| token != ",").filter(|&token| token.starts_with(['[', ']']))
    {
        return Err(unexpected("the end of the grid", stray).at_line(text.line_of(stray)));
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
    mut cells: Builder,
    progress: &mut Progress,
) -> Result<(Raster, &'a str)> {
    let mut tokens = Tokens(list);
    // Rows may also stand one after another, with no brackets round them all.
    let is_enclosed = tokens.clone().nth(1).is_some_and(is_opener);
    if is_enclosed {
        tokens.next();
    }
    let the_end = &list[list.trim_end().len()..];
    let line_of = |token: Option<&str>| text.line_of(token.unwrap_or(the_end));
    let mut size = Size::new(0, 0);
    loop {
        let token = tokens.next();
        let at_line = |error: Error| error.at_line(line_of(token));
        match token {
            Some(",") => {}
            Some(token) if is_opener(token) => {
                progress.report(text.fraction_before(token))?;
                let cols = read_row(&mut tokens, &mut cells, size.rows)
                    .map_err(|(error, token)| error.at_line(line_of(token)))?;
                if size.rows > 0 && cols != size.cols {
                    return Err(at_line(uneven_row(size, cols)));
                }
                size = check_size(Size::new(size.rows + 1, cols))?;
            }
            Some(token) if is_enclosed && is_closer(token) => break,
            None if !is_enclosed => break,
            Some(token) => return Err(at_line(unexpected("a row in brackets", token))),
            None => return Err(at_line(cut_short().at(format_args!("row {}", size.rows)))),
        }
    }
    if size.rows == 0 {
        return Err(empty_grid());
    }
    Ok((cells.finish(size)?, tokens.0))
}

/// Reads to the end of a row, and returns its length. An error comes with the token at fault.
fn read_row<'a>(
    tokens: &mut Tokens<'a>,
    cells: &mut Builder,
    row: usize,
) -> Result<usize, (Error, Option<&'a str>)> {
    let (mut cols, mut commas) = (0, 0);
    loop {
        let token = tokens
            .next()
            .ok_or_else(|| (cut_short().at(format_args!("cell {row},{cols}")), None))?;
        let fault = |error: Error| (error.at(format_args!("cell {row},{cols}")), Some(token));
        if is_closer(token) {
            return Ok(cols);
        } else if token == "," && commas + 1 == cols {
            commas += 1;
        } else if commas != 0 && commas != cols {
            // NumPy parts cells by spaces, but a row that has both may hold decimal commas.
            return Err(fault(unexpected("a comma", token)));
        } else {
            cell(token).and_then(|cell| cells.push(cell)).map_err(fault)?;
            cols += 1;
            check_size(Size::new(1, cols)).map_err(|error| (error, Some(token)))?;
        }
    }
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

/// Brackets, commas and the words between them. It holds the text that is left.
#[derive(Clone)]
struct Tokens<'a>(&'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let rest = self.0.trim_start();
            let is_end =
                |next: char| next.is_whitespace() || matches!(next, '[' | ']' | '{' | '}' | ',');
            let len = rest.find(is_end).unwrap_or(rest.len()).max(1);
            let token;
            (token, self.0) = rest.split_at_checked(len)?;
            if token.starts_with("//") || token == "#" {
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
    let number =
        |value: Value| value.to_i128().map_or(Number::from_f64(value.to_f64()), Number::from_i128);
    output.write_all(b"[")?;
    write_joined(output, 0..raster.size().rows, ",\n ", |output, row| {
        progress.report_count(row, raster.size().rows)?;
        let cells: Vec<_> = raster.row(row).map(|cell| cell.and_then(number)).collect();
        Ok(serde_json::to_writer(output, &cells).map_err(io::Error::from)?)
    })?;
    Ok(output.write_all(b"]\n")?)
}

//! Telling a table's comments from its rows that begin with `#`.

use std::cell::LazyCell;

use super::notation::is_cell;
use super::rows::{MOST, Row, last_lines, rows};
use crate::error::Result;
use crate::files::text::{comment_note, is_comment, is_overflow};
use crate::grid::limits::too_large;
use crate::{Choice, Note, Notes};

/// The rows, among them those that begin with a wall, `#`, and are as wide as the last.
pub(super) fn without_comments<'a>(
    text: &'a str,
    separator: u8,
    keep_all: bool,
    notes: &mut Notes,
) -> Result<Vec<Row<'a>>> {
    let last = Row::new(0, last_lines(text, 1).first().unwrap_or(&""), separator);
    let is_cell = |field: &str| is_cell(field, separator) || is_overflow(field);
    let fits = |row: &Row| row.count == last.count && row.fields().skip(1).all(is_cell);
    let sizes = LazyCell::new(|| {
        let lines = last_lines(text, MOST).len();
        [format!("{lines} 3"), format!("3 {lines}")]
    });
    let (mut kept, mut comments, mut with_cells) = (Vec::new(), 0, None);
    for row in rows(text, separator) {
        let row = row?;
        if row.first.len() > MOST && row.first.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(too_large("the row of digits").at_line(row.line));
        }
        let bare = || row.uncommented();
        let is_wall = row.first.bytes().all(|byte| byte == b'#') || last.first.starts_with('#');
        let is_row = || {
            row.first.starts_with('#')
                && is_wall
                && (last.count > 1 || is_overflow(row.first) && !kept.is_empty())
                && fits(&row)
        };
        // Above the rows, `# 2024` and `# 40 3` are more likely remarks than a wall in the corner.
        let is_remark = || {
            separator == b' ' && (last.count == 2 || sizes.iter().any(|size| size == bare().text))
        };
        if !is_comment(row.text) || is_row() && (keep_all || !kept.is_empty() || !is_remark()) {
            kept.push(row);
        } else if keep_all && fits(&bare()) && bare().has_numbers() {
            kept.push(bare());
        } else {
            let holds_cells = || (is_row() || fits(&bare())) && bare().has_numbers();
            (comments, with_cells) =
                (comments + 1, with_cells.or_else(|| holds_cells().then_some(row.line)));
        }
        if kept.last().is_some_and(|row| kept.len().max(row.count) > MOST) {
            return Err(too_large("the table").at_line(row.line));
        }
    }
    notes.extend(comment_note(comments).map(|note| match with_cells {
        Some(line) => Note::new(format!("{note}, with cells on line {line}"), [Choice::KeepAll]),
        None => note.into(),
    }));
    let hashed = kept.iter().find(|row| is_comment(row.text));
    notes.extend(hashed.map(|row| format!("took line {} as a row, not a comment", row.line)));
    let is_every_line = comments == 0 && kept.last().is_some_and(|row| row.line == kept.len());
    let has_gap = !is_every_line && text.trim().contains("\n\n");
    if has_gap || kept.iter().any(|row| row.used == 0 && !keep_all) {
        notes.push("skipped blank rows");
    }
    Ok(kept)
}

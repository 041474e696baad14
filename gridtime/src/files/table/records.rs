//! Splitting a table into rows and fields.

use std::borrow::Cow;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::notation::Notation;
use crate::error::{Error, Result};
use crate::files::text::Text;
use crate::grid::limits::too_large;
use crate::progress::Progress;
use crate::{DecimalMark, MAX_CELLS, MAX_SIDE};

/// In the order in which they win a tie. A space stands for any run of spaces and tabs.
const SEPARATORS: [u8; 5] = *b";\t|, ";
/// Room above and beside the largest grid for titles, headers and row names.
const MARGIN: usize = 1000;

pub(super) struct Table<'a> {
    text: Cow<'a, str>,
    pub(super) separator: u8,
    /// Every row but those of blank lines.
    pub(super) rows: Vec<Row>,
    /// Lines with nothing on them that stand above or between rows.
    pub(super) blank_lines: usize,
    pub(super) comment_lines: usize,
}

/// The outline of one row.
pub(super) struct Row {
    pub(super) line: usize,
    offset: usize,
    pub(super) fields: usize,
    /// The fields up to the last that is not empty.
    pub(super) used: usize,
    pub(super) first: String,
    pub(super) has_quotes: bool,
    /// Whether its only quotes mark an empty field, which says that all its fields are cells.
    pub(super) is_literal: bool,
}

/// One row's fields, trimmed.
pub(super) struct Fields {
    record: StringRecord,
    separator: u8,
}

impl Fields {
    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        // Markdown's outer bars, like runs of spaces, leave empty fields that are no cells.
        let last = self.record.len().saturating_sub(1);
        let is_padding = move |index: usize| match self.separator {
            b' ' => true,
            b'|' => index == 0 || index == last,
            _ => false,
        };
        let fields = self.record.iter().map(str::trim).enumerate();
        fields.filter(move |&(index, field)| !(field.is_empty() && is_padding(index))).map(
            |(_, field)| {
                // After a separator and a space, quotes are not the CSV reader's to remove.
                field.strip_prefix('"').and_then(|field| field.strip_suffix('"')).unwrap_or(field)
            },
        )
    }
}

impl<'a> Table<'a> {
    pub(super) fn new(
        source: &'a Text,
        mark: Option<DecimalMark>,
        progress: &mut Progress,
    ) -> Result<Self> {
        let text: &str = source;
        let separator = separator_of(text, mark);
        let text = if separator == b' ' && text.contains('\t') {
            text.replace('\t', " ").into()
        } else {
            text.into()
        };
        let mut table = Self {
            text,
            separator,
            rows: Vec::new(),
            blank_lines: 0,
            comment_lines: source.comments,
        };
        table.outline(progress)?;
        Ok(table)
    }

    fn outline(&mut self, progress: &mut Progress) -> Result<()> {
        let (mut reader, mut fields) = reader(&self.text, self.separator);
        let (mut end, mut line, mut cells) = (0, 1, 0);
        while reader.read_record(&mut fields.record).map_err(Error::malformed)? {
            let span = &self.text[end..reader.position().byte() as usize];
            let raw = span.trim_start_matches('\n');
            let (offset, first_line) =
                (end + span.len() - raw.len(), line + span.len() - raw.len());
            (end, line) = (end + span.len(), first_line + raw.matches('\n').count());
            progress.report(0.25 * end as f32 / self.text.len() as f32)?;
            if raw.trim_matches([' ', '\n']).is_empty() || raw.starts_with("sep=") {
                continue;
            }
            let quotes = raw.matches('"').count();
            if quotes % 2 == 1 && line > first_line + 1 {
                return Err(Error::malformed("expected a closing quote").at_line(first_line));
            }
            let is_literal = quotes > 0 && quotes == 2 * raw.matches("\"\"").count();
            let (count, used) = fields.iter().fold((0, 0), |(count, used), field| {
                (count + 1, if field.is_empty() && !is_literal { used } else { count + 1 })
            });
            let first = fields.iter().next().unwrap_or_default().to_owned();
            self.blank_lines = first_line - 1 - self.rows.len();
            self.rows.push(Row {
                line: first_line,
                offset,
                fields: count,
                used,
                first,
                has_quotes: quotes > 0,
                is_literal,
            });
            cells += used;
            if self.rows.len().max(used) > MAX_SIDE + MARGIN
                || cells > MAX_CELLS + MAX_SIDE * MARGIN
            {
                return Err(too_large("the table").at_line(first_line));
            }
        }
        Ok(())
    }

    pub(super) fn fields(&self, row: &Row) -> Result<Vec<String>> {
        let mut all = Vec::new();
        self.each_row(std::slice::from_ref(row), |_, fields| {
            all.extend(fields.iter().take(row.used).map(String::from));
            Ok(())
        })?;
        Ok(all)
    }

    /// Visits `rows`, which must be in order.
    pub(super) fn each_row(
        &self,
        rows: &[Row],
        mut visit: impl FnMut(&Row, &Fields) -> Result<()>,
    ) -> Result<()> {
        let start = rows.first().map_or(0, |row| row.offset);
        let (mut reader, mut fields) = reader(&self.text[start..], self.separator);
        for row in rows {
            while start + reader.position().byte() as usize <= row.offset
                && reader.read_record(&mut fields.record).map_err(Error::malformed)?
            {}
            visit(row, &fields)?;
        }
        Ok(())
    }

    /// Whether any field can hold a comma.
    pub(super) fn has_commas_in_fields(&self) -> bool {
        self.text.contains(if self.separator == b',' { '"' } else { ',' })
    }
}

fn reader(text: &str, separator: u8) -> (Reader<&[u8]>, Fields) {
    let reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    (reader, Fields { record: StringRecord::new(), separator })
}

/// The separator that splits the last lines into the fewest fields that are no cells. Counting the
/// cells instead would reward splitting a row name such as `Row 1`.
fn separator_of(text: &str, mark: Option<DecimalMark>) -> u8 {
    if let [b's', b'e', b'p', b'=', declared, b'\n', ..] = *text.as_bytes() {
        return declared;
    }
    let has_digits = |line: &&str| line.contains(|next: char| next.is_ascii_digit());
    let lines: Vec<_> = text.lines().rev().filter(has_digits).take(3).collect();
    let Some(last) = lines.first() else { return b',' };
    let misfits = |separator: u8| {
        let line_of = |line: &&str| {
            if separator == b' ' { line.replace('\t', " ") } else { line.to_string() }
        };
        let lines: Vec<_> = lines.iter().map(line_of).collect();
        let (mut misfits, mut has_cells) = (0, false);
        for (index, line) in lines.iter().enumerate() {
            let (mut reader, mut fields) = reader(line, separator);
            reader.read_record(&mut fields.record).ok()?;
            let count = fields.iter().take(MARGIN).count();
            let is_cell = |field: &&str| Notation::is_cell(field, separator);
            let cells = fields.iter().take(MARGIN).filter(is_cell).count();
            if index == 0 && count < 2 {
                return None;
            }
            // A short table's other lines may be titles.
            if index == 0 || cells > 0 {
                misfits += count - cells;
            }
            has_cells |= cells > 0;
        }
        Some(if has_cells { misfits } else { usize::MAX })
    };
    let is_decimal = |separator: u8| {
        separator == b',' && mark == Some(DecimalMark::Comma) && !last.contains('"')
    };
    let candidates = SEPARATORS.into_iter().filter(|&separator| !is_decimal(separator));
    let best = candidates
        .filter_map(|separator| Some((misfits(separator)?, separator)))
        .min_by_key(|&(misfits, _)| misfits);
    best.map_or(if is_decimal(b',') { b';' } else { b',' }, |(_, separator)| separator)
}

//! Cells as text, to and from a spreadsheet.

use std::fmt::Write;
use std::ops::ControlFlow;

use gridtime::gridtime_nostd::{Pos, Size};
use gridtime::{Choice, Format, Layout, Opened, Raster, ReadOptions};

use super::Area;
use super::history::copy_cells;
use crate::model::Result;

/// Beyond this the text would take seconds to make, and more than a spreadsheet takes.
const MOST_CELLS_COPIED: usize = 1 << 22;

/// Tab-separated rows. A wall is `NA`, since a copy of walls alone would otherwise be blank.
pub(crate) fn copy(raster: &Raster, area: Area) -> Result<String> {
    if area.size().cell_count() > MOST_CELLS_COPIED {
        return Err(format!(
            "at most {MOST_CELLS_COPIED} cells can be copied; export the grid instead"
        )
        .into());
    }
    let mut text = String::new();
    for pos in area.positions() {
        match raster.get(pos) {
            Some(value) => write!(text, "{value}")?,
            None => text.push_str("NA"),
        }
        text.push(if pos.col == area.max.col { '\n' } else { '\t' });
    }
    Ok(text)
}

/// What pasted text is.
pub(crate) enum Paste {
    /// A document of its own.
    Grid,
    /// Cells for the selection, and what there is to say about them.
    Cells(Raster, Vec<String>),
}

impl Paste {
    /// A table goes to the selection. With none it is a whole grid, as is any other format. One
    /// value is never a grid.
    pub(crate) fn read(text: &str, has_selection: bool) -> Result<Self> {
        let is_one_cell = |opened: &Opened| opened.document.raster.size().cell_count() == 1;
        if !has_selection {
            return match gridtime::parse_text(text) {
                Ok(opened) if is_one_cell(&opened) => Err("select a cell for it first".into()),
                Err(cause) if cause.choices().is_empty() => Err(cause.into()),
                _ => Ok(Self::Grid),
            };
        }
        let (mut text, mut notes) = (text, Vec::new());
        let opened = read_cells(text).or_else(|cause| {
            let Some((heading, rest)) = text.split_once('\n').filter(|(line, _)| is_words(line))
            else {
                return Err(cause);
            };
            notes.push(format!("skipped the heading {:?}", heading.trim()));
            text = rest;
            read_cells(rest).map_err(|_| cause)
        })?;
        if opened.format != Format::Csv && !is_one_cell(&opened) {
            return Ok(Self::Grid);
        }
        notes.extend(opened.notes.iter().map(ToString::to_string));
        Ok(Self::Cells(with_blank_rows(opened.document.raster, text, &mut notes)?, notes))
    }
}

fn is_words(line: &str) -> bool {
    let starts_a_number = |first: char| first.is_ascii_digit() || "+-.".contains(first);
    !line.split([' ', '\t', ',', ';']).any(|word| word.starts_with(starts_a_number))
}

fn is_blank(line: &str) -> bool {
    line.trim_matches(' ').is_empty()
}

/// In a spreadsheet's copy, blank cells at the edges are cells too, and not a file's padding.
fn read_cells(text: &str) -> Result<Opened, gridtime::Error> {
    let named = |line: &str| {
        let cells = line.split('\t').map(|cell| if cell.trim().is_empty() { "NA" } else { cell });
        cells.collect::<Vec<_>>().join("\t") + "\n"
    };
    let text: String = text.lines().filter(|line| !is_blank(line)).map(named).collect();
    let as_cells = [Choice::Header(false), Choice::RowNames(false), Choice::Layout(Layout::Table)];
    let mut options = ReadOptions { keep_all: true, ..ReadOptions::default() };
    options = as_cells.into_iter().fold(options, ReadOptions::with);
    // Cells are pasted as they were copied, even one that looks like a filler.
    loop {
        let opened = options.read(text.as_bytes(), |_| ControlFlow::Continue(()));
        match opened.as_ref().err().and_then(|error| error.choices().last()) {
            Some(keep @ Choice::KeepValue(_)) => options = options.with(keep.clone()),
            _ => return opened,
        }
    }
}

/// Gives each blank line its row, of walls. One column's blank cells are blank lines, even at its
/// ends; round a wider table they are padding.
fn with_blank_rows(cells: Raster, text: &str, notes: &mut Vec<String>) -> Result<Raster> {
    let Size { rows, cols } = cells.size();
    let text = if cols == 1 { text } else { text.trim_matches(['\r', '\n', ' ']) };
    let blanks = text.lines().filter(|line| is_blank(line)).count();
    if blanks == 0 {
        return Ok(cells);
    }
    if text.lines().count() != rows + blanks {
        return Err("it has both blank lines and lines that are not cells".into());
    }
    let mut spread = Raster::filled(Size::new(rows + blanks, cols), cells.cell_type(), 0.into())?;
    let row_at = |row| Area::at(Pos::new(row, 0), Size::new(1, cols));
    let mut copied = 0;
    for (row, line) in text.lines().enumerate() {
        if is_blank(line) {
            row_at(row).positions().try_for_each(|pos| spread.set_wall(pos, true))?;
        } else {
            copy_cells(&cells, row_at(copied), &mut spread, row_at(row).min)?;
            copied += 1;
        }
    }
    notes.push("took blank lines as walls".into());
    Ok(spread)
}

//! Cells as text, to and from a spreadsheet.

use std::fmt::Write;
use std::ops::ControlFlow;

use gridtime::{Raster, ReadOptions};

use super::{Area, Edit};
use crate::model::Failure;

/// Beyond this the text would take seconds to make, and more than a spreadsheet takes.
const MOST_CELLS_COPIED: usize = 1 << 22;

/// Tab-separated rows. A wall is `NA`, since a copy of walls alone would otherwise be blank.
pub(crate) fn copy(raster: &Raster, area: Area) -> Result<String, Failure> {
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

/// What pasted text asks for.
pub(crate) struct Paste {
    pub(crate) edit: Edit,
    /// Where the cells land, unless they are the whole grid.
    pub(crate) area: Option<Area>,
    pub(crate) notes: Vec<String>,
}

impl Paste {
    /// A table goes to the selection. Nested lists are a whole grid, as is anything pasted with no
    /// cell selected.
    pub(crate) fn read(text: &str, selection: Option<Area>) -> Result<Self, Failure> {
        let Some(selection) = selection.filter(|_| !text.contains('[')) else {
            let opened = gridtime::parse_text(text)?;
            return Ok(Self {
                edit: Edit::Replace(Box::new(opened.document)),
                area: None,
                notes: opened.notes,
            });
        };
        let options = ReadOptions::new().with_header(false).with_row_names(false);
        let opened = gridtime::read(with_walls_named(text).as_bytes(), &options, |_| {
            ControlFlow::Continue(())
        })?;
        let cells = opened.document.raster;
        let area = Some(Area::at(selection.min, cells.size()));
        Ok(Self { edit: Edit::Paste(selection.min, cells), area, notes: opened.notes })
    }
}

/// In a spreadsheet's copy, blank cells at the edges are cells too, and not a file's padding.
fn with_walls_named(text: &str) -> String {
    if !text.contains('\t') {
        return text.into();
    }
    let named = |line: &str| {
        let cells = line.split('\t').map(|cell| if cell.trim().is_empty() { "NA" } else { cell });
        cells.collect::<Vec<_>>().join("\t") + "\n"
    };
    text.lines().filter(|line| !line.is_empty()).map(named).collect()
}

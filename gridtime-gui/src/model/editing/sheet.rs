//! The selection, and typing into cells as in a spreadsheet.

use gridtime::gridtime_nostd::{Pos, Size};

use super::{Area, Edit, Editor, Paint, SignedPos, parse_number, shown};
use crate::model::Result;

/// A key press meant for the cells.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SheetKey {
    Text(String),
    Backspace,
    /// Starts an entry from the value that the cell has.
    Amend,
    /// Finishes the entry and moves the cursor, or with `extend` the selection's far corner.
    Move {
        rows: isize,
        cols: isize,
        extend: bool,
    },
    /// Moves along the row by this many cells.
    Tab(isize),
    /// Moves by this many rows, and back to the column where a run of tabs began.
    Enter(isize),
    /// Puts the entry into every selected cell.
    Fill,
    /// Drops the entry or, with none, the selection.
    Escape,
}

#[derive(Clone, Default)]
pub(crate) struct Sheet {
    /// The cursor, and the corner of the selection that is opposite it.
    corners: Option<(Pos, Pos)>,
    /// What has been typed and is not yet in the cell.
    pub(crate) entry: Option<String>,
    /// The column from which the cursor has moved by tabs alone.
    first_tabbed: Option<usize>,
}

impl Sheet {
    /// The cell that typing goes to.
    pub(crate) fn cursor(&self) -> Option<Pos> {
        self.corners.map(|(cursor, _)| cursor)
    }

    /// The corner that the keys moved last, which the view keeps in sight.
    pub(crate) fn far_corner(&self) -> Option<Pos> {
        self.corners.map(|(_, corner)| corner)
    }

    pub(crate) fn selection(&self) -> Option<Area> {
        self.corners.map(|(cursor, corner)| Area::between(cursor, corner))
    }

    pub(crate) fn select(&mut self, cursor: Pos, far_corner: Pos) {
        (self.corners, self.first_tabbed) = (Some((cursor, far_corner)), None);
    }

    pub(crate) fn keep_inside(&mut self, size: Size) {
        let inside = |pos| SignedPos::from(pos).nearest_in(size);
        self.corners = self.corners.map(|(cursor, corner)| (inside(cursor), inside(corner)));
    }

    pub(crate) fn press(&mut self, key: SheetKey, editor: &mut Editor) -> Result<()> {
        let Some((cursor, corner)) = self.corners else {
            if matches!(key, SheetKey::Move { .. }) {
                let start = editor.end_cells().last().map_or(Pos::default(), |&(.., pos)| pos);
                self.select(start, start);
                self.keep_inside(editor.size());
            }
            return Ok(());
        };
        match key {
            SheetKey::Text(text) => self.entry.get_or_insert_default().push_str(&text),
            SheetKey::Backspace => _ = self.entry.get_or_insert_default().pop(),
            SheetKey::Amend => {
                let value = editor.raster().get(cursor);
                self.entry.get_or_insert_with(|| {
                    value.map(|value| shown(value, editor.raster().cell_type())).unwrap_or_default()
                });
            }
            SheetKey::Move { rows, cols, extend } => {
                self.confirm(editor)?;
                let moved = |pos| SignedPos::from(pos).moved(rows, cols).nearest_in(editor.size());
                if extend {
                    self.select(cursor, moved(corner));
                } else {
                    self.select(moved(cursor), moved(cursor));
                }
            }
            SheetKey::Tab(cols) => {
                let first = self.first_tabbed.unwrap_or(cursor.col);
                self.press(SheetKey::Move { rows: 0, cols, extend: false }, editor)?;
                self.first_tabbed = Some(first);
            }
            SheetKey::Enter(rows) => {
                let col = self.first_tabbed.unwrap_or(cursor.col);
                let cols = col.cast_signed() - cursor.col.cast_signed();
                self.press(SheetKey::Move { rows, cols, extend: false }, editor)?;
            }
            SheetKey::Fill => self.enter(Area::between(cursor, corner), editor)?,
            SheetKey::Escape if self.entry.is_some() => self.entry = None,
            SheetKey::Escape => self.corners = None,
        }
        Ok(())
    }

    /// Puts the entry into its cell. A refused entry stays, to be corrected.
    pub(crate) fn confirm(&mut self, editor: &mut Editor) -> Result<()> {
        self.cursor().map_or(Ok(()), |cursor| self.enter(Area::cell(cursor), editor))
    }

    fn enter(&mut self, area: Area, editor: &mut Editor) -> Result<()> {
        if let Some(entry) = &self.entry {
            let paint = match entry.trim() {
                "" | "#" => Paint::Wall,
                text => Paint::Set(parse_number(text, editor.raster().cell_type())?),
            };
            editor.apply(Edit::Fill(area, paint))?;
            self.entry = None;
        }
        Ok(())
    }
}

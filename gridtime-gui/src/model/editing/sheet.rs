//! The selection, and typing into cells as in a spreadsheet.

use gridtime::gridtime_nostd::{Pos, Size};
use gridtime::{CellType, Value};

use super::{Area, Edit, Editor, Paint, Spot};
use crate::model::Failure;

/// A key press meant for the cells.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Key {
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
    /// Drops the entry or, with none, the selection.
    Escape,
}

#[derive(Default)]
pub(crate) struct Sheet {
    /// The cursor, and the corner of the selection that is opposite it.
    corners: Option<(Pos, Pos)>,
    entry: Option<String>,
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

    /// What has been typed and is not yet in the cell.
    pub(crate) fn entry(&self) -> Option<&str> {
        self.entry.as_deref()
    }

    pub(crate) fn select(&mut self, cursor: Pos, far_corner: Pos) {
        self.corners = Some((cursor, far_corner));
    }

    pub(crate) fn keep_inside(&mut self, size: Size) {
        let inside = |pos| Spot::from(pos).nearest_in(size);
        self.corners = self.corners.map(|(cursor, corner)| (inside(cursor), inside(corner)));
    }

    pub(crate) fn press(&mut self, key: Key, editor: &mut Editor) -> Result<(), Failure> {
        let Some((cursor, corner)) = self.corners else {
            if matches!(key, Key::Move { .. }) {
                self.select(editor.query().start(), editor.query().start());
            }
            return Ok(());
        };
        match key {
            Key::Text(text) => self.entry.get_or_insert_default().push_str(&text),
            Key::Backspace => _ = self.entry.get_or_insert_default().pop(),
            Key::Amend => {
                let value = editor.raster().get(cursor);
                self.entry.get_or_insert_with(|| {
                    value.map(|value| shown(value, editor.raster().cell_type())).unwrap_or_default()
                });
            }
            Key::Move { rows, cols, extend } => {
                self.confirm(editor)?;
                let moved = |pos| Spot::from(pos).moved(rows, cols).nearest_in(editor.size());
                if extend {
                    self.select(cursor, moved(corner));
                } else {
                    self.select(moved(cursor), moved(cursor));
                }
            }
            Key::Escape if self.entry.is_some() => self.entry = None,
            Key::Escape => self.corners = None,
        }
        Ok(())
    }

    /// Puts the entry into its cell. A refused entry stays, to be corrected.
    pub(crate) fn confirm(&mut self, editor: &mut Editor) -> Result<(), Failure> {
        if let (Some(entry), Some(cursor)) = (&self.entry, self.cursor()) {
            let paint = match entry.trim() {
                "" | "#" => Paint::Wall,
                text => Paint::Set(parse_number(text, editor.raster().cell_type())?),
            };
            editor.apply(Edit::Fill(Area::cell(cursor), paint))?;
            self.entry = None;
        }
        Ok(())
    }
}

/// Reads a number typed for a grid of `cell_type`.
pub(crate) fn parse_number(text: &str, cell_type: CellType) -> Result<Value, Failure> {
    Ok(as_typed_in(cell_type, text.trim().parse()?))
}

/// A value's text: the fewest digits that, typed into a grid of `cell_type`, give it back.
pub(crate) fn shown(value: Value, cell_type: CellType) -> String {
    match cell_type {
        CellType::F32 if value.to_i128().is_none() => format!("{:?}", value.to_f64() as f32),
        _ => value.to_string(),
    }
}

/// An `f32` grid shows its nearest value to a tenth as `0.1`, so there `0.1` means that value.
/// Digits that no `f32` shows keep their `f64`, and widen the grid.
pub(super) fn as_typed_in(cell_type: CellType, value: Value) -> Value {
    let narrow = value.to_f64() as f32;
    let shows_the_same =
        || shown(narrow.into(), cell_type).parse::<Value>().is_ok_and(|shown| shown == value);
    if cell_type == CellType::F32 && shows_the_same() { narrow.into() } else { value }
}

//! Values and places as the user reads them.

use gridtime::Value;
use gridtime::drawing::{Naming, coordinates, rounded};
use gridtime::gridtime_nostd::Pos;

use super::{Model, editing};

impl Model {
    /// A value with its unit.
    pub(crate) fn measured(&self, value: Value) -> String {
        Naming::of(self.editor.document()).amount(self.number(value))
    }

    /// A difference, with its unit. One of floats has digits that mean nothing.
    pub(crate) fn rounded(&self, value: Value) -> String {
        Naming::of(self.editor.document()).amount(rounded(value))
    }

    /// A cell's center, if the grid is on a map.
    pub(crate) fn coordinates(&self, pos: Pos) -> Option<String> {
        let point = coordinates(&self.editor.document().georeference?, pos);
        let unit = &self.ground.length_unit;
        let space = if unit.starts_with(char::is_alphabetic) { " " } else { "" };
        Some(point.replace(',', &format!("{space}{unit},")) + space + unit)
    }

    /// A value with its name and its unit: `time 6`, or `height 1679 m`.
    pub(crate) fn named(&self, value: Value) -> String {
        format!("{} {}", Naming::of(self.editor.document()).name, self.measured(value))
    }

    /// A clearance is a root, of which a few digits are enough.
    pub(crate) fn number(&self, value: Value) -> String {
        if self.editor.question().clearance { rounded(value) } else { self.shown(value) }
    }

    pub(crate) fn shown(&self, value: Value) -> String {
        editing::shown(value, self.surface().cell_type())
    }
}

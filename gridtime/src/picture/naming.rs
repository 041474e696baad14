//! What to call the values that a question sees.

use std::fmt::Display;

use crate::Document;

/// A name and a unit for a document's [surface](Document::surface).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Naming<'a> {
    /// Never empty.
    pub name: &'a str,
    /// May be empty.
    pub unit: &'a str,
}

impl<'a> Naming<'a> {
    /// The document's own, unless its question replaces the values with their clearance.
    pub fn of(document: &'a Document) -> Self {
        if document.query.clearance {
            return Self::of_clearance(document);
        }
        let (name, unit) = (document.quantity.name.trim(), document.quantity.unit.trim());
        Self { name: if name.is_empty() { "time" } else { name }, unit }
    }

    /// For its cells' distances from the walls.
    pub fn of_clearance(document: &'a Document) -> Self {
        let (name, unit) = (document.quantity.name.trim(), document.quantity.unit.trim());
        // The unit of some other quantity says nothing about distances.
        let is_own = name.is_empty() || name.eq_ignore_ascii_case("clearance");
        let unit = match document.map_surface().unit() {
            Some(unit) => unit.symbol,
            None if document.georeference.is_none() => "cells",
            None if is_own => unit,
            None => "",
        };
        Self { name: "clearance", unit }
    }

    /// `1679 m`
    pub fn amount(self, number: impl Display) -> String {
        format!("{number} {}", self.unit).trim_end().into()
    }

    /// `Height (m)`
    pub fn title(self) -> String {
        let name = capitalized(self.name);
        if self.unit.is_empty() { name } else { format!("{name} ({})", self.unit) }
    }
}

/// With a capital first letter, unless it looks like a symbol, such as `z` or `pH`.
pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) if letters.clone().next().is_some_and(char::is_lowercase) => {
            std::iter::once(first.to_ascii_uppercase()).chain(letters).collect()
        }
        _ => text.into(),
    }
}

//! Changing the document, and taking changes back.

mod area;
mod brush;
mod clipboard;
mod edit;
mod editor;
mod history;
mod sheet;
#[cfg(test)]
mod tests;

pub(crate) use area::{Area, Spot};
pub(crate) use brush::{Brush, Paint};
pub(crate) use clipboard::{Paste, copy};
pub(crate) use edit::Edit;
pub(crate) use editor::{Damage, Editor};
pub(crate) use history::Version;
pub(crate) use sheet::{Key, Sheet, parse_number, shown};

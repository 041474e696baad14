//! Changing the document, and taking changes back.

mod brush;
mod budget;
mod clipboard;
mod edit;
mod editor;
mod ends;
mod fillers;
mod history;
mod number;
mod sheet;
#[cfg(test)]
mod tests;

pub(crate) use gridtime::drawing::Area;

pub(crate) use brush::{Brush, Paint, SignedPos};
pub(crate) use budget::{EditBudget, OverBudget};
pub(crate) use clipboard::{Paste, copy};
pub(crate) use edit::Edit;
pub(crate) use editor::Editor;
pub(crate) use ends::{place_ends, places_of};
pub(crate) use fillers::Fillers;
pub(crate) use history::{Damage, Version};
pub(crate) use number::{parse_number, shown};
pub(crate) use sheet::{Sheet, SheetKey};

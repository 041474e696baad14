//! Source code for firmware, in Rust or C. It holds numbers and fixed words only, so no text of the
//! user's can become code.

pub(super) mod c;
mod cells;
pub(super) mod rust;
pub(crate) mod workspace;

use gridtime_nostd::{Engine, Pos};

use crate::{Document, Format};

/// What the export changes, for the user to hear.
pub(super) fn notes(document: &Document, format: Format) -> Vec<String> {
    let question = &document.query;
    let mut notes = Vec::new();
    if question.clearance && question.radius().is_none() {
        notes.push("the clearance is counted in whole cells, rounded down".into());
    }
    if format == Format::C && !matches!(question.engine, Engine::Auto | Engine::Contour) {
        notes.push("the C library has only the contour engine, which gives the same time".into());
    }
    notes
}

/// The name of a constant that takes cells to the map, its comment, and its rows.
fn placement(document: &Document) -> Option<(&str, &str, Vec<[f64; 2]>)> {
    let place = document.georeference?;
    let (first, [across, down]) = (place.center(Pos::new(0, 0)), place.steps());
    Some(if place.is_axis_aligned() {
        let steps = "what a column adds to x and a row to y";
        ("PLACEMENT", steps, vec![[first.x, first.y], [across.x, down.y]])
    } else {
        let steps = "what a column adds to both, and what a row adds";
        ("TURNED_PLACEMENT", steps, [first, across, down].map(|at| [at.x, at.y]).into())
    })
}

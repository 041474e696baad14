//! What a figure says.

use gridtime_nostd::Objective;

use crate::error::counted;
use crate::picture::drawing::{Naming, coordinates, rounded};
use crate::{Answer, Document, Georeference};

pub(super) struct Words {
    pub(super) title: String,
    pub(super) details: String,
    /// The answer's time, with its unit.
    pub(super) time: String,
    /// The values' name and unit, for an axis.
    pub(super) quantity: String,
    /// The map's axes: across, and up.
    pub(super) axes: [String; 2],
}

impl Words {
    pub(super) fn of(document: &Document, answer: Option<&Answer>) -> Self {
        let naming = Naming::of(document);
        let amount = |value| naming.amount(rounded(value));
        let time = answer.map(|answer| amount(answer.time())).unwrap_or_default();
        let title = format!("Bottleneck {}: {time}", naming.name);
        let rise = match document.query.objective() {
            Objective::Minimax => "above",
            Objective::Maximin => "below",
        };
        let details = |answer: &Answer| {
            let pos = answer.bottleneck();
            let point = document.georeference.map(|it| format!(" ({})", coordinates(&it, pos)));
            let place = match answer.route()[0] == pos {
                true => "the start itself".into(),
                false => format!("{} {rise} the start", amount(answer.rise())),
            };
            format!(
                "At row {}, column {}{}, which is {place}. The route has {}.",
                pos.row,
                pos.col,
                point.unwrap_or_default(),
                counted(answer.route().len() - 1, "step"),
            )
        };
        let axes = match (
            document.georeference.filter(Georeference::is_axis_aligned),
            &document.coordinate_system,
        ) {
            (None, _) => ["Column", "Row"].map(String::from),
            (_, None) => ["x", "y"].map(String::from),
            (_, Some(system)) if system.is_geographic() => {
                ["Longitude", "Latitude"].map(|axis| format!("{axis} ({system})"))
            }
            (_, Some(system)) => {
                let parts = [document.ground().length_unit, system.to_string()];
                let units = parts.join(", ");
                ["x", "y"].map(|axis| format!("{axis} ({})", units.trim_start_matches(", ")))
            }
        };
        Self {
            title: if answer.is_some() { title } else { "There is no route".into() },
            details: answer.map_or("Walls part the start from the goal.".into(), details),
            time,
            quantity: naming.title(),
            axes,
        }
    }
}

//! What a figure says.

use gridtime_nostd::Objective;

use super::Scene;
use crate::error::counted;
use crate::picture::drawing::{Naming, coordinates, rounded};
use crate::picture::markers::{MOST_MINIMA, numbered};
use crate::{Answer, Document, Georeference, Minima, Value};

pub(super) struct Words {
    pub(super) title: String,
    pub(super) details: String,
    /// The answer's time, with its unit.
    pub(super) time: String,
    /// The values' name and unit, for an axis.
    pub(super) quantity: String,
    /// The map's axes: across, and up.
    pub(super) axes: [String; 2],
    /// What those two symbols stand for.
    pub(super) circle: &'static str,
    pub(super) diamond: &'static str,
}

impl Words {
    pub(super) fn of(document: &Document, scene: &Scene) -> Self {
        let (naming, answer) = (Naming::of(document), scene.answer);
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
        let words = Self {
            title: if answer.is_some() { title } else { "There is no route".into() },
            details: answer.map_or("Walls part the start from the goal.".into(), details),
            time,
            quantity: naming.title(),
            axes,
            circle: "Start",
            diamond: "Bottleneck",
        };
        match scene.minima {
            Some(minima) => words.for_minima(minima, naming),
            None => words,
        }
    }

    fn for_minima(self, minima: &Minima, naming: Naming) -> Self {
        let (circle, many, best, rise) = match minima.objective() {
            Objective::Minimax => ("Minimum", "minima", "lowest", "rise"),
            Objective::Maximin => ("Peak", "peaks", "highest", "prominence"),
        };
        let title = match minima.len() {
            1 => format!("1 {}", circle.to_lowercase()),
            count => format!("{count} {many}"),
        };
        let amount = |value| naming.amount(rounded(value));
        let is_before =
            |a: &Value, b: &Value| (a < b) == (minima.objective() == Objective::Minimax);
        let extreme =
            minima.iter().map(|it| it.value).reduce(|a, b| if is_before(&a, &b) { a } else { b });
        let greatest = minima.iter().find_map(|minimum| minimum.lake);
        let drawn = numbered(minima).len();
        let sentences = [
            extreme.map(|value| format!("The {best} is at {}.", amount(value))),
            greatest.map(|lake| format!("The greatest {rise} is {}.", amount(lake.rise))),
            (minima.len() > drawn).then(|| format!("The tree shows {drawn} of them.")),
            (minima.len() > MOST_MINIMA).then(|| format!("The map shows the first {MOST_MINIMA}.")),
        ];
        let details = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        Self { title, details, circle, diamond: "Pass", ..self }
    }
}

//! What a figure says.

use gridtime_nostd::Objective;

use crate::error::{Result, counted};
use crate::picture::drawing::{Naming, capitalized, coordinates, rounded};
use crate::picture::map::Scene;
use crate::picture::markers::{MOST_MINIMA, numbered};
use crate::picture::profile::bottleneck_step;
use crate::{Answer, Document, Minima, Value, Verdict};

pub(super) struct Words {
    pub(super) title: String,
    pub(super) details: String,
    /// The bottleneck's value, and that as text with its unit. Where steps take time, it is not the
    /// answer's time.
    pub(super) bottleneck: Option<f64>,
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
    pub(super) fn of(document: &Document, scene: &Scene) -> Result<Self> {
        let naming = Naming::of(document);
        let value = scene.answer.map(|answer| answer.profile()[bottleneck_step(answer)]);
        let time = value.map(|value| naming.amount(rounded(value))).unwrap_or_default();
        let [title, details] = match scene.minima {
            Some(minima) => of_minima(minima, naming),
            None => of_answer(document, scene.answer, naming)?,
        };
        let [circle, diamond] = match scene.minima.map(Minima::objective) {
            Some(Objective::Minimax) => ["Minimum", "Pass"],
            Some(Objective::Maximin) => ["Peak", "Pass"],
            None => ["Start", "Bottleneck"],
        };
        let unit = &document.ground().length_unit;
        let axes = match (document.georeference, &document.coordinate_system) {
            (None, _) => ["Column", "Row"].map(String::from),
            (Some(place), _) if !place.is_axis_aligned() => {
                ["distance across", "distance down"].map(|name| Naming { name, unit }.title())
            }
            (_, None) => ["x", "y"].map(String::from),
            (_, Some(system)) if system.is_geographic() => {
                ["Longitude", "Latitude"].map(|axis| format!("{axis} ({system})"))
            }
            (_, Some(system)) => {
                let units = format!("{unit}, {system}");
                ["x", "y"].map(|axis| format!("{axis} ({})", units.trim_start_matches(", ")))
            }
        };
        let (bottleneck, quantity) = (value.map(Value::to_f64), naming.title());
        Ok(Self { title, details, bottleneck, time, quantity, axes, circle, diamond })
    }
}

/// The title and the details.
fn of_answer(document: &Document, answer: Option<&Answer>, naming: Naming) -> Result<[String; 2]> {
    let verdict = document.query.verdict(document, answer)?;
    let sentence = |verdict: Verdict| format!("{}.", capitalized(&verdict.to_string()));
    let Some(answer) = answer else {
        return Ok(["There is no route".into(), sentence(verdict.unwrap_or(Verdict::CutOff))]);
    };
    let (pos, time) = (answer.bottleneck(), naming.amount(rounded(answer.time())));
    let point = document.georeference.map(|it| format!(" ({})", coordinates(&it, pos)));
    let cell = format!("row {}, column {}{}", pos.row, pos.col, point.unwrap_or_default());
    let rise = naming.amount(rounded(answer.rise()));
    let rise = match document.query.objective() {
        _ if answer.route()[0] == pos => "the start itself".into(),
        Objective::Minimax => format!("{rise} above the start"),
        Objective::Maximin => format!("{rise} below the start"),
    };
    let (title, details) = match verdict {
        Some(verdict) => ("Radius".into(), sentence(verdict)),
        None if document.query.step_time.is_some() => {
            ("Earliest arrival".into(), format!("The last cell that it waits for is at {cell}."))
        }
        None => (format!("Bottleneck {}", naming.name), format!("At {cell}, which is {rise}.")),
    };
    let steps = counted(answer.route().len() - 1, "step");
    Ok([format!("{title}: {time}"), format!("{details} The route has {steps}.")])
}

/// The title and the details.
fn of_minima(minima: &Minima, naming: Naming) -> [String; 2] {
    let (one, many, best, rise) = match minima.objective() {
        Objective::Minimax => ("minimum", "minima", "lowest", "rise"),
        Objective::Maximin => ("peak", "peaks", "highest", "prominence"),
    };
    let title = match minima.len() {
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    };
    let amount = |value| naming.amount(rounded(value));
    let is_before = |a: &Value, b: &Value| (a < b) == (minima.objective() == Objective::Minimax);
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
    [title, details]
}

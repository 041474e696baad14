//! The answer as text for a person.

use std::collections::HashSet;

use console::{Term, style};
use gridtime::gridtime_nostd::{End, Objective, Pos, Wrap};
use gridtime::{Answer, Document, MapPoint, Named, Place, Value, Verdict};

/// The most rows to draw, and the width to assume in a pipe.
const MOST_ROWS: usize = 50;
const USUAL_WIDTH: usize = 80;
const PROFILE_WIDTH: usize = 48;

pub(crate) fn for_a_person(
    document: &Document,
    answer: Option<&Answer>,
    verdict: Option<Verdict>,
) -> String {
    let mut text = match (answer, verdict) {
        (Some(answer), _) => summary(document, answer, verdict),
        (None, Some(verdict @ Verdict::TooWide { tightest, .. })) => {
            format!("No route, since {verdict}{}.\n", aside_on_map(document, tightest))
        }
        (None, _) => no_route(document),
    };
    text.extend(drawing(document, answer));
    text
}

fn no_route(document: &Document) -> String {
    let [starts, goals] = [End::Start, End::Goal].map(|end| {
        let places = document.query.places(end, document.raster.size());
        places.iter().map(Place::to_string).collect::<Vec<_>>().join(" and ")
    });
    format!("No route: walls separate the start {starts} from the goal {goals}.\n")
}

fn summary(document: &Document, answer: &Answer, verdict: Option<Verdict>) -> String {
    let (route, steps) = (answer.route(), answer.route().len() - 1);
    let unit = format!(" {}", document.quantity.unit);
    let unit = unit.trim_end();
    let (label, rise) = match document.query.objective() {
        _ if document.query.clearance => ("Clearance:", "Narrows by:"),
        Objective::Minimax => ("Least time:", "Rise:"),
        Objective::Maximin => ("Greatest time:", "Drop:"),
    };
    let (on_map, pass) = (|pos| on_map(document, pos), aside_on_map(document, answer.bottleneck()));
    let noun = if steps == 1 { "step" } else { "steps" };
    let size = document.raster.size();
    let wrapping = match document.query.wrap {
        Wrap::None => String::new(),
        wrap => format!(", with wrap {}", wrap.name()),
    };
    let mut lines = vec![
        (label, format!("{}{unit}", style(answer.time()).bold())),
        ("Bottleneck:", format!("{}{pass}", answer.bottleneck())),
        (
            rise,
            format!(
                "{}{unit} from the start's {}{unit}",
                answer.rise().rounded(),
                answer.profile()[0].rounded()
            ),
        ),
        (
            "Route:",
            format!("{steps} {noun} from {} to {} on a grid of {size}", route[0], route[steps]),
        ),
        ("Neighbors:", format!("{}{wrapping}", document.query.neighbors().name())),
    ];
    if let Some(verdict) = verdict {
        // Every cell on which it fits is as good as any other, so none is a bottleneck.
        let radius = style(answer.time()).bold();
        lines.splice(..3, [("Radius:", format!("{radius}: {verdict}"))]);
    }
    if let Some(step) = document.query.step_time {
        let start = answer.arrivals()[0].rounded();
        lines[0].0 = "Arrival:";
        lines[2] = (
            "On the way:",
            format!("{}{unit} from {start}{unit}, at {step}{unit} a step", answer.rise().rounded()),
        );
    }
    let ends = on_map(route[0]).zip(on_map(route[steps]));
    lines.extend(ends.map(|(start, goal)| ("On the map:", format!("from {start} to {goal}"))));
    lines.extend(
        profile(answer.profile(), document.query.objective()).map(|line| ("Profile:", line)),
    );
    lines.iter().map(|(label, line)| format!("{label:14} {line}\n")).collect()
}

fn on_map(document: &Document, pos: Pos) -> Option<String> {
    let place = document.georeference?;
    let (MapPoint { x, y }, [across, down]) = (place.center(pos), place.steps());
    let (width, height) = (across.x.hypot(down.x), across.y.hypot(down.y));
    Some(format!("x {}, y {}", coordinate(x, width), coordinate(y, height)))
}

fn aside_on_map(document: &Document, pos: Pos) -> String {
    on_map(document, pos).map_or(String::new(), |at| format!(" ({at} on the map)"))
}

/// To about a thousandth of a cell, since finer digits are those of a file's rounding.
fn coordinate(at: f64, cell: f64) -> Value {
    let scale = 10_f64.powf((3.0 - cell.log10().round()).clamp(1.0, 300.0));
    Value::from((at * scale).round() / scale).rounded()
}

/// A bar for each cell, or on a long route for the worst cell of each stretch. `None` if it is flat.
fn profile(times: &[Value], objective: Objective) -> Option<String> {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let times: Vec<_> = times.iter().map(|time| time.to_f64()).collect();
    let finite = times.iter().copied().filter(|time| time.is_finite());
    let (low, high) = (finite.clone().reduce(f64::min)?, finite.reduce(f64::max)?);
    let worse = if objective == Objective::Minimax { f64::max } else { f64::min };
    let bars: String = times
        .chunks(times.len().div_ceil(PROFILE_WIDTH))
        .filter_map(|stretch| stretch.iter().copied().reduce(worse))
        .map(|time| BARS[(((time - low) / (high - low) * 7.0).round() as usize).min(7)])
        .collect();
    (low < high).then(|| {
        format!("{bars} {} to {}", Value::from(low).rounded(), Value::from(high).rounded())
    })
}

/// The grid with its route marked, if it fits the terminal.
fn drawing(document: &Document, answer: Option<&Answer>) -> Option<String> {
    let size = document.raster.size();
    let room = Term::stdout().size_checked().map_or(USUAL_WIDTH, |(_, cols)| cols.into());
    if size.rows > MOST_ROWS || size.cols > room {
        return None;
    }
    let labels: Vec<_> = document
        .surface()
        .ok()?
        .values()
        .map(|cell| cell.map_or("#".into(), |value| value.to_string()))
        .collect();
    let width = labels.iter().map(String::len).max()?;
    if size.cols * (width + 2) > room {
        return None;
    }
    let route: HashSet<_> = answer.map_or(&[][..], Answer::route).iter().collect();
    let mut text = String::from("\n");
    for (pos, label) in size.positions().zip(labels) {
        let cell = match answer {
            Some(answer) if answer.bottleneck() == pos => {
                style(format!("<{label:>width$}>")).red().bold()
            }
            _ if route.contains(&pos) => style(format!("[{label:>width$}]")).green(),
            _ => style(format!(" {label:>width$} ")),
        };
        text += &cell.to_string();
        if pos.col + 1 == size.cols {
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
    }
    let walls = (document.raster.wall_count() > 0).then_some("# wall");
    let key: Vec<_> =
        answer.map(|_| "[ ] route   < > bottleneck").into_iter().chain(walls).collect();
    Some(format!("{text}\n{}\n", key.join("   ")))
}

//! The answer as text, for a script or for a person.

use std::collections::HashSet;

use console::{Term, style};
use gridtime::gridtime_nostd::{Objective, Pos, Size};
use gridtime::{Answer, Document, MapPoint};

/// The most rows to draw, and the width to assume in a pipe.
const MOST_ROWS: usize = 50;
const USUAL_WIDTH: usize = 80;

fn bottleneck_on_map(document: &Document, answer: &Answer) -> Option<MapPoint> {
    Some(document.georeference?.center(answer.bottleneck()))
}

pub(crate) fn json(document: &Document, answer: Option<&Answer>) -> String {
    let pair = |pos: Pos| format!("[{}, {}]", pos.row, pos.col);
    let or_null = |text: Option<String>| text.unwrap_or("null".into());
    // JSON has no word for infinity, but its readers take an overflowing number for it.
    let time = or_null(answer.map(|answer| answer.time().to_string().replace("inf", "1e999")));
    let bottleneck = or_null(answer.map(|answer| pair(answer.bottleneck())));
    let path: Vec<_> = answer.map_or(&[][..], Answer::route).iter().copied().map(pair).collect();
    let Size { rows, cols } = document.raster.size();
    let on_map = document.georeference.map_or(String::new(), |_| {
        let point = answer.and_then(|answer| bottleneck_on_map(document, answer));
        format!(
            r#", "bottleneck_map": {}"#,
            or_null(point.map(|MapPoint { x, y }| format!(r#"{{"x": {x}, "y": {y}}}"#)))
        )
    });
    format!(
        r#"{{"time": {time}, "bottleneck": {bottleneck}, "path": [{}], "rows": {rows}, "cols": {cols}{on_map}}}"#,
        path.join(", ")
    ) + "\n"
}

pub(crate) fn for_a_person(document: &Document, answer: Option<&Answer>) -> String {
    let size = document.raster.size();
    let (start, goal) = (document.query.start(), document.query.goal(size));
    let mut text = match answer {
        None => format!("No route: walls part the start {start} from the goal {goal}.\n"),
        Some(answer) => {
            let label = match document.query.objective() {
                Objective::Minimax => "Least time:   ",
                Objective::Maximin => "Greatest time:",
            };
            let on_map = bottleneck_on_map(document, answer)
                .map_or(String::new(), |MapPoint { x, y }| format!(" (x {x}, y {y} on the map)"));
            let steps = answer.route().len() - 1;
            let unit = if steps == 1 { "step" } else { "steps" };
            format!(
                "{label} {}\nBottleneck:    {}{on_map}\nRoute:         {steps} {unit} from {start} to {goal} on a grid of {size}\n",
                style(answer.time()).bold(),
                answer.bottleneck()
            )
        }
    };
    text.extend(drawing(document, answer));
    text
}

/// The grid with its route marked, if it fits the terminal.
fn drawing(document: &Document, answer: Option<&Answer>) -> Option<String> {
    let size = document.raster.size();
    let room = Term::stdout().size_checked().map_or(USUAL_WIDTH, |(_, cols)| cols.into());
    if size.rows > MOST_ROWS || size.cols > room {
        return None;
    }
    let labels: Vec<_> = document
        .raster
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

//! The flags that ask a question, and what is said about its ends.

use anyhow::{Result, anyhow};
use clap::Args;
use gridtime::gridtime_nostd::{self, End, Engine, Neighbors, Objective, Wrap};
use gridtime::{Document, ErrorKind, Place, Quantity, RouteKind, Value};

use crate::named::named;
use crate::terminal::say;

/// What is not given here is taken from the document.
#[derive(Args)]
pub(crate) struct Question {
    /// R,C counted from 0; xy:X,Y on the map; edge; outside (the edge, and the no-data joined to it); or walls. May be repeated [default: top left]
    #[arg(long, value_name = "END", allow_hyphen_values = true)]
    start: Vec<Place>,
    /// As --start, or any cell that is lower or higher than the start; higher implies --maximin [default: bottom right]
    #[arg(long, value_name = "END", allow_hyphen_values = true)]
    goal: Vec<Place>,
    #[command(flatten)]
    rules: Rules,
    /// The fewest steps, or along the valley floor [default: shortest]
    #[arg(long, value_parser = named::<RouteKind>(), ignore_case = true)]
    route: Option<RouteKind>,
    /// All give the same time and route length [default: auto, the fastest]
    #[arg(long, value_parser = named::<Engine>(), ignore_case = true)]
    engine: Option<Engine>,
    #[command(flatten)]
    naming: Naming,
}

#[derive(Args)]
pub(crate) struct Naming {
    /// What the values are, such as height, for a figure or a document
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// Their unit, such as m
    #[arg(long, value_name = "TEXT")]
    unit: Option<String>,
}

#[derive(Args)]
pub(crate) struct Rules {
    /// Which cells are one step apart; 8-strict cuts no locked corner [default: 8 with coordinates, but 8-strict in a ROS map or for clearance; else 4]
    #[arg(long, value_parser = named::<Neighbors>(), ignore_case = true)]
    neighbors: Option<Neighbors>,
    /// Find the greatest time such that cells at or above it join the ends
    #[arg(long, overrides_with = "minimax")]
    maximin: bool,
    /// Find the least time, even if the document asks for maximin or for clearance
    #[arg(long, overrides_with = "maximin")]
    minimax: bool,
    /// The last row touches the first, or the last column [default: as the file declares]
    #[arg(long, value_parser = named::<Wrap>(), ignore_case = true)]
    wrap: Option<Wrap>,
    /// A cell better than this counts as this, so the route takes no detour for it
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    good_enough: Option<Value>,
    /// Each open cell counts as its distance to the nearest wall or border; implies --maximin
    #[arg(long, conflicts_with = "minimax")]
    clearance: bool,
    /// A round robot of this radius must fit, in map units (meters for degrees and Web Mercator) or else in cells; short for --clearance --good-enough R
    #[arg(long, value_name = "R", value_parser = radius, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["minimax", "good_enough"])]
    radius: Option<Value>,
    /// Each step takes this long, and the route may wait for a cell to unlock
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    step_time: Option<Value>,
}

impl Question {
    pub(crate) fn apply_to(&self, document: &mut Document) {
        let question = &mut document.query;
        if !self.goal.is_empty() {
            question.set_places(End::Goal, self.goal.clone());
        }
        question.route = self.route.unwrap_or(question.route);
        question.engine = self.engine.unwrap_or(question.engine);
        self.rules.apply_to(document, &self.start);
        self.naming.apply_to(document);
    }

    pub(crate) fn names(&self, end: End) -> bool {
        !if end == End::Start { &self.start } else { &self.goal }.is_empty()
    }

    pub(crate) fn has_step_time(&self) -> bool {
        self.rules.step_time.is_some()
    }

    pub(crate) fn changes_cells(&self) -> bool {
        self.rules.clearance || self.rules.good_enough.or(self.rules.radius).is_some()
    }
}

impl Naming {
    pub(crate) fn apply_to(&self, document: &mut Document) {
        let Quantity { name, unit } = std::mem::take(&mut document.quantity);
        document.quantity = Quantity {
            name: self.name.clone().unwrap_or(name),
            unit: self.unit.clone().unwrap_or(unit),
        };
    }
}

impl Rules {
    pub(crate) fn apply_to(&self, document: &mut Document, starts: &[Place]) {
        let question = &mut document.query;
        if !starts.is_empty() {
            question.starts = starts.to_vec();
        }
        if self.clearance || self.radius.is_some() || self.minimax {
            question.set_clearance(!self.minimax);
        }
        if self.maximin || self.minimax {
            question.objective = if self.maximin { Objective::Maximin } else { Objective::Minimax };
        }
        question.neighbors = self.neighbors.unwrap_or(question.neighbors);
        question.wrap = self.wrap.unwrap_or(question.wrap);
        question.good_enough = self.radius.or(self.good_enough).or(question.good_enough);
        question.step_time = self.step_time.or(question.step_time);
    }
}

fn radius(text: &str) -> Result<Value, &'static str> {
    let is_length = |radius: &Value| (0.0..f64::INFINITY).contains(&radius.to_f64());
    text.parse()
        .ok()
        .filter(is_length)
        .ok_or("expected a length that is not negative, such as 0.22")
}

pub(crate) fn say_notes(document: &Document, ends: &[End], name: &str) {
    if let Some(note) = ends.iter().find_map(|&end| document.note_on(end)) {
        say(format_args!("note: {name}: {note}"));
    }
}

pub(crate) fn flag_of(end: End) -> &'static str {
    if end == End::Start { "--start" } else { "--goal" }
}

pub(crate) fn check_end(document: &Document, end: End) -> Result<()> {
    document.cells_of(end).map(drop).map_err(|error| with_advice(error, flag_of))
}

/// Names the flag that moves an end, since many maps have no data in their corners.
pub(crate) fn with_advice(
    error: gridtime::Error,
    flag_of: fn(End) -> &'static str,
) -> anyhow::Error {
    use gridtime_nostd::Error::{OnWall, Outside};
    match error.kind() {
        ErrorKind::Search(OnWall { end, .. } | Outside { end, .. }) => {
            anyhow!("{error}; choose another cell with {}", flag_of(end))
        }
        _ => error.into(),
    }
}

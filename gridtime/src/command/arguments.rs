//! The command line.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use gridtime::gridtime_nostd::{Engine, Neighbors, Objective, Pos, Query, Size};
use gridtime::{GridKind, Named};

use crate::files::{Input, Output};

/// Each cell of a grid unlocks at some time. gridtime finds the least time at which the goal can be
/// reached from the start, and the route.
#[derive(Parser)]
#[command(
    name = "gridtime",
    version,
    after_help = "\
Examples:
  echo '[[0,2],[1,3]]' | gridtime solve -
  gridtime generate terrain --size 200x300 -o hills.asc
  gridtime solve hills.asc --start 10,20 --goal 180,250 --picture pass.png
  gridtime map hills.asc --from edge -o filled.asc
  gridtime convert hills.asc -o map.rs

Exit codes: 0 done, 1 no route, 2 bad input."
)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find the least time, the bottleneck and a shortest route
    #[command(after_help = "\
Examples:
  gridtime solve grid.csv
  gridtime solve dem.tif --start 94,83 --goal 84,251 --neighbors 8 --json
  gridtime solve floor.pgm --maximin --wall 0 --picture route.png

Exit codes: 0 solved, 1 no route, 2 bad input or an end on a wall.")]
    Solve(Solve),
    /// Write the arrival time of every cell
    #[command(after_help = "\
Examples:
  gridtime map dem.tif --from 94,83 -o arrival.asc
  gridtime map dem.asc --from edge --neighbors 8 -o filled.asc")]
    Map(Map),
    /// Write a grid in another format, or as Rust source for firmware
    #[command(after_help = "\
Examples:
  gridtime convert dem.tif -o dem.asc
  gridtime convert floor.png --start 5,5 --goal 60,90 -o map.rs")]
    Convert(Convert),
    /// Write a seeded grid
    #[command(after_help = "\
Examples:
  gridtime generate maze --size 41x61 --seed 7 -o maze.png
  gridtime generate permutation --size 8x8 -o - | gridtime solve -")]
    Generate(Generate),
}

#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    pub(crate) question: Question,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
    /// Also save a picture of the heat map, the route, the ends and the bottleneck
    #[arg(long, value_name = "OUT.png", value_parser = png_path)]
    pub(crate) picture: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) input: Input,
}

#[derive(Args)]
pub(crate) struct Map {
    #[command(flatten)]
    pub(crate) output: Output,
    /// Where to arrive from; from the edge, the map is the grid with its depressions filled [default: the start]
    #[arg(long, value_name = "R,C|edge", value_parser = map_origin)]
    pub(crate) from: Option<MapOrigin>,
    #[command(flatten)]
    pub(crate) rules: Rules,
    #[command(flatten)]
    pub(crate) input: Input,
}

#[derive(Clone, Copy)]
pub(crate) enum MapOrigin {
    Cell(Pos),
    Edge,
}

#[derive(Args)]
pub(crate) struct Convert {
    #[command(flatten)]
    pub(crate) output: Output,
    #[command(flatten)]
    pub(crate) question: Question,
    #[command(flatten)]
    pub(crate) input: Input,
}

#[derive(Args)]
pub(crate) struct Generate {
    /// The kind of grid
    #[arg(value_parser = named::<GridKind>(), ignore_case = true)]
    pub(crate) kind: GridKind,
    /// Rows and columns
    #[arg(long, value_name = "ROWSxCOLS", value_parser = size)]
    pub(crate) size: Size,
    /// The same seed always gives the same grid
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    #[command(flatten)]
    pub(crate) output: Output,
}

/// What is not given here is taken from the document.
#[derive(Args)]
pub(crate) struct Question {
    /// Row and column, counted from 0 [default: top left]
    #[arg(long, value_name = "R,C", value_parser = pos, allow_hyphen_values = true)]
    pub(crate) start: Option<Pos>,
    /// Row and column, counted from 0 [default: bottom right]
    #[arg(long, value_name = "R,C", value_parser = pos, allow_hyphen_values = true)]
    pub(crate) goal: Option<Pos>,
    #[command(flatten)]
    rules: Rules,
    /// All give the same time and route length [default: auto, the fastest]
    #[arg(long, value_parser = engine(), ignore_case = true)]
    engine: Option<Engine>,
}

#[derive(Args)]
pub(crate) struct Rules {
    /// Which cells are one step apart; 8-strict cuts no locked corner [default: 4]
    #[arg(long, value_parser = named::<Neighbors>(), ignore_case = true)]
    neighbors: Option<Neighbors>,
    /// Find the greatest time such that cells at or above it join the ends
    #[arg(long, overrides_with = "minimax")]
    maximin: bool,
    /// Find the least time, even if the document asks for maximin
    #[arg(long, overrides_with = "maximin")]
    minimax: bool,
}

impl Question {
    pub(crate) fn applied_to(&self, query: Query) -> Query {
        let query = self
            .rules
            .applied_to(query)
            .with_start(self.start.unwrap_or(query.start()))
            .with_engine(self.engine.unwrap_or(query.engine()));
        self.goal.map_or(query, |goal| query.with_goal(goal))
    }
}

impl Rules {
    pub(crate) fn applied_to(&self, query: Query) -> Query {
        let objective = match (self.maximin, self.minimax) {
            (true, _) => Objective::Maximin,
            (_, true) => Objective::Minimax,
            _ => query.objective(),
        };
        query.with_objective(objective).with_neighbors(self.neighbors.unwrap_or(query.neighbors()))
    }
}

fn names<T: Named>() -> impl Iterator<Item = &'static str> {
    T::NAMES.iter().map(|&(_, name)| name)
}

fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names::<T>()).try_map(|name| T::from_name(&name))
}

fn engine() -> impl TypedValueParser<Value = Engine> {
    let choices = PossibleValuesParser::new(["auto"].into_iter().chain(names::<Engine>()));
    choices.map(|name| Engine::from_name(&name).unwrap_or(Engine::Contour))
}

fn pair(text: &str, between: &[char]) -> Option<(usize, usize)> {
    let (first, second) = text.trim_matches(['(', ')', '[', ']']).split_once(between)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

fn pos(text: &str) -> Result<Pos, &'static str> {
    let (row, col) =
        pair(text, &[',']).ok_or("expected a row and a column, counted from 0, such as 3,7")?;
    Ok(Pos::new(row, col))
}

fn size(text: &str) -> Result<Size, &'static str> {
    let (rows, cols) =
        pair(text, &['x', 'X', '×']).ok_or("expected rows and columns, such as 40x60")?;
    Ok(Size::new(rows, cols))
}

fn map_origin(text: &str) -> Result<MapOrigin, &'static str> {
    if text.eq_ignore_ascii_case("edge") {
        return Ok(MapOrigin::Edge);
    }
    pos(text).map(MapOrigin::Cell).map_err(|_| "expected edge, or a row and a column such as 3,7")
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
    };
    Some(PathBuf::from(text))
        .filter(is_png)
        .ok_or("the picture is a PNG, so its name must end in .png")
}

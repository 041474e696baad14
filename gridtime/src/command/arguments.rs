//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use gridtime::GridKind;
use gridtime::gridtime_nostd::Size;

use crate::files::{Input, Output};
use crate::lakes::{Basins, Map, Minima};
use crate::named::named;
use crate::picture::PictureFile;
use crate::question::Question;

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
  gridtime map hills.asc --from outside -o filled.asc
  gridtime convert hills.asc -o map.rs

Exit codes: 0 done, 1 no route, 2 bad input."
)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find the least time, the bottleneck and the route
    #[command(after_help = "\
Examples:
  gridtime solve grid.csv
  gridtime solve dem.tif --start 94,83 --goal 84,251 --neighbors 8 --json
  gridtime solve fes.dat --start xy:-1.5,1.1 --goal xy:1,-0.7 --route lowest
  gridtime solve floor.pgm --maximin --wall 0 --picture route.png
  gridtime solve dem.tif --pairs pairs.csv --times-only

Exit codes: 0 solved, 1 no route, 2 bad input or an end on a wall.")]
    Solve(Solve),
    /// Write the arrival time of every cell
    #[command(after_help = "\
Examples:
  gridtime map dem.tif --from 94,83 -o arrival.asc
  gridtime map dem.tif --from outside --neighbors 8 -o filled.tif
  gridtime map dem.tif --from outside --max-area 5000 -o pits-filled.tif")]
    Map(Map),
    /// List the depressions, deepest first
    #[command(after_help = "\
Examples:
  gridtime basins dem.tif --neighbors 8 | head
  gridtime basins dem.tif --from walls -o basins.csv
  gridtime basins dem.tif -o lakes.geojson")]
    Basins(Basins),
    /// List every local minimum, with the pass that it spills over and its lake
    #[command(after_help = "\
Examples:
  gridtime minima fes.dat --min-rise 2.5 --picture tree.png --figure
  gridtime minima dem.tif --from outside -o pits.geojson")]
    Minima(Minima),
    /// List every peak, with its key col and its prominence
    #[command(after_help = "\
Examples:
  gridtime peaks dem.tif --min-rise 100
  gridtime peaks dem.tif --min-rise 30 -o peaks.geojson")]
    Peaks(Minima),
    /// Write a grid in another format, or as Rust or C source for firmware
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
    /// Answer each row of start_row,start_col,goal_row,goal_col, or of start_x,start_y,goal_x,goal_y under that header, with a line of JSON
    #[arg(long, value_name = "FILE.csv", conflicts_with_all = ["start", "goal", "picture"])]
    pub(crate) pairs: Option<PathBuf>,
    /// Give each pair's time alone, which is several times as quick
    #[arg(long, requires = "pairs")]
    pub(crate) times_only: bool,
    #[command(flatten)]
    pub(crate) picture: PictureFile,
    /// Also save the route, as a table or for a GIS
    #[arg(long, value_name = "OUT.csv|OUT.geojson", value_parser = route_path, conflicts_with = "pairs")]
    pub(crate) save_route: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) input: Input,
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

fn size(text: &str) -> Result<Size, &'static str> {
    let sides = text.trim_matches(['(', ')', '[', ']']).split_once(['x', 'X', '×']);
    let size = sides.and_then(|(rows, cols)| {
        Some(Size::new(rows.trim().parse().ok()?, cols.trim().parse().ok()?))
    });
    size.ok_or("expected rows and columns, such as 40x60")
}

fn route_path(text: &str) -> Result<PathBuf, gridtime::Error> {
    gridtime::RouteFormat::of_path(text).map(|_| text.into())
}

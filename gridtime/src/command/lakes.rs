//! The subcommands that flood the whole grid: `map`, `basins`, `minima` and `peaks`.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use gridtime::gridtime_nostd::{End, Objective};
use gridtime::{Basin, Document, Format, Ground, Place, RouteFormat, Value};

use crate::files::{Input, Output};
use crate::guard::{Guard, is_stream};
use crate::picture::PictureFile;
use crate::question::{self, Naming, Rules};
use crate::terminal::{say, with_progress};

#[derive(Args)]
pub(crate) struct Map {
    #[command(flatten)]
    output: Output,
    /// Where to arrive from, as for solve's --start; from outside, the map is the grid with its depressions filled [default: the start]
    #[arg(long, value_name = "END", allow_hyphen_values = true)]
    from: Vec<Place>,
    /// Write the arrival time less the cell's own: the depth of the water
    #[arg(long, conflicts_with = "radius")]
    depth: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    input: Input,
}

#[derive(Args)]
pub(crate) struct Basins {
    /// A table (.csv), a polygon for each (.geojson), or each cell's basin by its row of the table (.tif or any other grid) [default: print the table]
    #[arg(short, long, value_name = "OUT", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    /// Where the grid drains, as for solve's --start
    #[arg(long, value_name = "END", allow_hyphen_values = true, default_value = "outside")]
    from: Vec<Place>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    input: Input,
}

#[derive(Args)]
pub(crate) struct Minima {
    /// A table (.csv) or a point for each (.geojson) [default: print the table]
    #[arg(short, long, value_name = "OUT", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    /// Where the grid drains, as for solve's --start [default: nowhere]
    #[arg(long, value_name = "END", allow_hyphen_values = true)]
    from: Vec<Place>,
    /// List only those whose depth, barrier or prominence is at least this
    #[arg(long, value_name = "D", value_parser = amount, allow_hyphen_values = true)]
    min_rise: Option<Value>,
    #[command(flatten)]
    picture: PictureFile,
    #[command(flatten)]
    naming: Naming,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    input: Input,
}

#[derive(Args)]
struct Limits {
    /// Leave a basin of a greater area as it is; in the units of the table's area
    #[arg(long, value_name = "A", value_parser = amount, allow_hyphen_values = true, conflicts_with = "radius")]
    max_area: Option<Value>,
    /// Leave a deeper basin as it is
    #[arg(long, value_name = "D", value_parser = amount, allow_hyphen_values = true, conflicts_with = "radius")]
    max_depth: Option<Value>,
}

impl Limits {
    fn are_set(&self) -> bool {
        self.max_area.or(self.max_depth).is_some()
    }

    fn admit(&self, basin: Basin) -> bool {
        // An area is a sum, and ten cells of 0.1 must not be over a limit of 1.
        self.max_area.is_none_or(|most| basin.area <= most.to_f64() * (1.0 + 1e-9))
            && self.max_depth.is_none_or(|most| basin.depth <= most)
    }
}

impl Map {
    pub(crate) fn run(&self) -> Result<()> {
        let format = self.output.format()?;
        let mut guard = Guard::of([&self.output.output])?;
        let mut document = self.input.open(&mut guard)?;
        let (name, own_starts) = (self.input.name(), document.query.starts.clone());
        self.rules.apply_to(&mut document, &self.from);
        question::say_notes(&document, &[End::Start], &name);
        let mut arrivals = flood(&name, |progress| document.arrival_map(progress))?;
        if self.limits.are_set() {
            let mut basins = flood(&name, |progress| document.basins(progress))?;
            basins.retain(|basin| !self.limits.admit(basin))?;
            basins.leave_unfilled(&mut arrivals)?;
        }
        let unreached = arrivals.wall_count() - document.raster.wall_count();
        if unreached > 0 {
            let or_tight = document.query.radius().map_or("", |_| ", or that are too tight,");
            say(format_args!(
                "note: cells that walls cut off{or_tight} are walls in the map: {unreached} of them"
            ));
        }
        document = match self.depth {
            true => document.depth_map(&arrivals)?,
            false => document.with_surface(arrivals),
        };
        // From the edge, a route on the map would begin anywhere.
        if !matches!(self.from[..], [Place::Cell(_)]) {
            document.query.starts = own_starts;
        }
        self.output.save(&document, format, &guard)
    }
}

impl Basins {
    pub(crate) fn run(&self) -> Result<()> {
        let grid_format = grid_format(&self.output)?;
        let mut guard = Guard::of([&self.output])?;
        let mut document = self.input.open(&mut guard)?;
        let (name, own_radius) = (self.input.name(), document.query.radius());
        self.rules.apply_to(&mut document, &self.from);
        ensure!(
            document.query.radius().is_none_or(|radius| Some(radius) == own_radius),
            "with a radius the floor is flat wherever the robot fits, so it has no basins; \
             peaks --clearance lists the rooms and their doors"
        );
        question::say_notes(&document, &[End::Start], &name);
        let mut basins = flood(&name, |progress| document.basins(progress))?;
        if self.limits.are_set() {
            basins.retain(|basin| self.limits.admit(basin))?;
        }
        let path = &self.output;
        if grid_format.is_none() {
            say_units(&document);
        }
        match grid_format {
            Some(format) => {
                Output { output: path.clone() }.save(&basins.numbered(&document)?, format, &guard)
            }
            None if is_stream(path) => {
                Ok(gridtime::write_basins(&document, &basins, io::stdout().lock())?)
            }
            None => guard.write(path, |_| gridtime::save_basins(&document, &basins, path)),
        }
    }
}

impl Minima {
    /// Maximin lists the peaks.
    pub(crate) fn run(&self, objective: Objective) -> Result<()> {
        let path = &self.output;
        ensure!(
            grid_format(path)?.is_none(),
            "{}: the list is a .csv or a .geojson; for a grid, use gridtime basins or gridtime map",
            path.display()
        );
        let mut guard = Guard::of(self.picture.path.iter().chain([path]))?;
        let mut document = self.input.open(&mut guard)?;
        let (name, query) = (self.input.name(), &mut document.query);
        // What a document asks for the other direction has no meaning in this one.
        if query.objective() != objective {
            (query.objective, query.clearance, query.good_enough) = (objective, false, None);
        }
        self.rules.apply_to(&mut document, &self.from);
        self.naming.apply_to(&mut document);
        match (objective, document.query.objective()) {
            (Objective::Minimax, Objective::Maximin) => {
                bail!("--maximin, --clearance and --radius ask for peaks; use gridtime peaks")
            }
            (Objective::Maximin, Objective::Minimax) => {
                bail!("--minimax asks for minima; use gridtime minima")
            }
            _ if self.from.is_empty() => {}
            _ => question::say_notes(&document, &[End::Start], &name),
        }
        let mut minima = flood(&name, |progress| document.minima(&self.from, progress))?;
        if let Some(rise) = self.min_rise {
            minima.truncate(minima.count_rising(rise));
        }
        say_units(&document);
        self.picture
            .save(&document, &guard, |it, path| it.save_minima(&document, &minima, path))?;
        match is_stream(path) {
            true => Ok(gridtime::write_minima(&document, &minima, io::stdout().lock())?),
            false => guard.write(path, |_| gridtime::save_minima(&document, &minima, path)),
        }
    }
}

/// A table's columns keep their names whatever the grid, so their units are said apart.
fn say_units(document: &Document) {
    let Ground { area_unit, volume_unit, .. } = document.ground();
    if !area_unit.is_empty() {
        say(format_args!("note: areas are in {area_unit}, and volumes in {volume_unit}"));
    }
}

/// Shows the progress of `work`, and names the file and the flag in its errors.
fn flood<T>(
    name: &str,
    work: impl FnOnce(&mut dyn FnMut(f32) -> ControlFlow<()>) -> Result<T, gridtime::Error>,
) -> Result<T> {
    let found = with_progress("flooding", work);
    found.map_err(|error| question::with_advice(error, |_| "--from")).context(name.to_owned())
}

/// The format of an output that is a grid, or `None` for a list. A name with no extension, as a
/// pipe has, gets CSV.
fn grid_format(path: &Path) -> Result<Option<Format>> {
    if path.extension().is_none() || RouteFormat::of_path(path).is_ok() {
        return Ok(None);
    }
    let advice = "or geojson, which ogr2ogr converts";
    Format::of_path(path).map(Some).map_err(|error| anyhow!("{error}, {advice}"))
}

fn amount(text: &str) -> Result<Value, &'static str> {
    let amount = text.parse().ok().filter(|amount: &Value| amount.to_f64() >= 0.0);
    amount.ok_or("expected a number that is not negative")
}

//! The cells that go into flash.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::Write;

use gridtime_nostd::{End, Pos, Query};

use crate::error::{Error, ErrorKind, Result};
use crate::files::text::write_joined;
use crate::progress::Progress;
use crate::{CellType, Document, Place, Raster, Value, memory};

/// A whole number of cells may come back from map units this much too small, or too large.
const ROUNDING: f64 = 1e-9;

/// A search goes through a list of ends for many cells, so more than this take a bit a cell instead.
pub(super) const LONGEST_LIST: usize = 16;

/// In a map for a robot, a cell on its way out of a tight start. Those on which it fits have more.
const WAY_OUT: u8 = 1;

/// The cells as the question sees them, so that firmware needs no code for clearance or good-enough.
pub(super) struct Cells<'a> {
    pub(super) raster: Cow<'a, Raster>,
    pub(super) cell_type: CellType,
    /// That of the answer. It is the cell type, unless steps take time.
    pub(super) time_type: CellType,
    /// What stands for a wall among integers.
    pub(super) wall: Option<Value>,
    /// What the cells are, for a comment.
    pub(super) meaning: Vec<String>,
    /// The starts and the goals. Each has at least one cell.
    pub(super) ends: [Vec<Pos>; 2],
}

impl<'a> Cells<'a> {
    pub(super) fn of(document: &'a Document) -> Result<Self> {
        let question = &document.query;
        question.check_step_time()?;
        let ends = [ends(document, End::Start)?, ends(document, End::Goal)?];
        if let Some(radius) = question.radius() {
            return Self::for_a_robot(document, radius, ends);
        } else if question.clearance {
            return Self::of_clearance(document, ends);
        }
        let raster = document.surface()?;
        let (mut cell_type, mut wall) = cell_type_and_wall(&raster);
        let mut time_type = cell_type;
        if let Some(step) = question.step_time {
            time_type = arrival_type(&raster, cell_type, step)?;
            // Rust widens no 64-bit integer to another type.
            if cell_type.bytes() == 8 && cell_type != time_type {
                (cell_type, wall) = (time_type, None);
            }
        }
        let mut meaning = vec![match wall {
            Some(wall) => format!("The unlock times, in which `{wall}` is a wall."),
            None if raster.wall_count() > 0 => "The unlock times, in which NaN is a wall.".into(),
            None => "The unlock times.".into(),
        }];
        let good_enough = question.good_enough.filter(|time| !time.is_nan());
        meaning
            .extend(good_enough.map(|time| format!("Any better than {time} is written as that.")));
        Ok(Self { raster, cell_type, time_type, wall, meaning, ends })
    }

    /// The room is rounded down, so a route has at least as much as its time says.
    fn of_clearance(document: &Document, ends: [Vec<Pos>; 2]) -> Result<Self> {
        let (side, unit) = cell_side(document);
        let byte = |room: Value| ((room.to_f64() / side + ROUNDING) as u8).min(u8::MAX - 1);
        let meaning = vec![
            format!(
                "The distance to the nearest wall or border, in whole cells{unit}, rounded down."
            ),
            "`254` is that or more, and `255` is a wall.".into(),
        ];
        Ok(Self::of_bytes(bytes(&*document.surface()?, byte)?, u8::MAX, meaning, ends))
    }

    /// A cell that is too tight is a wall, so that any route on these cells is one that the robot fits.
    fn for_a_robot(document: &Document, radius: Value, mut ends: [Vec<Pos>; 2]) -> Result<Self> {
        let (side, unit) = cell_side(document);
        let fits = ((radius.to_f64() / side - ROUNDING).ceil() as u8).max(WAY_OUT + 1);
        let mut meaning = vec![
            format!("Where a robot of radius {radius} fits, on cells{unit}."),
            format!("It fits on `{fits}`, and `0` is a wall or too tight."),
        ];
        // With an end on a wall, there is no question yet for the robot to pass.
        if document.check_ends().is_err() {
            let free_space = document.with_surface(document.surface()?.into_owned()).raster;
            if free_space.wall_count() == free_space.size().cell_count() {
                return Err(Error::new(ErrorKind::NoRoute, "the robot does not fit on any cell"));
            }
            return Ok(Self::of_bytes(bytes(&free_space, |_| fits)?, 0, meaning, ends));
        }
        let space = document.free_space()?;
        let mut raster = bytes(&space.raster, |_| fits)?;
        ends = [space.starts, space.goals];
        if let Some(&start) = space.way_out.first() {
            let way = [&space.way_out[..], &ends[0]].concat();
            // A diagonal step needs the cells beside it.
            for (from, to) in way.iter().zip(&way[1..]) {
                for pos in [*from, Pos::new(from.row, to.col), Pos::new(to.row, from.col)] {
                    raster.set(pos, raster.get(pos).or(Some(WAY_OUT.into())))?;
                }
            }
            ends[0] = vec![start];
            meaning.push(format!("`{WAY_OUT}` is its way out of the start, which is too tight."));
        }
        Ok(Self::of_bytes(raster, 0, meaning, ends))
    }

    fn of_bytes(raster: Raster, wall: u8, meaning: Vec<String>, ends: [Vec<Pos>; 2]) -> Self {
        let (raster, wall) = (Cow::Owned(raster), Some(wall.into()));
        Self { raster, cell_type: CellType::U8, time_type: CellType::U8, wall, meaning, ends }
    }

    /// For a question that a `Query` can hold.
    pub(super) fn query(&self, document: &Document) -> Query {
        document.query.rules().with_start(self.ends[0][0]).with_goal(self.ends[1][0])
    }

    /// A line for each row, between these two texts. `literal` is given `None` for NaN.
    pub(super) fn write_rows(
        &self,
        output: &mut dyn Write,
        progress: &mut Progress,
        [before, after]: [&str; 2],
        literal: fn(Option<Value>, CellType) -> String,
    ) -> Result<()> {
        let rows = self.raster.size().rows;
        for row in 0..rows {
            progress.report_count(row, rows)?;
            write!(output, "    {before}")?;
            write_joined(output, self.raster.row(row), ", ", |output, cell| {
                Ok(output.write_all(literal(cell.or(self.wall), self.cell_type).as_bytes())?)
            })?;
            writeln!(output, "{after},")?;
        }
        Ok(())
    }
}

/// The cells that the question names. A cell on a wall is kept: firmware may choose other ends.
fn ends(document: &Document, end: End) -> Result<Vec<Pos>> {
    match document.query.places(end, document.raster.size())[..] {
        [Place::Cell(pos)] => Ok(vec![pos]),
        _ => document.cells_of(end),
    }
}

/// A type that `cell_type` widens to. It has 32 bits if even a route through every cell fits those.
fn arrival_type(raster: &Raster, cell_type: CellType, step: Value) -> Result<CellType> {
    let (Some(range), Some(step)) = (cell_type.integers(), step.to_i128()) else {
        return match raster.find(|time| !CellType::F64.holds(time)) {
            Some((pos, time)) => Err(Error::inexact(format_args!(
                "this step time needs f64 cells, which cannot hold the {time} at {pos}"
            ))),
            None => Ok(CellType::F64),
        };
    };
    let latest = raster.values().filter_map(|cell| cell?.to_i128()).max().unwrap_or(0).max(0);
    let latest = latest + step * raster.size().cell_count() as i128;
    let [narrow, wide] = if *range.start() < 0 {
        [CellType::I32, CellType::I64]
    } else {
        [CellType::U32, CellType::U64]
    };
    let is_enough =
        cell_type.bytes() <= 4 && narrow.integers().is_some_and(|times| times.contains(&latest));
    match wide.integers().is_some_and(|times| times.contains(&step)) {
        true => Ok(if is_enough { narrow } else { wide }),
        false => Err(Error::inexact(format_args!("{wide} cannot hold the step time {step}"))),
    }
}

/// A cell's shorter side, and the words for it after "cells".
fn cell_side(document: &Document) -> (f64, String) {
    let [width, height] = document.ground().cell_size;
    let side = width.min(height);
    let unit = if document.map_surface().turn().is_some() { "m" } else { "map units" };
    (side, document.georeference.map_or(String::new(), |_| format!(" of {side} {unit}")))
}

/// A byte for each open cell, with the same walls.
fn bytes(surface: &Raster, byte: impl Fn(Value) -> u8) -> Result<Raster> {
    let cells = surface.values().map(|cell| cell.map_or(0, &byte));
    Ok(surface.with_cells(memory::collected(cells)?))
}

/// The narrowest type that holds every time, and for walls among integers one more value.
fn cell_type_and_wall(raster: &Raster) -> (CellType, Option<Value>) {
    let narrowest = raster.narrowest_type();
    if raster.wall_count() == 0 || narrowest.is_float() {
        return (narrowest, None);
    }
    let used: HashSet<i128> = raster.values().filter_map(|cell| cell?.to_i128()).collect();
    let (least, most) =
        used.iter().fold((0, 0), |(least, most), &time| (time.min(least), time.max(most)));
    let spare = CellType::ALL.iter().find_map(|&cell_type| {
        let range =
            cell_type.integers().filter(|range| range.contains(&least) && range.contains(&most))?;
        let spare = range.rev().find(|time| !used.contains(time))?;
        Some((cell_type, spare.to_string().parse().ok()))
    });
    // No grid is large enough to use up a 64-bit type.
    spare.unwrap_or((narrowest, None))
}

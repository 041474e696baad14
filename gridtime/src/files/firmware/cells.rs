//! The cells that go into flash.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::Write;

use crate::error::Result;
use crate::files::text::write_joined;
use crate::progress::Progress;
use crate::{CellType, Document, Question, Raster, Value};

/// A whole number of cells may come back from map units this much too small, or too large.
const ROUNDING: f64 = 1e-9;

/// The cells as the question sees them, so that firmware needs no code for clearance or good-enough.
pub(super) struct Cells<'a> {
    pub(super) raster: Cow<'a, Raster>,
    pub(super) cell_type: CellType,
    /// What stands for a wall among integers.
    pub(super) wall: Option<Value>,
    /// What the cells are, for a comment.
    pub(super) meaning: Vec<String>,
}

impl<'a> Cells<'a> {
    pub(super) fn of(document: &'a Document) -> Result<Self> {
        let question = document.query.clone();
        if question.clearance {
            return Self::of_clearance(document, question);
        }
        let raster = document.surface()?;
        let (cell_type, wall) = cell_type_and_wall(&raster);
        let mut meaning = vec![match wall {
            Some(wall) => format!("The unlock times, in which `{wall}` is a wall."),
            None if raster.wall_count() > 0 => "The unlock times, in which NaN is a wall.".into(),
            None => "The unlock times.".into(),
        }];
        let good_enough = question.good_enough.filter(|time| !time.is_nan());
        meaning
            .extend(good_enough.map(|time| format!("Any better than {time} is written as that.")));
        Ok(Self { raster, cell_type, wall, meaning })
    }

    /// The room is rounded down and what is good enough is rounded up, so a route that reaches the
    /// latter is one that the robot fits through.
    fn of_clearance(document: &Document, mut question: Question) -> Result<Self> {
        let side =
            document.georeference.map_or(1.0, |place| place.cell_width.min(place.cell_height));
        let enough = question.good_enough.take().filter(|room| !room.is_nan());
        let enough = enough.map(|room| (room.to_f64() / side - ROUNDING).ceil().max(1.0));
        // A byte cannot say that more room than this is there.
        let enough = enough.filter(|&cells| cells <= u8::MAX.into());
        let most = enough.map_or(u8::MAX, |cells| cells as u8);
        let mut exact = document.clone();
        exact.query = question;
        let surface = exact.surface()?;
        let byte = |room: Value| ((room.to_f64() / side + ROUNDING) as u8).min(most);
        let bytes = surface.values().map(|room| room.map_or(0, byte)).collect();
        let raster = Raster::from_parts(surface.size(), bytes, surface.walls().clone());
        let unit = document.georeference.map_or(String::new(), |_| format!(" of {side} map units"));
        let meaning = vec![
            format!("The distance to the nearest wall, in whole cells{unit}, rounded down."),
            format!(
                "`0` is a wall, and `{most}` is {}.",
                if enough.is_some() { "good enough" } else { "that or more" }
            ),
        ];
        Ok(Self {
            raster: Cow::Owned(raster),
            cell_type: CellType::U8,
            wall: Some(0.into()),
            meaning,
        })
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

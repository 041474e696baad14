//! Rust source for firmware. It holds numbers and fixed names only, so no text of the user's can
//! become code.

use std::collections::HashSet;
use std::io::Write;

use gridtime_nostd::{Pos, Size};

use super::text::write_joined;
use crate::error::Result;
use crate::progress::Progress;
use crate::{CellType, Document, Raster, Value};

/// Any queue gives the right answer, and one of this size suits a small chip.
const QUEUE: usize = 64;

pub(super) fn write(
    document: &Document,
    output: &mut dyn Write,
    progress: &mut Progress,
) -> Result<()> {
    let Document { raster, query, .. } = document;
    let size @ Size { rows, cols } = raster.size();
    let (cell_type, wall) = cell_type_and_wall(raster);
    let literal = |cell: Option<Value>| literal(cell.or(wall), cell_type);

    let grid = format!("gridtime_nostd::Grid<{cell_type}, {rows}, {cols}>");
    writeln!(output, "// Written by gridtime. To solve it, with `workspace` a `MapWorkspace`:")?;
    writeln!(output, "//     gridtime_nostd::solve(&MAP, &QUERY, &mut workspace)\n")?;
    if raster.wall_count() > 0 {
        writeln!(output, "/// The unlock times, in which `{}` is a wall.", literal(None))?;
    } else {
        writeln!(output, "/// The unlock times.")?;
    }
    writeln!(output, "#[rustfmt::skip]")?;
    if cell_type.is_float() {
        writeln!(output, "#[allow(clippy::approx_constant, clippy::excessive_precision)]")?;
    }
    match wall {
        Some(_) => writeln!(
            output,
            "pub static MAP: gridtime_nostd::WithWall<{grid}> = gridtime_nostd::WithWall::new(gridtime_nostd::Grid::new(["
        )?,
        None => writeln!(output, "pub static MAP: {grid} = gridtime_nostd::Grid::new([")?,
    }
    for row in 0..rows {
        progress.report_count(row, rows)?;
        write!(output, "    [")?;
        write_joined(output, raster.row(row), ", ", |output, cell| {
            Ok(output.write_all(literal(cell).as_bytes())?)
        })?;
        writeln!(output, "],")?;
    }
    writeln!(output, "]){};\n", wall.map_or(String::new(), |wall| format!(", {wall})")))?;

    let pos = |Pos { row, col }| format!("gridtime_nostd::Pos::new({row}, {col})");
    writeln!(output, "/// The ends, the neighborhood, the objective and the engine.")?;
    writeln!(output, "pub const QUERY: gridtime_nostd::Query = gridtime_nostd::Query::new()")?;
    writeln!(
        output,
        "    .with_start({})\n    .with_goal({})",
        pos(query.start()),
        pos(query.goal(size))
    )?;
    writeln!(output, "    .with_neighbors(gridtime_nostd::Neighbors::{:?})", query.neighbors())?;
    writeln!(output, "    .with_objective(gridtime_nostd::Objective::{:?})", query.objective())?;
    writeln!(output, "    .with_engine(gridtime_nostd::Engine::{:?});\n", query.engine())?;

    let queue = QUEUE.min(size.cell_count());
    writeln!(
        output,
        "/// A workspace that fits `MAP`. `least_time` and `walk` need none.\n#[allow(dead_code)]"
    )?;
    writeln!(output, "pub type MapWorkspace =")?;
    Ok(writeln!(
        output,
        "    gridtime_nostd::Workspace<{cell_type}, {{ gridtime_nostd::marks_for({rows}, {cols}) }}, {queue}>;"
    )?)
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

fn literal(cell: Option<Value>, cell_type: CellType) -> String {
    let Some(value) = cell else {
        return format!("{cell_type}::NAN");
    };
    match (cell_type, value.to_f64()) {
        (_, f64::INFINITY) => format!("{cell_type}::INFINITY"),
        (_, f64::NEG_INFINITY) => format!("{cell_type}::NEG_INFINITY"),
        (CellType::F32, number) => format!("{:?}", number as f32),
        (CellType::F64, number) => format!("{number:?}"),
        _ => value.to_string(),
    }
}

//! A map, its question and a workspace type for `gridtime-nostd`.

use std::io::Write;

use gridtime_nostd::{Pos, Size};

use super::cells::{Cells, LONGEST_LIST};
use super::placement;
use super::workspace::{ExportedWorkspace, marked_cols};
use crate::error::Result;
use crate::files::Sink;
use crate::progress::Progress;
use crate::{CellType, Document, RouteKind, Value};

pub(in crate::files) fn write(document: &Document, Sink { output, progress }: Sink) -> Result<()> {
    let (cells, question) = (Cells::of(document)?, &document.query);
    let workspace = ExportedWorkspace::for_cells(document, &cells, progress)?;
    let is_plain = question.uses_engine();
    let query =
        if is_plain { plain_query(document, &cells) } else { multi_query(document, &cells) };
    let may_fill = "Other ends may need a longer queue.";
    let (call, advice) = match (question.step_time, question.route) {
        _ if is_plain => ("solve(&MAP, &QUERY", "`least_time` and `walk` need none."),
        (Some(_), _) => ("timed_route(&MAP, QUERY, STEP_TIME", may_fill),
        (None, RouteKind::Lowest) => ("lowest_route(&MAP, QUERY", may_fill),
        (None, _) => ("solve_multi(&MAP, QUERY", "A shorter queue is only slower."),
    };

    writeln!(output, "// Written by gridtime. To solve it, with `workspace` a `MapWorkspace`:")?;
    writeln!(output, "//     gridtime_nostd::{call}, &mut workspace)\n")?;
    write_map(&cells, output, progress)?;
    if let Some((name, steps, rows)) = placement(document) {
        let count = rows.len();
        writeln!(
            output,
            "/// The x and y of the center of cell 0,0, and {steps}.
#[allow(dead_code, clippy::approx_constant)]
pub const {name}: [[f64; 2]; {count}] = {rows:?};\n"
        )?;
    }
    if question.step_time.is_some() {
        let (time_type, time) = (cells.time_type, literal(question.step_time, cells.time_type));
        writeln!(output, "/// What each step takes, in a type that holds any arrival.")?;
        writeln!(output, "#[allow(clippy::approx_constant)]")?;
        writeln!(output, "pub const STEP_TIME: {time_type} = {time};\n")?;
    }
    let (ExportedWorkspace { cell_type, queue, .. }, bytes) = (workspace, workspace.bytes());
    let for_queue = bytes - ExportedWorkspace { queue: 0, ..workspace }.bytes();
    let (rows, marked_cols) = (document.raster.size().rows, marked_cols(document));
    Ok(writeln!(
        output,
        "{query}
/// A workspace that fits `MAP`. {advice}
/// On a 32-bit chip it takes {bytes} bytes of RAM, {for_queue} of them for its queue of {queue} entries.
#[rustfmt::skip]
#[allow(dead_code)]
pub type MapWorkspace =
    gridtime_nostd::Workspace<{cell_type}, {{ gridtime_nostd::marks_for({rows}, {marked_cols}) }}, {queue}>;"
    )?)
}

fn write_map(cells: &Cells, output: &mut dyn Write, progress: &mut Progress) -> Result<()> {
    let (Size { rows, cols }, cell_type) = (cells.raster.size(), cells.cell_type);
    let grid = format!("gridtime_nostd::Grid<{cell_type}, {rows}, {cols}>");
    cells.meaning.iter().try_for_each(|line| writeln!(output, "/// {line}"))?;
    writeln!(output, "#[rustfmt::skip]")?;
    if cell_type.is_float() {
        writeln!(output, "#[allow(clippy::approx_constant, clippy::excessive_precision)]")?;
    }
    match cells.wall {
        Some(_) => writeln!(
            output,
            "pub static MAP: gridtime_nostd::WithWall<{grid}> = gridtime_nostd::WithWall::new(gridtime_nostd::Grid::new(["
        )?,
        None => writeln!(output, "pub static MAP: {grid} = gridtime_nostd::Grid::new([")?,
    }
    cells.write_rows(output, progress, ["[", "]"], literal)?;
    Ok(writeln!(output, "]){};\n", cells.wall.map_or(String::new(), |wall| format!(", {wall})")))?)
}

fn plain_query(document: &Document, cells: &Cells) -> String {
    let query = cells.query(document);
    format!(
        "/// The ends, the neighborhood, the objective and the engine.
pub const QUERY: gridtime_nostd::Query = gridtime_nostd::Query::new()
    .with_start({})
    .with_goal({})
    .with_neighbors(gridtime_nostd::Neighbors::{:?})
    .with_objective(gridtime_nostd::Objective::{:?})
    .with_engine(gridtime_nostd::Engine::{:?});\n",
        position(query.start()),
        position(query.goal(document.raster.size())),
        query.neighbors(),
        query.objective(),
        query.engine()
    )
}

fn multi_query(document: &Document, cells: &Cells) -> String {
    let [(starts_type, starts), (goals_type, goals)] =
        cells.ends.each_ref().map(|ends| cell_set(ends, document.raster.size()));
    format!(
        "#[rustfmt::skip]\nconst STARTS: {starts_type} = {starts};
#[rustfmt::skip]\nconst GOALS: {goals_type} = {goals};

/// The ends, the neighborhood, the objective and the joined edges.
#[rustfmt::skip]
#[allow(clippy::type_complexity)]
pub const QUERY: gridtime_nostd::MultiQuery<{starts_type}, {goals_type}> = gridtime_nostd::MultiQuery::new(STARTS, GOALS)
    .with_neighbors(gridtime_nostd::Neighbors::{:?})
    .with_objective(gridtime_nostd::Objective::{:?})
    .with_wrap(gridtime_nostd::Wrap::{:?});\n",
        document.query.neighbors(),
        document.query.objective(),
        document.query.wrap
    )
}

/// The type and the value of a `CellSet`.
fn cell_set(cells: &[Pos], size: Size) -> (&'static str, String) {
    if cells.len() <= LONGEST_LIST {
        let list: String = cells.iter().map(|&pos| format!("    {},\n", position(pos))).collect();
        return ("&[gridtime_nostd::Pos]", format!("&[\n{list}]"));
    }
    let mut bits = vec![0_u8; size.cell_count().div_ceil(8)];
    for index in cells.iter().filter_map(|&pos| size.index_of(pos)) {
        bits[index / 8] |= 1 << (index % 8);
    }
    let test = format!(
        "|pos| {{
    static BITS: [u8; {}] = {bits:?};
    let index = gridtime_nostd::Size::new({}, {}).index_of(pos);
    index.is_some_and(|index| BITS.get(index / 8).is_some_and(|byte| (byte >> (index % 8)) & 1 == 1))
}}",
        bits.len(),
        size.rows,
        size.cols
    );
    ("fn(gridtime_nostd::Pos) -> bool", test)
}

fn position(Pos { row, col }: Pos) -> String {
    format!("gridtime_nostd::Pos::new({row}, {col})")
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

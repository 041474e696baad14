//! A map, its question and the size of a workspace for `gridtime-c`.

use gridtime_nostd::{Neighbors, Objective, Pos, QueueEntry, Size, marks_for, queue_for};

use super::cells::Cells;
use super::placement;
use crate::error::{Error, Result};
use crate::files::Sink;
use crate::{CellType, Document, Value};

const FLOAT_CONSTANTS: &str = "// A freestanding build has no math.h.
#ifdef __GNUC__
#define MAP_NAN __builtin_nanf(\"\")
#define MAP_INFINITY __builtin_inff()
#else
#include <math.h>
#define MAP_NAN NAN
#define MAP_INFINITY INFINITY
#endif
";

pub(in crate::files) fn write(document: &Document, Sink { output, progress }: Sink) -> Result<()> {
    let beyond = document.query.beyond_a_query();
    if !beyond.is_empty() {
        return Err(Error::inexact(format_args!(
            "the C library finds a shortest route between two cells of a plane, but this question has {}",
            beyond.join(" and ")
        ))
        .advise("change the question, or export Rust source"));
    }
    let cells = Cells::of(document)?;
    let query = cells.query(document);
    let (size @ Size { rows, cols }, cell_type) = (document.raster.size(), cells.cell_type);
    let c_type = type_name(cell_type);

    writeln!(
        output,
        "// Written by gridtime. To solve it, with `static uint64_t workspace[MAP_WORKSPACE_WORDS]`:
//     gridtime_solve(&MAP, &MAP_QUERY, workspace, sizeof workspace, &answer)

#ifndef GRIDTIME_MAP_H
#define GRIDTIME_MAP_H

#include \"gridtime.h\"\n"
    )?;
    if cell_type.is_float() {
        writeln!(output, "{FLOAT_CONSTANTS}")?;
    }
    cells.meaning.iter().try_for_each(|line| writeln!(output, "// {line}"))?;
    writeln!(output, "static const {c_type} MAP_CELLS[] = {{")?;
    cells.write_rows(output, progress, ["", ""], literal)?;
    writeln!(output, "}};")?;
    if cells.wall.is_some() {
        writeln!(output, "static const {c_type} MAP_WALL = {};", literal(cells.wall, cell_type))?;
    }
    writeln!(
        output,
        "static const gridtime_map MAP = {{MAP_CELLS, {rows}, {cols}, GRIDTIME_{}, {}}};\n",
        cell_type.to_string().to_uppercase(),
        cells.wall.map_or("NULL", |_| "&MAP_WALL")
    )?;
    if let Some((name, steps, rows)) = placement(document) {
        let (count, rows) = (rows.len(), format!("{rows:?}").replace('[', "{").replace(']', "}"));
        writeln!(
            output,
            "// The x and y of the center of cell 0,0, and {steps}.
static const double MAP_{name}[{count}][2] = {rows};\n"
        )?;
    }

    let [start, goal] = [query.start(), query.goal(size)].map(position);
    let neighbors = match query.neighbors() {
        Neighbors::Eight => "EIGHT",
        Neighbors::EightStrict => "EIGHT_STRICT",
        _ => "FOUR",
    };
    let objective = if query.objective() == Objective::Minimax { "MINIMAX" } else { "MAXIMIN" };
    let (marks, queue) = (marks_for(rows, cols), queue_for(rows, cols));
    // With all its cell types, the library searches each as `u64`.
    let for_queue = queue * size_of::<QueueEntry<u64>>();
    Ok(writeln!(
        output,
        "// The start, the goal, the neighborhood and the objective.
static const gridtime_query MAP_QUERY = {{{start}, {goal}, GRIDTIME_{neighbors}, GRIDTIME_{objective}}};

// A workspace that fits `MAP`. `gridtime_least_time` needs none. Beside the search's own state, it
// takes {marks} bytes of RAM for its marks and {for_queue} for its queue of {queue} entries.
#define MAP_WORKSPACE_WORDS GRIDTIME_WORKSPACE_WORDS({rows}, {cols}, {queue})

#endif"
    )?)
}

/// An end that is too far out for 32 bits stays outside the map.
fn position(Pos { row, col }: Pos) -> String {
    let [row, col] = [row, col].map(|at| u32::try_from(at).unwrap_or(u32::MAX));
    format!("{{{row}, {col}}}")
}

fn type_name(cell_type: CellType) -> String {
    let bits = 8 * cell_type.bytes();
    match cell_type.integers() {
        Some(range) if *range.start() < 0 => format!("int{bits}_t"),
        Some(_) => format!("uint{bits}_t"),
        None => if bits == 32 { "float" } else { "double" }.into(),
    }
}

fn literal(cell: Option<Value>, cell_type: CellType) -> String {
    let Some(value) = cell else { return "MAP_NAN".into() };
    match (cell_type, value.to_f64()) {
        (_, f64::INFINITY) => "MAP_INFINITY".into(),
        (_, f64::NEG_INFINITY) => "-MAP_INFINITY".into(),
        (CellType::F32, number) => format!("{:?}f", number as f32),
        (CellType::F64, number) => format!("{number:?}"),
        (CellType::U64, _) => format!("{value}u"),
        // C reads the digits before it negates them, and these fit no signed type.
        _ if value.to_i128() == Some(i64::MIN.into()) => "INT64_MIN".into(),
        _ => value.to_string(),
    }
}

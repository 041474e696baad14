//! gridtime's own document: versioned JSON that drops nothing.

mod layout;
mod settings;

use std::borrow::Cow;
use std::io;

use gridtime_nostd::{Pos, Size};
use serde::{Deserialize, Serializer};

use super::text::{Text, write_joined};
use super::{Sink, Source, list};
use crate::error::{Error, Result, quoted};
use crate::grid::raster::Builder;
use crate::progress::Progress;
use crate::{CellType, Document, Raster};
use settings::{Fields, Number, VERSION, named};

#[derive(Deserialize)]
struct Version {
    gridtime: u64,
}

pub(super) fn read(text: &Text, source: &mut Source) -> Result<Option<Document>> {
    if !text.first_line().starts_with('{') || !text.contains("\"gridtime\"") {
        return Ok(None);
    }
    source.notes.extend(text.comment_note());
    let Version { gridtime: version } = serde_json::from_str(text).map_err(Error::malformed)?;
    if !(1..=VERSION).contains(&version) {
        return Err(Error::malformed(format_args!(
            "this document has version {version}, and this gridtime reads up to version {VERSION}; update gridtime"
        )));
    }
    let fields: Fields = serde_json::from_str(text).map_err(Error::malformed)?;
    fields.applied_to(Document::new(read_raster(text, &fields, &mut source.progress)?)).map(Some)
}

fn read_raster(text: &Text, fields: &Fields, progress: &mut Progress) -> Result<Raster> {
    let cells = fields.cells.ok_or_else(|| Error::malformed("missing field `cells`"))?;
    let cell_type: Option<CellType> = named(&fields.cell_type)?;
    let builder = cell_type.map_or_else(Builder::narrowest, Builder::of);
    let (mut raster, _) = list::read_rows(text, cells.get(), builder, progress)?;
    if let Some(cell_type) = cell_type.filter(|&declared| declared != raster.cell_type()) {
        raster = raster.converted(cell_type)?;
    }
    let size = raster.size();
    if let Some(walls) = &fields.walls {
        let is_row = |row: &Cow<str>| {
            row.len() == size.cols && row.bytes().all(|mark| b".#".contains(&mark))
        };
        if walls.len() != size.rows || !walls.iter().all(is_row) {
            return Err(Error::malformed(format_args!(
                "expected {} to be {} strings of {} characters, each . or #",
                quoted("walls"),
                size.rows,
                size.cols
            )));
        }
        for (row, marks) in walls.iter().enumerate() {
            marks
                .match_indices('#')
                .try_for_each(|(col, _)| raster.set_wall(Pos::new(row, col), true))?;
        }
    }
    Ok(raster)
}

pub(super) fn write(document: &Document, Sink { output, progress }: Sink) -> Result<()> {
    let raster = &document.raster;
    let Size { rows, cols } = raster.size();
    layout::write_left_open(output, &Fields::of(document))?;
    let cells_of = |row| (0..cols).map(move |col| Pos::new(row, col));
    write!(output, ",\n  \"cells\": [\n    ")?;
    let mut line = Vec::new();
    write_joined(output, 0..rows, ",\n    ", |output, row| {
        progress.report_count(row, rows)?;
        line.clear();
        let numbers = cells_of(row).filter_map(|pos| raster.beneath(pos)).map(Number);
        serde_json::Serializer::new(&mut line).collect_seq(numbers).map_err(io::Error::from)?;
        Ok(output.write_all(&line)?)
    })?;
    write!(output, "\n  ]")?;
    if raster.wall_count() > 0 {
        write!(output, ",\n  \"walls\": [\n    ")?;
        write_joined(output, 0..rows, ",\n    ", |output, row| {
            let marks: String =
                cells_of(row).map(|pos| if raster.is_wall(pos) { '#' } else { '.' }).collect();
            Ok(serde_json::to_writer(output, &marks).map_err(io::Error::from)?)
        })?;
        write!(output, "\n  ]")?;
    }
    Ok(writeln!(output, "\n}}")?)
}

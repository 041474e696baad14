//! Surfer ASCII grids: `DSAA`, the size, three ranges, then the cells from south to north.

use gridtime_nostd::Size;

use super::source::Source;
use super::text::{Text, walls_note};
use super::words::{number, read_cells};
use crate::error::Result;
use crate::grid::limits::{check_size, parse_side};
use crate::grid::raster::Builder;
use crate::{Document, Georeference, MapPoint, Value};

/// Surfer takes this and all above it as no data.
const BLANK: f64 = 1.7014e38;

pub(super) fn read(text: &Text, source: &mut Source) -> Result<Option<Document>> {
    if text.first_line().split_ascii_whitespace().next() != Some("DSAA") {
        return Ok(None);
    }
    // Old versions end the file with Ctrl+Z.
    let mut words = text.trim_end().trim_end_matches('\x1A').split_ascii_whitespace();
    let [_, cols, rows, west, east, south, north, _, _] =
        std::array::from_fn(|_| words.next().unwrap_or_default());
    let side = |word| parse_side(word).map_err(|error| error.at("the Surfer header"));
    let size = check_size(Size::new(side(rows)?, side(cols)?))?;
    let cell = |word: &str| Ok(number(word)?.filter(|value| value.to_f64() < BLANK));
    let south_up = read_cells(text, words, size, cell, &mut source.progress)?;
    let mut cells = Builder::of(south_up.cell_type());
    (0..size.rows).rev().flat_map(|row| south_up.row(row)).try_for_each(|cell| cells.push(cell))?;
    let mut document = Document::new(cells.finish(size)?);
    source.notes.extend(walls_note(south_up.wall_count(), "blanked"));

    // The ranges run between the centers of the outer cells, and may run backward.
    let [west, east, south, north] = [west, east, south, north]
        .map(|word| number(word).ok().flatten().map_or(f64::NAN, Value::to_f64));
    let (width, height) =
        ((east - west) / (size.cols - 1) as f64, (north - south) / (size.rows - 1) as f64);
    let corner = MapPoint { x: west - width / 2.0, y: south - height / 2.0 };
    if size.rows > 1 && size.cols > 1 {
        let steps = [MapPoint { x: width, y: 0.0 }, MapPoint { x: 0.0, y: -height }];
        document.georeference = Some(Georeference::from_steps(corner, size.rows, steps)?);
    }
    Ok(Some(document))
}

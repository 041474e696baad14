//! GRASS ASCII grids: lines of `key: value`, then the cells from north to south.

use std::collections::HashMap;

use gridtime_nostd::Size;

use super::source::Source;
use super::text::{Text, walls_note};
use super::words::{number, read_cells};
use crate::error::{Error, Result};
use crate::grid::limits::{check_size, parse_side};
use crate::{Document, Georeference, MapPoint};

/// The header's values by their keys in lower case, and the text after it.
fn split_header(text: &str) -> (HashMap<String, &str>, &str) {
    const MOST_KEYS: usize = 20;
    let (mut values, mut rest) = (HashMap::new(), text);
    for _ in 0..MOST_KEYS {
        let Some((line, after)) = rest.trim_start().split_once('\n') else { break };
        let Some((key, value)) = line.split_once(':') else { break };
        values.insert(key.trim().to_lowercase(), value.trim());
        rest = after;
    }
    (values, rest)
}

pub(super) fn read(text: &Text, source: &mut Source) -> Result<Option<Document>> {
    if !text.first_line().contains(':') {
        return Ok(None);
    }
    let (values, body) = split_header(text);
    if !["north", "south", "rows", "cols"].iter().all(|&key| values.contains_key(key)) {
        return Ok(None);
    }
    let value = |key: &str| values.get(key).copied().unwrap_or_default();
    let side = |key| parse_side(value(key)).map_err(|error: Error| error.at(key));
    let size = check_size(Size::new(side("rows")?, side("cols")?))?;
    let no_data = number(value("null")).ok().flatten();
    let cell = |word: &str| match word {
        _ if word == "*" || word == value("null") => Ok(None),
        _ => Ok(number(word)?.filter(|&cell| Some(cell) != no_data)),
    };
    let raster = read_cells(text, body.split_ascii_whitespace(), size, cell, &mut source.progress)?;
    source.notes.extend(text.comment_note());
    source.notes.extend(walls_note(raster.wall_count(), "no-data"));
    if value("multiplier").parse().is_ok_and(|factor: f64| factor != 1.0) {
        source.note(format!("the multiplier {} was not applied", value("multiplier")));
    }
    let mut document = Document::new(raster);
    if let [Some(north), Some(south), Some(east), Some(west)] =
        ["north", "south", "east", "west"].map(|key| coordinate(value(key)))
    {
        let (width, height) =
            ((east - west) / size.cols as f64, (north - south) / size.rows as f64);
        document.georeference =
            Some(Georeference::new(MapPoint { x: west, y: south }, size.rows, width, height)?);
    } else {
        source.note("the header's bounds could not be read, so the grid has no coordinates");
    }
    Ok(Some(document))
}

/// A number, or degrees such as `45:30:15N`.
fn coordinate(text: &str) -> Option<f64> {
    let sign = if text.ends_with(['S', 'W']) { -1.0 } else { 1.0 };
    let parts = text.trim_end_matches(['N', 'S', 'E', 'W']).split(':').zip([1.0, 60.0, 3600.0]);
    parts.map(|(part, in_degree)| Some(sign * part.parse::<f64>().ok()? / in_degree)).sum()
}

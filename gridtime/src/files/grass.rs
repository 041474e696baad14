//! GRASS ASCII grids: lines of `key: value`, then the cells from north to south.

use std::collections::HashMap;

use gridtime_nostd::Size;

use super::source::Source;
use super::text::{Text, walls_note};
use super::words::{number, read_cells};
use crate::error::{Error, Result};
use crate::grid::limits::{check_size, parse_side};
use crate::grid::no_data::matches_in_text;
use crate::{CoordinateSystem, Document, Georeference, MapPoint, Value};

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
        _ => Ok(number(word)?.filter(|&cell| !no_data.is_some_and(|it| matches_in_text(cell, it)))),
    };
    let raster = read_cells(text, body.split_ascii_whitespace(), size, cell, &mut source.progress)?;
    source.notes.extend(text.comment_note());
    source.notes.extend(walls_note(raster.wall_count(), "no-data"));
    if !value("multiplier").is_empty() {
        let factor = number(value("multiplier")).map_err(|error| error.at("multiplier"))?;
        source.metadata.scale.factor = factor.map_or(f64::NAN, Value::to_f64);
    }
    let bound = |key| {
        coordinate(value(key)).ok_or_else(|| Error::unexpected("a coordinate", value(key)).at(key))
    };
    let (north, south, west) = (bound("north")?, bound("south")?, bound("west")?);
    let is_angle = |key| value(key).contains(':') || value(key).ends_with(char::is_alphabetic);
    // GRASS numbers its kinds of projection, and 3 is latitude and longitude.
    let is_in_degrees =
        value("proj") == "3" || ["north", "south", "east", "west"].into_iter().any(is_angle);
    let east = match bound("east")? {
        across_date_line if is_in_degrees && across_date_line <= west => across_date_line + 360.0,
        east => east,
    };
    let (width, height) = ((east - west) / size.cols as f64, (north - south) / size.rows as f64);
    let mut document = Document::new(raster);
    document.georeference =
        Some(Georeference::new(MapPoint { x: west, y: south }, size.rows, width, height)?);
    document.coordinate_system = is_in_degrees.then(CoordinateSystem::wgs84);
    Ok(Some(document))
}

/// A number, or degrees such as `45:30:15N` or `-7:30`, where the sign is that of the whole.
fn coordinate(text: &str) -> Option<f64> {
    let text = text.to_ascii_uppercase().replace(',', ".");
    let sign = if text.starts_with('-') != text.ends_with(['S', 'W']) { -1.0 } else { 1.0 };
    let parts = text.trim_end_matches(['N', 'S', 'E', 'W']).split(':').zip([1.0, 60.0, 3600.0]);
    parts
        .map(|(part, in_degree)| Some(sign * part.trim().parse::<f64>().ok()?.abs() / in_degree))
        .sum()
}

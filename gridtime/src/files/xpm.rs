//! GROMACS matrices: an XPM image whose colors each have their value in a comment.

use std::collections::HashMap;

use gridtime_nostd::Size;

use super::source::Source;
use super::text::{Text, parse_cell};
use crate::error::{Error, Result};
use crate::grid::limits::{check_size, parse_side};
use crate::grid::raster::Builder;
use crate::{Document, Georeference, MapPoint, Quantity};

pub(super) fn claims(head: &[u8]) -> bool {
    Text::decode(&mut head.to_vec()).is_ok_and(|text| text.first_line().starts_with("/* XPM */"))
}

pub(super) fn read(source: &mut Source, _: &[u8]) -> Result<Document> {
    let mut lines = source.read_lines()?;
    let text = Text::decode(&mut lines)?;
    let mut strings = text.lines().zip(1..).filter_map(|(line, number)| {
        let (string, rest) = line.trim_start().strip_prefix('"')?.split_once('"')?;
        Some((string, rest, number))
    });
    let mut counts = strings.next().unwrap_or_default().0.split_ascii_whitespace();
    let mut count = || {
        parse_side(counts.next().unwrap_or_default()).map_err(|error| error.at("the XPM header"))
    };
    let (cols, rows, colors, width) = (count()?, count()?, count()?, count()?.max(1));
    let size = check_size(Size::new(rows, cols))?;

    let mut values = HashMap::new();
    for (color, comment, line) in strings.by_ref().take(colors) {
        let Some(Ok(value)) = comment.split('"').nth(1).map(parse_cell) else {
            let fault = Error::malformed(
                "this XPM image gives no number for a color, as a GROMACS matrix would",
            );
            return Err(fault.advise("save the grid as CSV, PGM or PNG").at_line(line));
        };
        values.insert(color.as_bytes().get(..width), value);
    }
    let mut cells = Builder::narrowest();
    for (row, (pixels, _, line)) in strings.enumerate() {
        source.progress.report_count(row, rows)?;
        let fault = |expected| Error::unexpected(expected, pixels).at_line(line);
        if pixels.len() != cols * width {
            return Err(fault("a full row of the XPM image"));
        }
        for pixel in pixels.as_bytes().chunks(width) {
            cells.push(
                *values.get(&Some(pixel)).ok_or_else(|| fault("only the XPM image's colors"))?,
            )?;
        }
    }
    let mut document = Document::new(cells.finish(size)?);
    source.note(format!("read the values that the XPM matrix gives its {colors} colors"));
    // Such as `/* legend:  "G (kJ/mol)" */`.
    let legend = text.lines().find_map(|line| line.strip_prefix("/* legend:")?.split('"').nth(1));
    if let Some((name, unit)) = legend.and_then(|legend| legend.strip_suffix(')')?.split_once('('))
    {
        document.quantity = Quantity { name: name.trim().into(), unit: unit.into() };
    }
    if let (Some((x, width)), Some((y, height))) =
        (axis(&text, "/* x-axis:", cols), axis(&text, "/* y-axis:", rows))
    {
        document.georeference = Georeference::new(MapPoint { x, y }, rows, width, height).ok();
    }
    Ok(document)
}

/// The low edge and the step of an axis, whose ticks mark the cells' edges or else their centers.
fn axis(text: &str, label: &str, cells: usize) -> Option<(f64, f64)> {
    let lines = text.lines().filter_map(|line| line.strip_prefix(label));
    let ticks: Vec<f64> =
        lines.flat_map(str::split_ascii_whitespace).filter_map(|word| word.parse().ok()).collect();
    let [first, .., last] = ticks[..] else { return None };
    let step = (last - first) / (ticks.len() - 1) as f64;
    match ticks.len().checked_sub(cells)? {
        0 => Some((first - step / 2.0, step)),
        1 => Some((first, step)),
        _ => None,
    }
}

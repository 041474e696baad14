//! A list of basins, as CSV.

use std::io::Write;
use std::path::Path;

use super::atomic;
use crate::error::Result;
use crate::{Basin, Document, Georeference, Value, workers};

/// The rows that a core spells out at a time.
const ROWS: usize = 4096;

/// Writes a header and a row for each basin. On a georeferenced grid, the rows end in the map
/// coordinates of the bottom and of the spill.
pub fn write_basins(document: &Document, basins: &[Basin], output: impl Write) -> Result<()> {
    atomic::buffered(output, |output| write(document, basins, output))
}

/// [`write_basins`] to a file. The write is atomic.
pub fn save_basins(document: &Document, basins: &[Basin], path: impl AsRef<Path>) -> Result<()> {
    atomic::write_file(path.as_ref(), |output| write(document, basins, output))
}

fn write(document: &Document, basins: &[Basin], output: &mut dyn Write) -> Result<()> {
    let on_map = document.georeference.map_or("", |_| ",x,y,spill_x,spill_y");
    writeln!(output, "row,col,time,depth,cells,area,volume,spill_row,spill_col{on_map}")?;
    let spell = |basins: &[Basin]| {
        let mut text = Vec::with_capacity(64 * basins.len());
        basins.iter().for_each(|basin| add_row(&mut text, basin, document.georeference));
        text
    };
    workers::in_order(basins.chunks(ROWS), spell, |text| Ok(output.write_all(&text)?))
}

fn add_row(text: &mut Vec<u8>, basin: &Basin, place: Option<Georeference>) {
    let &Basin { bottom, time, depth, cells, area, volume, spill } = basin;
    [bottom.row, bottom.col].into_iter().for_each(|index| add_count(text, index));
    [time, depth].into_iter().for_each(|value| add_value(text, value));
    add_count(text, cells);
    [area, volume].into_iter().for_each(|amount| add_value(text, amount.into()));
    [spill.row, spill.col].into_iter().for_each(|index| add_count(text, index));
    for point in place.into_iter().flat_map(|place| [place.center(bottom), place.center(spill)]) {
        add_value(text, point.x.into());
        add_value(text, point.y.into());
    }
    text.pop();
    text.push(b'\n');
}

#[inline(always)]
fn add_count(text: &mut Vec<u8>, count: usize) {
    add_field(text, itoa::Buffer::new().format(count));
}

/// `Display` would take longer than finding the basins.
#[inline(always)]
fn add_value(text: &mut Vec<u8>, value: Value) {
    match value.to_i128() {
        Some(whole @ 0..) => add_field(text, itoa::Buffer::new().format(whole as u64)),
        Some(whole) => add_field(text, itoa::Buffer::new().format(whole as i64)),
        None => add_field(text, zmij::Buffer::new().format(value.to_f64())),
    }
}

#[inline(always)]
fn add_field(text: &mut Vec<u8>, field: &str) {
    // For a few digits, a call to copy them takes longer.
    field.bytes().for_each(|byte| text.push(byte));
    text.push(b',');
}

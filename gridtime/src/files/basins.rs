//! A list of basins, as CSV.

use std::io::Write;
use std::path::Path;

use super::atomic;
use crate::error::Result;
use crate::{Basin, Document, Georeference, Value, workers};

/// The cores share this many pieces of this many rows at a time.
const PIECES: usize = 32;
const ROWS: usize = 1024;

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
    let mut texts = vec![Vec::new(); PIECES];
    for batch in basins.chunks(PIECES * ROWS) {
        workers::each(batch.chunks(ROWS).zip(&mut texts), |(basins, text)| {
            basins.iter().for_each(|basin| add_row(text, basin, document.georeference));
        });
        for text in &mut texts {
            output.write_all(text)?;
            text.clear();
        }
    }
    Ok(())
}

fn add_row(text: &mut Vec<u8>, basin: &Basin, place: Option<Georeference>) {
    let &Basin { bottom, time, depth, cells, area, volume, spill } = basin;
    let [row, col, cells, spill_row, spill_col] =
        [bottom.row, bottom.col, cells, spill.row, spill.col]
            .map(|count| Value::from(count as u64));
    let mut add = |value: Value| {
        // `Display` would take longer than finding the basins.
        match value.to_i128() {
            Some(whole @ 0..) => text.extend(itoa::Buffer::new().format(whole as u64).as_bytes()),
            Some(whole) => text.extend(itoa::Buffer::new().format(whole as i64).as_bytes()),
            None => text.extend(zmij::Buffer::new().format(value.to_f64()).as_bytes()),
        }
        text.push(b',');
    };
    let fields = [row, col, time, depth, cells, area.into(), volume.into(), spill_row, spill_col];
    fields.into_iter().for_each(&mut add);
    for point in place.into_iter().flat_map(|place| [place.center(bottom), place.center(spill)]) {
        add(point.x.into());
        add(point.y.into());
    }
    text.pop();
    text.push(b'\n');
}

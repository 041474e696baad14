//! A list of basins, as CSV.

use std::io::Write;
use std::path::Path;

use super::atomic;
use crate::error::Result;
use crate::{Basin, Document, Value};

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
    for &Basin { bottom, time, depth, cells, area, volume, spill } in basins {
        let (area, volume) = (Value::from(area), Value::from(volume));
        write!(output, "{bottom},{time},{depth},{cells},{area},{volume},{spill}")?;
        if let Some(place) = document.georeference {
            let (bottom, spill) = (place.center(bottom), place.center(spill));
            write!(output, ",{},{},{},{}", bottom.x, bottom.y, spill.x, spill.y)?;
        }
        writeln!(output)?;
    }
    Ok(())
}

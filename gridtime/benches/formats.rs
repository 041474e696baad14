//! How the time and the memory to read and write each format grow with the grid.

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::time::Instant;

use gridtime::gridtime_nostd::Size;
use gridtime::{Document, Format, GridKind};
use peak_alloc::PeakAlloc;
use tiff::encoder::{Compression, TiffEncoder, colortype::Gray16};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let terrain =
        |side| gridtime::generate(GridKind::Terrain, Size::new(side, side), 1).map(Document::new);
    let (small, large) = (terrain(1024)?, terrain(4096)?);
    println!("At 4096x4096, and as a multiple of 1024x1024, which has a sixteenth of the cells.\n");
    println!("| Format | Read | Peak memory to read | Write |\n|---|--:|--:|--:|");
    for &format in Format::READABLE {
        let path = folder.path().join("grid").with_extension(format.extension());
        let (small, large) =
            (least_costs(&small, format, &path)?, least_costs(&large, format, &path)?);
        let cell = |index: usize, unit| {
            format!("{:.0} {unit}, {:.0}x", large[index], large[index] / small[index])
        };
        let write = if Format::WRITABLE.contains(&format) { cell(2, "ms") } else { String::new() };
        println!("| {format} | {} | {} | {write} |", cell(0, "ms"), cell(1, "MB"));
    }
    Ok(())
}

/// The best of a few runs, since a busy spell of the machine can double one.
fn least_costs(document: &Document, format: Format, path: &Path) -> Result<[f64; 3]> {
    (0..3).try_fold([f64::MAX; 3], |least, _| {
        let costs = costs(document, format, path)?;
        Ok(std::array::from_fn(|index| least[index].min(costs[index])))
    })
}

/// Milliseconds to read, megabytes to read, and milliseconds to write.
fn costs(document: &Document, format: Format, path: &Path) -> Result<[f64; 3]> {
    let began = Instant::now();
    match (format, document.raster.as_slice::<u16>(), document.raster.size()) {
        (Format::Tiff, Some(cells), Size { rows, cols }) => {
            let mut encoder =
                TiffEncoder::new(File::create(path)?)?.with_compression(Compression::Lzw);
            encoder.write_image::<Gray16>(cols as u32, rows as u32, cells)?;
        }
        _ => gridtime::export(document, path)?,
    }
    let writing = began.elapsed();

    HEAP.reset_peak_usage();
    let (began, before) = (Instant::now(), HEAP.current_usage());
    let opened = gridtime::open(path)?;
    let (reading, peak) = (began.elapsed(), HEAP.peak_usage() - before);
    assert!(opened.document.raster == document.raster, "{format} changed the grid");
    Ok([reading.as_secs_f64() * 1e3, peak as f64 / 1e6, writing.as_secs_f64() * 1e3])
}

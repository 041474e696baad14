//! How the time and the memory to read and write each format grow with the grid.
//!
//! `peers.py` runs it with arguments, to time the library alone. Each mode prints the milliseconds
//! of its best run, and the megabytes that the first one took:
//!
//! - `read FILE`
//! - `fill FILE OUT.npy`, from the edge with eight neighbors

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use gridtime::gridtime_nostd::{Neighbors, Origin, Query, Size};
use gridtime::{Document, Format, GridKind};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 3;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).filter(|word| word != "--bench").collect();
    let (milliseconds, megabytes) = match &arguments[..] {
        [mode, file] if mode == "read" => costs(|| Ok(gridtime::open(file)?))?,
        [mode, file, output] if mode == "fill" => {
            let (raster, query) = (
                gridtime::open(file)?.document.raster,
                Query::new().with_neighbors(Neighbors::Eight),
            );
            let fill = || Ok(gridtime::arrival_map(&raster, &query, Origin::Edge)?);
            let costs = costs(fill)?;
            gridtime::export(&Document::new(fill()?), output)?;
            costs
        }
        _ => return print_growth(),
    };
    println!("{milliseconds} {megabytes}");
    Ok(())
}

/// The best of a few runs, since a busy spell of the machine can double one.
fn costs<T>(work: impl Fn() -> Result<T>) -> Result<(f64, f64)> {
    let (before, mut megabytes, mut milliseconds) = (peak_megabytes(), None, f64::MAX);
    for _ in 0..RUNS {
        let began = Instant::now();
        let _kept = work()?;
        milliseconds = milliseconds.min(began.elapsed().as_secs_f64() * 1e3);
        megabytes.get_or_insert_with(|| peak_megabytes() - before);
    }
    Ok((milliseconds, megabytes.unwrap_or_default()))
}

/// Asks Linux, since large grids take their pages without the allocator. Elsewhere it is NaN.
fn peak_megabytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes = status
        .split_once("VmHWM:")
        .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    kibibytes.unwrap_or(f64::NAN) * 1024.0 / 1e6
}

fn print_growth() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let terrain =
        |side| gridtime::generate(GridKind::Terrain, Size::new(side, side), 1).map(Document::new);
    let (small, large) = (terrain(1024)?, terrain(4096)?);
    println!("At 4096x4096, and as a multiple of 1024x1024, which has a sixteenth of the cells.\n");
    println!("| Format | Read | Peak memory to read | Write |\n|---|--:|--:|--:|");
    for format in Format::WRITABLE.iter().filter(|format| Format::READABLE.contains(format)) {
        let path = folder.path().join("grid").with_extension(format.extension());
        let (small, large) = (round_trip(&small, &path)?, round_trip(&large, &path)?);
        let cell = |index: usize, unit| {
            format!("{:.0} {unit}, {:.0}x", large[index], large[index] / small[index])
        };
        println!("| {format} | {} | {} | {} |", cell(0, "ms"), cell(1, "MB"), cell(2, "ms"));
    }
    Ok(())
}

/// Milliseconds to read, megabytes to read, and milliseconds to write.
fn round_trip(document: &Document, path: &Path) -> Result<[f64; 3]> {
    let (writing, _) = costs(|| Ok(gridtime::export(document, path)?))?;
    assert!(gridtime::open(path)?.document.raster == document.raster, "{path:?} changed the grid");
    // A process of its own has a peak of its own.
    let printed = Command::new(env::current_exe()?).arg("read").arg(path).output()?.stdout;
    let printed = String::from_utf8(printed)?;
    let (reading, peak) = printed.trim().split_once(' ').ok_or("the read failed")?;
    Ok([reading.parse()?, peak.parse()?, writing])
}

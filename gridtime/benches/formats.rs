//! How the time and the memory to read and write each format, and to fill, grow with the grid.
//!
//! `peers.py` runs it with arguments, to time the library alone. Each mode prints the milliseconds
//! of its best run, and the megabytes that the first one took:
//!
//! - `read FILE`
//! - `fill FILE OUT.npy`, from the edge with eight neighbors
//! - `basins FILE`, likewise
//! - `minima FILE`, with eight neighbors and no drain

use std::error::Error;
use std::ffi::OsStr;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use gridtime::gridtime_nostd::{Neighbors, Origin, Query, Size};
use gridtime::{CellType, Document, Format, GridKind, Place};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const RUNS: usize = 3;

/// The command's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
            export(&Document::new(fill()?), output)?;
            costs
        }
        [mode, file] if mode == "basins" => {
            let mut document = gridtime::open(file)?.document;
            (document.query.starts, document.query.neighbors) =
                (vec![Place::Edge], Neighbors::Eight);
            costs(|| Ok(document.basins(|_| ControlFlow::Continue(()))?))?
        }
        [mode, file] if mode == "minima" => {
            let mut document = gridtime::open(file)?.document;
            document.query.neighbors = Neighbors::Eight;
            costs(|| Ok(document.minima(&[], |_| ControlFlow::Continue(()))?))?
        }
        _ => return print_growth().and_then(|()| print_growth_of_fills()),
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
    for format in Format::writable().filter(|&it| !it.is_source_code() && it != Format::RosMap) {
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
    let (writing, _) = costs(|| Ok(export(document, path)?))?;
    assert!(gridtime::open(path)?.document.raster == document.raster, "{path:?} changed the grid");
    let [reading, peak] = apart(&["read".as_ref(), path.as_ref()])?;
    Ok([reading, peak, writing])
}

fn print_growth_of_fills() -> Result<()> {
    const SIDES: [usize; 2] = [1024, 3238];
    let folder = tempfile::tempdir()?;
    let (grid, filled) = (folder.path().join("grid.npy"), folder.path().join("filled.npy"));
    println!("\nAt 3238x3238, and as a multiple of 1024x1024, which has a tenth of the cells.\n");
    println!(
        "| Work | Time | Memory beside the grid | Peak over the grid's bytes |\n|---|--:|--:|--:|"
    );
    for (kind, cell_type) in [
        (GridKind::Terrain, CellType::F32),
        (GridKind::Permutation, CellType::F32),
        (GridKind::Spiral, CellType::U8),
    ] {
        let mut found = Vec::new();
        for side in SIDES {
            let raster =
                gridtime::generate(kind, Size::new(side, side), 1)?.converted(cell_type)?;
            export(&Document::new(raster), &grid)?;
            found.push([
                apart(&["fill".as_ref(), grid.as_ref(), filled.as_ref()])?,
                apart(&["basins".as_ref(), grid.as_ref()])?,
                apart(&["minima".as_ref(), grid.as_ref()])?,
            ]);
        }
        for (index, work) in ["`map`", "`basins`", "`minima`"].into_iter().enumerate() {
            let ([small_time, small_peak], [time, peak]) = (found[0][index], found[1][index]);
            let grids = 1.0 + peak * 1e6 / (SIDES[1].pow(2) * cell_type.bytes()) as f64;
            let (slower, larger) = (time / small_time, peak / small_peak);
            println!(
                "| {work}, {kind:?}, `{cell_type}` | {time:.0} ms, {slower:.1}x | {peak:.0} MB, {larger:.1}x | {grids:.1}x |"
            );
        }
    }
    Ok(())
}

/// Runs a mode in a process of its own, which has a peak of its own.
fn apart(mode: &[&OsStr]) -> Result<[f64; 2]> {
    let printed = String::from_utf8(Command::new(env::current_exe()?).args(mode).output()?.stdout)?;
    let (milliseconds, megabytes) = printed.trim().split_once(' ').ok_or("the mode failed")?;
    Ok([milliseconds.parse()?, megabytes.parse()?])
}

fn export(document: &Document, path: impl AsRef<Path>) -> std::result::Result<(), gridtime::Error> {
    gridtime::export(document, &path, gridtime::Format::of_path(&path)?, |_| {
        std::ops::ControlFlow::Continue(())
    })
}

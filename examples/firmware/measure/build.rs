//! Makes the seeded permutations, and solves them on the host for the chips to compare with.

#[path = "src/fingerprint.rs"]
mod fingerprint;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use gridtime_nostd::Grid;

const SEEDS: u64 = 20;

fn permutation(cells: usize, mut state: u64) -> Vec<u16> {
    let mut times: Vec<u16> = (0..cells).map(|time| time as u16).collect();
    for last in (1..cells).rev() {
        // Knuth's 64-bit linear congruential generator.
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        times.swap(last, (state >> 33) as usize % (last + 1));
    }
    times
}

fn grids<const SIDE: usize>() -> Vec<Grid<u16, SIDE, SIDE>> {
    let grid = |seed| {
        let times = permutation(SIDE * SIDE, seed);
        Grid::new(std::array::from_fn(|row| std::array::from_fn(|col| times[row * SIDE + col])))
    };
    (0..SEEDS).map(grid).collect()
}

/// The cells go in a file of bytes, which compiles many times faster than numbers do.
fn declaration<const SIDE: usize>(name: &str, folder: &Path) -> io::Result<String> {
    let mut each = String::new();
    for (seed, grid) in grids::<SIDE>().iter().enumerate() {
        let cells = grid.cells().as_flattened().iter().flat_map(|time| time.to_le_bytes());
        fs::write(folder.join(format!("{name}{seed}")), cells.collect::<Vec<_>>())?;
        each += &format!(
            "Grid::new(unsafe {{ core::mem::transmute::<[u8; 2 * {SIDE} * {SIDE}], [[u16; {SIDE}]; {SIDE}]>(*include_bytes!(\"{name}{seed}\")) }}),\n"
        );
    }
    Ok(format!("pub static {name}: [Grid<u16, {SIDE}, {SIDE}>; {SEEDS}] = [{each}];\n"))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let mut workspace = fingerprint::SmallWorkspace::new();
    let answers: Vec<_> =
        grids::<64>().iter().map(|grid| fingerprint::of(grid, &mut workspace)).collect();
    let mut source = declaration::<64>("GRIDS", &folder)?
        + &format!("pub static HOST_ANSWERS: [u32; {SEEDS}] = {answers:?};\n");
    if env::var("TARGET")?.starts_with("thumbv7em") {
        source += &declaration::<256>("LARGE_GRIDS", &folder)?;
    }
    fs::write(folder.join("grids.rs"), source)?;
    println!("cargo::rerun-if-changed=src/fingerprint.rs");
    Ok(())
}

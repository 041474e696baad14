//! The library's fill against the core's streaming priority flood, and basins against the fill.

use std::ops::ControlFlow;

use gridtime::gridtime_nostd::{
    ArrivalSearch, GridView, Neighbors, Origin, Query, Size, VecWorkspace,
};
use gridtime::{CellType, Document, GridKind, Place, Raster, arrival_map, generate};

use crate::timing::{in_turns, print_heading, print_row};

/// From the edge of `f32` cells, with eight neighbors; and along the labyrinths, with four.
pub(crate) fn print_fills(name: &str, terrain: &Raster, seed: u64) {
    print_heading(&[
        "Fill",
        "Speed-up over the priority flood",
        "Time of `basins` over the fill's",
    ]);
    measure(name, terrain, Origin::Edge, Neighbors::Eight);
    for (name, kind, origin, neighbors) in [
        ("Generated terrain", GridKind::Terrain, Origin::Edge, Neighbors::Eight),
        ("Noise", GridKind::Permutation, Origin::Edge, Neighbors::Eight),
        ("Serpentine", GridKind::Serpentine, Origin::Start, Neighbors::Four),
        ("Spiral", GridKind::Spiral, Origin::Start, Neighbors::Four),
        ("Maze", GridKind::Maze, Origin::Start, Neighbors::Four),
    ] {
        measure(
            name,
            &generate(kind, Size::new(2048, 2048), seed).expect("within the limits"),
            origin,
            neighbors,
        );
    }
}

fn measure(name: &str, raster: &Raster, origin: Origin, neighbors: Neighbors) {
    let (size, query) = (raster.size(), Query::new().with_neighbors(neighbors));
    let raster = raster.converted(CellType::F32).expect("times that an f32 holds");
    let cells: Vec<f32> =
        raster.values().map(|cell| cell.map_or(f32::NAN, |time| time.to_f64() as f32)).collect();
    let view = GridView::new(&cells, size).expect("its size");
    let flood = || {
        let (mut times, mut workspace) = (vec![0.0; cells.len()], VecWorkspace::new());
        let mut search = ArrivalSearch::new(query, origin);
        let mut step = || {
            search.step(&view, &mut workspace, 1 << 16, |pos, time| {
                times[pos.row * size.cols + pos.col] = time;
            })
        };
        while step().expect("an open start").is_pending() {}
        times
    };
    let fill = || arrival_map(&raster, &query, origin).expect("an open start");
    assert!(fill().as_slice() == Some(&flood()[..]), "the maps differ");

    let mut document = Document::new(raster.clone());
    document.query = query.into();
    if origin == Origin::Edge {
        document.query.starts = vec![Place::Edge];
    }
    let basins = || document.basins(|_| ControlFlow::Continue(())).expect("an open start");
    let [flood, fill, basins] =
        in_turns([&mut || drop(flood()), &mut || drop(fill()), &mut || drop(basins())]);
    print_row(&format!("{name} {size}"), &[flood / fill, basins / fill]);
}

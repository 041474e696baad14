//! Counts what each engine does on one grid, by watching a resumable search.

use gridtime::GridKind;
use gridtime_nostd::{Engine, GridView, Query, Search, Size, Step, Totals, VecWorkspace};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let raster = gridtime::generate(GridKind::Permutation, Size::new(100, 100), 1)?;
    let cells: &[u16] = raster.as_slice().ok_or("ten thousand times fit in u16")?;
    let grid = GridView::new(cells, raster.size())?;
    let mut workspace = VecWorkspace::new();

    for engine in [Engine::Scan, Engine::Bisect, Engine::Heap, Engine::Contour, Engine::Auto] {
        let mut search = Search::new(Query::new().with_engine(engine));
        let mut totals = Totals::default();
        let time = loop {
            match search.step_with(&grid, &mut workspace, 1000, |event| totals.record(&event))? {
                Step::Pending => {}
                Step::Solved(route) => break route.time(),
                Step::NoRoute => return Err("a grid with no walls has a route".into()),
            }
        };
        let (reads, peak) = (totals.cells_read(), totals.queue_peak());
        println!("{engine:?}: time {time}, {reads} cells read, at most {peak} queued");
    }
    Ok(())
}

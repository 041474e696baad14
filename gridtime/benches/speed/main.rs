//! Speed-ups over the textbook heap and the `pathfinding` crate, all measured in one run.

mod baseline;
mod chart;
mod fills;
mod floors;
mod questions;
mod timing;
mod workloads;
mod worst;

use std::error::Error;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Parser;
use gridtime::GridKind;
use gridtime::gridtime_nostd::{
    Engine, GridView, Pos, Query, Size, VecWorkspace, least_time, solve,
};

use baseline::{Cell, Problem, Textbook};
use timing::{MATCH, best_time, times};
use workloads::Workload;

/// Paths are relative to the repository.
#[derive(Parser)]
struct Arguments {
    /// A terrain, in place of the generated one
    file: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Run only the workloads whose names contain this, or the table Ends, Worst, Fills, Cliffs or Walks
    #[arg(long, default_value = "")]
    only: String,
    /// Write a chart here
    #[arg(long, value_name = "OUT.svg")]
    chart: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Row {
    name: String,
    /// Of `least_time`, of the contour engine with its route, and of the default engine with its route.
    speed_ups: [f64; 3],
}

/// The command's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { file, seed, only, chart, .. } = Arguments::parse();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let (name, raster) = match file {
        Some(file) => ("Real terrain", gridtime::open(root.join(file))?.document.raster),
        None => {
            ("Generated terrain", gridtime::generate(GridKind::Terrain, Size::new(344, 403), seed)?)
        }
    };
    let generated = |name, kind, side, count| Workload::generated(name, kind, side, count, seed);
    let small = generated("Permutations", GridKind::Permutation, 50, 200);
    let large = generated("Permutations", GridKind::Permutation, 1024, 8);
    let terrain = Workload::terrain(name, &raster, seed);

    println!(
        "| Workload | Baseline | `least_time` | Contour and route | Auto and route | `least_time` over `pathfinding` |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    let serpentine = generated("Serpentine", GridKind::Serpentine, 513, 1);
    let spiral = generated("Spiral", GridKind::Spiral, 513, 1);
    let rows = [
        measure(&terrain, &only),
        measure(&terrain.with_cells("f32", |time| time as f32 * 0.3048), &only),
        measure(&terrain.with_eight_neighbors(), &only),
        measure(&small, &only),
        measure(&large, &only),
        measure(&serpentine.between(Pos::new(256, 0), Pos::new(256, 512)), &only),
        measure(&generated("Mazes", GridKind::Maze, 513, 8), &only),
        measure(&spiral.between(Pos::new(0, 0), Pos::new(256, 256)), &only),
        measure(&Workload::flat(1024), &only),
    ];
    if "Ends".contains(&only) {
        questions::print_several_ends(&[&terrain, &large]);
    }
    if "Worst".contains(&only) {
        worst::print_worst_cases(seed);
    }
    if "Fills".contains(&only) {
        fills::print_fills(name, &raster, seed);
    }
    if "Cliffs".contains(&only) {
        floors::print_cliffs(seed);
    }
    if "Walks".contains(&only) {
        floors::print_walks(seed);
    }
    if let Some(path) = chart {
        std::fs::write(
            root.join(path),
            chart::svg(&rows.into_iter().flatten().collect::<Vec<_>>()),
        )?;
    }
    Ok(())
}

fn measure<T: Cell>(workload: &Workload<T>, only: &str) -> Option<Row> {
    fn each<T, R>(
        workload: &Workload<T>,
        mut solve: impl FnMut(&Problem<T>, &Query) -> R,
    ) -> (f64, Vec<R>) {
        best_time(|| {
            workload
                .problems()
                .map(|(problem, query)| solve(black_box(&problem), black_box(query)))
                .collect()
        })
    }
    fn view<'a, T: Cell>(problem: &Problem<'a, T>) -> GridView<'a, T> {
        GridView::new(problem.cells, problem.size).expect("a cell for each position")
    }
    if !workload.name.contains(only) {
        return None;
    }
    let (mut textbook, mut workspace) = (Textbook::default(), VecWorkspace::new());
    let (peer, peer_times) = each(workload, |problem, _| problem.time_by_pathfinding());
    let (began, mut best) = (Instant::now(), [f64::MAX; 5]);
    while began.elapsed() < MATCH {
        let (base_time, times_wanted) = each(workload, |problem, _| textbook.time(problem));
        let (alone, our_times) = each(workload, |problem, query| {
            least_time(&view(problem), query).ok()?.map(Cell::order)
        });
        assert!(our_times == times_wanted && peer_times == times_wanted, "the times differ");
        let (base_route, routes_wanted) =
            each(workload, |problem, _| textbook.time_and_route(problem));
        let [contour, auto] = [Engine::Contour, Engine::Auto].map(|engine| {
            let (seconds, routes) = each(workload, |problem, query| {
                let route =
                    solve(&view(problem), &query.with_engine(engine), &mut workspace).ok()??;
                Some((route.time().order(), route.cells().map(black_box).count()))
            });
            assert!(routes == routes_wanted, "the routes differ");
            seconds
        });
        let round = [base_time, alone, base_route, contour, auto];
        best = std::array::from_fn(|index| best[index].min(round[index]));
    }
    let [base_time, alone, base_route, contour, auto] = best;

    let row = Row {
        name: workload.name.clone(),
        speed_ups: [base_time / alone, base_route / contour, base_route / auto],
    };
    let a_search = Duration::from_secs_f64(base_time / peer_times.len() as f64);
    println!(
        "| {} | {a_search:.1?} | {} | {} |",
        row.name,
        row.speed_ups.map(times).join(" | "),
        times(peer / alone)
    );
    Some(row)
}

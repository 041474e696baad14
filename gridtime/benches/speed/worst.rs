//! The grids on which `auto` is slowest against the textbook heap.

use std::cell::Cell;
use std::ops::ControlFlow;

use gridtime::gridtime_nostd::{
    Engine, GridView, Pos, Query, Search, Size, VecWorkspace, from_fn, solve,
};
use gridtime::{Document, Question};

use crate::baseline::Textbook;
use crate::timing::{in_turns, print_heading, print_row};
use crate::workloads::{Workload, mixed};

const RIDGE: u32 = 255;
const MUTATED_SIDE: usize = 96;
const MUTATIONS: u64 = 10_000;

pub(crate) fn print_worst_cases(seed: u64) {
    print_heading(&[
        "Time over the textbook heap's",
        "`contour` alone",
        "`auto`, the time",
        "`auto` with the route",
    ]);
    let small = || lined_road(MUTATED_SIDE, seed);
    let near = |workload: Workload<u32>| {
        let middle = MUTATED_SIDE / 2;
        let name = format!("{}, near ends", workload.name);
        Workload {
            name,
            ..workload.between(Pos::new(middle, middle - 4), Pos::new(middle, middle + 4))
        }
    };
    for workload in [small(), lined_road(512, seed), lined_road(2048, seed)] {
        measure(&workload);
    }
    for engine in [Engine::Contour, Engine::Auto] {
        measure(&mutated(small(), engine, seed));
        measure(&mutated(near(small()), engine, seed));
    }
}

/// A low road in the shape of a U, with a long dead end on each side of every other cell. They
/// unlock just too late for a heap to enter them, and early enough for a probe to walk round each.
fn lined_road(side: usize, seed: u64) -> Workload<u32> {
    let (near, far, middle) = (side / 4, side - side / 4, side / 2);
    let time = |Pos { row, col }| {
        let is_arm = (near..=far).contains(&row) && (col == near || col == far);
        let is_beside_arm = (near..far).contains(&row) && row % 2 == 0 && col != middle;
        let is_below = row > far && (near..=far).contains(&col) && col % 2 == 0;
        if is_arm || row == far && (near..=far).contains(&col) {
            u32::from(col == middle)
        } else if is_beside_arm || is_below {
            let dead_end = if is_below { side + col } else { row };
            2 + (mixed(seed << 32 | dead_end as u64) % 8) as u32
        } else {
            RIDGE
        }
    };
    let size = Size::new(side, side);
    Workload {
        name: format!("Lined road {size}"),
        size,
        grids: vec![size.positions().map(time).collect()],
        queries: vec![Query::new().with_start(Pos::new(near, near)).with_goal(Pos::new(near, far))],
    }
}

/// Draws random lines on the grid, and keeps each that does not lower the ratio of the cells that
/// the engine reads to those that the textbook does.
fn mutated(mut workload: Workload<u32>, engine: Engine, seed: u64) -> Workload<u32> {
    let (mut textbook, mut workspace, size) =
        (Textbook::default(), VecWorkspace::new(), workload.size);
    let mut ratio = |workload: &Workload<u32>| {
        let ((problem, query), reads) =
            (workload.problems().next().expect("one search"), Cell::new(0));
        let counted = from_fn(size, |pos| {
            reads.set(reads.get() + 1);
            Some(problem.cells[size.index_of(pos)?])
        });
        let mut search = Search::new(query.with_engine(engine));
        while search.time().is_none()
            && !search.advance(&counted, &mut workspace, 16).expect("open ends")
        {}
        textbook.time(&problem);
        f64::from(reads.get()) / textbook.cells_marked() as f64
    };
    let mut worst = ratio(&workload);
    for round in 0..MUTATIONS {
        let random =
            |draw: u64, below: usize| mixed(mixed(seed) ^ (round * 8 + draw)) as usize % below;
        let before = workload.grids[0].clone();
        let time = random(0, 1 << (1 + random(1, 8))) as u32;
        let line = workload.grids[0][random(2, size.cell_count())..].iter_mut();
        line.step_by([1, size.cols][random(3, 2)])
            .take(1 << random(4, 6))
            .for_each(|cell| *cell = time);
        match ratio(&workload) {
            now if now >= worst => worst = now,
            _ => workload.grids[0] = before,
        }
    }
    Workload { name: format!("{}, mutated against {engine:?}", workload.name), ..workload }
}

fn measure(workload: &Workload<u32>) {
    let (problem, query) = workload.problems().next().expect("one search");
    let (alone, document) =
        (query.with_engine(Engine::Contour), Document::new(workload.rasters().swap_remove(0)));
    let (question, view) =
        (Question::from(*query), GridView::new(problem.cells, problem.size).expect("its size"));
    let (mut textbook, mut with_route, mut workspace) =
        (Textbook::default(), Textbook::default(), VecWorkspace::new());
    let [base_time, base_route, contour, time, route] = in_turns([
        &mut || textbook.time(&problem).map(f64::from),
        &mut || with_route.time_and_route(&problem).map(|(time, _)| time.into()),
        &mut || Some(solve(&view, &alone, &mut workspace).ok()??.time().into()),
        &mut || Some(question.least_time(&document).ok()??.to_f64()),
        &mut || {
            Some(question.solve(&document, |_| ControlFlow::Continue(())).ok()??.time().to_f64())
        },
    ]);
    print_row(&workload.name, &[contour / base_route, time / base_time, route / base_route]);
}

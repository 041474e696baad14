//! Random questions, and the slowest way to answer them.

use std::ops::ControlFlow;

use gridtime::gridtime_nostd::{End, Neighbors, Objective, Pos, Size, Wrap};
use gridtime::{CellType, Document, Place, Raster};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub(crate) fn unwatched(_: f32) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// Grids with many equal cells and some walls, with any rules and a few starts and goals.
pub(crate) fn documents(rows: usize, cols: usize) -> impl Strategy<Value = Document> {
    let types = [CellType::U8, CellType::I16, CellType::U64, CellType::F32, CellType::F64];
    let objectives = [Objective::Minimax, Objective::Maximin];
    let grid = (1..=rows, 1..=cols, 2..12_u8, select(vec![0.999, 0.9, 0.7])).prop_flat_map(
        |(rows, cols, top, open)| {
            (
                Just(Size::new(rows, cols)),
                prop::collection::vec(prop::option::weighted(open, 0..top), rows * cols),
            )
        },
    );
    let rules = (select(Neighbors::ALL), select(objectives.to_vec()), select(Wrap::ALL));
    let ends = [(); 2].map(|()| prop::collection::vec(any::<Index>(), 1..3));
    (grid, select(types.to_vec()), rules, ends).prop_map(
        |((size, cells), cell_type, rules, ends)| {
            let mut raster = Raster::filled(size, cell_type, 0.into()).unwrap();
            for (pos, cell) in size.positions().zip(cells) {
                raster.set(pos, cell.map(Into::into)).unwrap();
            }
            let all: Vec<Pos> = size.positions().collect();
            let ends = ends.map(|ends| ends.iter().map(|end| *end.get(&all)).collect::<Vec<_>>());
            ends.iter().flatten().for_each(|&end| raster.set_wall(end, false).unwrap());
            let mut document = Document::new(raster);
            let question = &mut document.query;
            (question.neighbors, question.objective, question.wrap) = rules;
            [question.starts, question.goals] =
                ends.map(|ends| ends.into_iter().map(Place::Cell).collect());
            document
        },
    )
}

/// A cell's time, negated for maximin, so that lower is always earlier.
pub(crate) fn rank(document: &Document, pos: Pos) -> Option<f64> {
    document.raster.get(pos).map(|time| time.to_f64() * sign(document))
}

pub(crate) fn sign(document: &Document) -> f64 {
    if document.query.objective() == Objective::Minimax { 1.0 } else { -1.0 }
}

/// For each cell, the indices of those that are joined to it, walls included.
pub(crate) fn neighbors(document: &Document) -> Vec<Vec<usize>> {
    let (question, size) = (&document.query, document.raster.size());
    let along = |at: usize, count: usize, wraps: bool| {
        (-1..=1_isize).filter_map(move |step| {
            let next = at as isize + step;
            (wraps || (0..count as isize).contains(&next))
                .then(|| (step, next.rem_euclid(count as isize) as usize))
        })
    };
    let of = |pos: Pos| {
        let mut found = Vec::new();
        for (down, row) in along(pos.row, size.rows, question.wrap.rows()) {
            for (right, col) in along(pos.col, size.cols, question.wrap.cols()) {
                let sides = down.abs() + right.abs();
                if sides == 1 || sides == 2 && question.neighbors == Neighbors::Eight {
                    found.push(row * size.cols + col);
                }
            }
        }
        found
    };
    size.positions().map(of).collect()
}

pub(crate) fn indices(document: &Document, end: End) -> Vec<usize> {
    let cols = document.raster.size().cols;
    document.cells_of(end).unwrap().iter().map(|pos| pos.row * cols + pos.col).collect()
}

/// As ranks, and infinite where no route leads.
pub(crate) fn arrivals(document: &Document) -> Vec<f64> {
    let ground: Vec<f64> = document
        .raster
        .size()
        .positions()
        .map(|pos| rank(document, pos).unwrap_or(f64::INFINITY))
        .collect();
    let (around, mut levels) = (neighbors(document), vec![f64::INFINITY; ground.len()]);
    indices(document, End::Start).into_iter().for_each(|start| levels[start] = ground[start]);
    loop {
        let before = levels.clone();
        for cell in (0..levels.len()).chain((0..levels.len()).rev()) {
            levels[cell] = around[cell]
                .iter()
                .fold(levels[cell], |level, &next| level.min(levels[next].max(ground[cell])));
        }
        if levels == before {
            return levels;
        }
    }
}

/// The cells that are joined to `seeds` through those that pass the test.
pub(crate) fn spread(
    around: &[Vec<usize>],
    seeds: &[usize],
    passes: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let (mut found, mut is_seen, mut stack) =
        (Vec::new(), vec![false; around.len()], seeds.to_vec());
    while let Some(cell) = stack.pop() {
        if passes(cell) && !std::mem::replace(&mut is_seen[cell], true) {
            found.push(cell);
            stack.extend(&around[cell]);
        }
    }
    found.sort_unstable();
    found
}

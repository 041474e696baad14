//! The road that the command takes, and the questions beyond one pair of ends on a plane.

use std::hint::black_box;
use std::ops::ControlFlow;

use gridtime::gridtime_nostd::{GridView, MultiQuery, Pos, VecWorkspace, Wrap, find_pass, solve};
use gridtime::{Document, Place, Question, Raster};

use crate::baseline::{Problem, Textbook};
use crate::timing::{in_turns, print_heading, print_row};
use crate::workloads::Workload;

/// The library's `solve` picks the cell type, runs `auto`, finds the pass and collects the
/// route with its profile.
pub(crate) fn print_roads(workloads: &[&Workload<u32>]) {
    print_heading(&["Over the core's `solve`", "With the pass", "The command's road"]);
    for workload in workloads {
        let (rasters, size) = (workload.rasters(), workload.size);
        let each = |solve: &mut dyn FnMut(&Raster, _) -> (f64, usize)| -> Vec<_> {
            let pairs = rasters
                .iter()
                .flat_map(|raster| workload.queries.iter().map(move |query| (raster, query)));
            pairs.map(|(raster, query)| solve(raster, *query)).collect()
        };
        let core = |finds_pass: bool| {
            let (mut workspace, mut cells) = (VecWorkspace::new(), Vec::new());
            move || {
                each(&mut |raster, query| {
                    let view = GridView::new(raster.as_slice::<u32>().expect("u32"), size)
                        .expect("its size");
                    let route =
                        solve(&view, &query, &mut workspace).expect("open ends").expect("no walls");
                    let time = route.time();
                    cells.clear();
                    cells.extend(route.cells());
                    if finds_pass {
                        let ends = MultiQuery::new(query.start(), query.goal(size))
                            .with_neighbors(query.neighbors());
                        let pass =
                            find_pass(&view, ends, time, cells.iter().copied(), &mut workspace);
                        black_box(pass.expect("its own route"));
                    }
                    (time.into(), cells.len())
                })
            }
        };
        let [alone, with_pass, road] = in_turns([&mut core(false), &mut core(true), &mut || {
            each(&mut |raster, query| {
                let answer = gridtime::solve(raster, &query).expect("open ends").expect("no walls");
                (answer.time().to_f64(), answer.route().len())
            })
        }]);
        print_row(&workload.name, &[with_pass / alone, road / alone]);
    }
}

/// The command's road against the textbook search, which does not look for the pass.
pub(crate) fn print_several_ends(workloads: &[&Workload<u32>]) {
    print_heading(&[
        "Speed-up with the route",
        "Four starts and goals",
        "To the edge",
        "On a torus",
    ]);
    for workload in workloads {
        let (size, raster) = (workload.size, workload.rasters().swap_remove(0));
        let document = Document::new(raster);
        let (problem, _) = workload.problems().next().expect("a grid and a query");
        let cells: Vec<Pos> = workload.scattered(160);
        let is_on_edge = |pos: &Pos| {
            [0, size.rows - 1].contains(&pos.row) || [0, size.cols - 1].contains(&pos.col)
        };
        let edge: Vec<Pos> = size.positions().filter(is_on_edge).collect();
        let speed_up = |count: usize, to_edge: bool, wrap: Wrap| {
            let ends = || {
                cells.chunks_exact(8).map(|cells| {
                    (&cells[..count], if to_edge { &edge[..] } else { &cells[4..4 + count] })
                })
            };
            let places = |cells: &[Pos]| cells.iter().copied().map(Place::Cell).collect();
            let questions: Vec<Question> = ends()
                .map(|(starts, goals)| {
                    let mut question = document.query.clone();
                    question.starts = places(starts);
                    question.goals = if to_edge { vec![Place::Edge] } else { places(goals) };
                    question.wrap = wrap;
                    question
                })
                .collect();
            let mut textbook = Textbook::default();
            let [base, ours] = in_turns::<Vec<_>, 2>([
                &mut || {
                    ends()
                        .map(|(starts, goals)| {
                            by_textbook(&mut textbook, &problem, starts, goals, wrap)
                        })
                        .collect()
                },
                &mut || questions.iter().map(|question| by_library(question, &document)).collect(),
            ]);
            base / ours
        };
        let ratios = [
            speed_up(4, false, Wrap::None),
            speed_up(1, true, Wrap::None),
            speed_up(1, false, Wrap::Both),
        ];
        print_row(&workload.name, &ratios);
    }
}

fn by_textbook(
    textbook: &mut Textbook<u32>,
    problem: &Problem<u32>,
    starts: &[Pos],
    goals: &[Pos],
    wrap: Wrap,
) -> Option<(f64, usize)> {
    let found = match wrap {
        Wrap::Both => textbook.between::<_, true>(problem, starts, goals),
        _ => textbook.between::<_, false>(problem, starts, goals),
    };
    found.map(|(time, cells)| (time.into(), cells))
}

fn by_library(question: &Question, document: &Document) -> Option<(f64, usize)> {
    let answer = question.solve(document, |_| ControlFlow::Continue(())).expect("open ends")?;
    Some((answer.time().to_f64(), answer.route().len()))
}

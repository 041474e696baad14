//! The questions beyond one pair of ends on a plane.

use std::ops::ControlFlow;

use gridtime::gridtime_nostd::{Pos, Wrap};
use gridtime::{Document, Place, Question};

use crate::baseline::{Problem, Textbook};
use crate::timing::{in_turns, print_heading, print_row};
use crate::workloads::Workload;

/// The library against the textbook search, which does not look for the pass.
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

//! Many pairs of ends on one grid, on every core.

use std::borrow::Cow;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use gridtime::gridtime_nostd::Wrap;
use gridtime::{Document, Place, Tree, Value};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde::Serialize;

use crate::json::{self, Number, Report};
use crate::pair_list::{self, Pair};
use crate::terminal::{say, with_progress};
use crate::{BAD_INPUT, NO_ROUTE, print};

/// Lines wait for the rest of their batch, so that they come out in order.
const PAIRS_A_THREAD: usize = 64;

#[derive(Serialize)]
#[serde(untagged)]
enum Line {
    Whole(Box<Report>),
    Time { time: Option<Number> },
    Error { line: usize, error: String },
}

pub(crate) fn solve(document: Document, path: &Path, times_only: bool) -> Result<ExitCode> {
    let pairs = pair_list::read(path).with_context(|| path.display().to_string())?;
    let prepared = match document.surface()? {
        Cow::Owned(surface) => Cow::Owned(document.with_surface(surface)),
        Cow::Borrowed(_) => Cow::Borrowed(&document),
    };
    let tree = times_only.then(|| tree_if_it_pays(&prepared, pairs.len())).flatten();
    let alone = |_| ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
    let pool = ThreadPoolBuilder::new().build().or_else(alone)?;
    let mut worst = 0;
    with_progress("solving", |progress| {
        print(|output| {
            let mut done = 0;
            for batch in pairs.chunks(pool.current_num_threads() * PAIRS_A_THREAD) {
                _ = progress(done as f32 / pairs.len() as f32);
                let answer = |pair| {
                    if let Some(time) = tree.as_ref().and_then(|it| look_up(it, &prepared, pair)) {
                        let code = if time.is_some() { 0 } else { NO_ROUTE };
                        return (Line::Time { time: time.map(Number) }, code);
                    }
                    line(&document, &prepared, pair, times_only)
                };
                // Some pairs take far longer than others, so each is a job of its own.
                let lines: Vec<_> =
                    pool.install(|| batch.par_iter().with_max_len(1).map(answer).collect());
                for (line, code) in lines {
                    if let Line::Error { line, error } = &line {
                        say(format_args!("error: {}: line {line}: {error}", path.display()));
                    }
                    worst = worst.max(code);
                    json::write_line(output, &line)?;
                }
                done += batch.len();
            }
            Ok(())
        })
    })?;
    Ok(ExitCode::from(worst))
}

/// A search that follows contours costs about the grid's side, one that wraps about its area, and
/// the tree a few times that. Where there is no tree, as for a step time, each pair gets a search.
fn tree_if_it_pays(document: &Document, pairs: usize) -> Option<Tree> {
    let side = document.raster.size().cell_count().isqrt();
    let break_even = if document.query.wrap == Wrap::None { side / 8 } else { 4 };
    let build = || {
        with_progress("flooding", |progress| {
            Tree::new(document, &document.query, &[], progress).ok()
        })
    };
    (pairs > break_even).then(build)?
}

/// `None` unless both ends are open cells, so that the search says what is wrong.
fn look_up(tree: &Tree, document: &Document, pair: &Pair) -> Option<Option<Value>> {
    let index = |end: Place| document.raster.size().index_of(end.cell(document)?);
    let open = |end| index(end).filter(|&cell| tree.value(cell).is_some());
    let &[start, goal] = pair.ends.as_ref().ok()?;
    Some(tree.time(open(start)?, open(goal)?))
}

/// With the exit code that this pair alone would give. `prepared` has the document's surface as its cells.
fn line(document: &Document, prepared: &Document, pair: &Pair, times_only: bool) -> (Line, u8) {
    let answer = || {
        let &[start, goal] = pair.ends.as_ref().map_err(|error| anyhow!("{error}"))?;
        let [question, quick] = [document, prepared].map(|asked| {
            let mut question = asked.query.clone();
            (question.starts, question.goals) = (vec![start], vec![goal]);
            question
        });
        // An end that is too tight for a robot is a wall of the prepared cells.
        let is_wall =
            |end: Place| end.cell(prepared).is_some_and(|pos| prepared.raster.is_wall(pos));
        let (asked, cells) = if is_wall(start) || is_wall(goal) {
            (&question, document)
        } else {
            (&quick, prepared)
        };
        anyhow::Ok(if times_only {
            let time = asked.least_time(cells)?;
            (Line::Time { time: time.map(Number) }, time.is_some())
        } else {
            let answer = asked.solve(cells, |_| std::ops::ControlFlow::Continue(()))?;
            let verdict = question.verdict(document, answer.as_ref())?;
            (Line::Whole(Report::of(document, answer.as_ref(), verdict).into()), answer.is_some())
        })
    };
    match answer() {
        Ok((line, has_route)) => (line, if has_route { 0 } else { NO_ROUTE }),
        Err(error) => (Line::Error { line: pair.line, error: error.to_string() }, BAD_INPUT),
    }
}

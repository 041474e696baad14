//! Many pairs of ends on one grid, on every core.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use gridtime::gridtime_nostd::Wrap;
use gridtime::{Document, Place, Tree, Value, workers};
use serde::Serialize;

use crate::json::{self, Number, Report};
use crate::pair_list::{self, Pair};
use crate::terminal::{say, with_progress};
use crate::{BAD_INPUT, NO_ROUTE, print};

#[derive(Serialize)]
#[serde(untagged)]
enum Line {
    Whole(Box<Report>),
    Time { time: Option<Number> },
    Error { line: usize, error: String },
}

impl Line {
    /// The one that this pair alone would give.
    fn exit_code(&self) -> u8 {
        match self {
            Self::Error { .. } => BAD_INPUT,
            Self::Whole(report) if report.time.is_none() => NO_ROUTE,
            Self::Time { time: None } => NO_ROUTE,
            _ => 0,
        }
    }
}

pub(crate) fn solve(document: Document, path: &Path, times_only: bool) -> Result<ExitCode> {
    let pairs = pair_list::read(path).with_context(|| path.display().to_string())?;
    let prepared = match document.surface()? {
        Cow::Owned(surface) => Cow::Owned(document.with_surface(surface)),
        Cow::Borrowed(_) => Cow::Borrowed(&document),
    };
    let tree = times_only.then(|| tree_if_it_pays(&prepared, pairs.len())).flatten();
    let answer = |pair| match tree.as_ref().and_then(|tree| look_up(tree, &prepared, pair)) {
        Some(time) => Line::Time { time: time.map(Number) },
        None => search(&document, &prepared, pair, times_only)
            .unwrap_or_else(|error| Line::Error { line: pair.line, error: error.to_string() }),
    };
    let (mut worst, mut done) = (0, 0.0);
    with_progress("solving", |progress| {
        print(|output| {
            workers::in_order(pairs.iter(), answer, |line| {
                if let Line::Error { line, error } = &line {
                    say(format_args!("error: {}: line {line}: {error}", path.display()));
                }
                (worst, done) = (worst.max(line.exit_code()), done + 1.0);
                _ = progress((done / pairs.len() as f64) as f32);
                json::write_line(output, &line)
            })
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

/// `prepared` has the document's surface as its cells.
fn search(document: &Document, prepared: &Document, pair: &Pair, times_only: bool) -> Result<Line> {
    let &[start, goal] = pair.ends.as_ref().map_err(|error| anyhow!("{error}"))?;
    let between_the_ends = |asked: &Document| {
        let mut question = asked.query.clone();
        (question.starts, question.goals) = (vec![start], vec![goal]);
        question
    };
    // An end that is too tight for a robot is a wall of the prepared cells.
    let is_wall = |end: Place| end.cell(prepared).is_some_and(|pos| prepared.raster.is_wall(pos));
    let cells = if is_wall(start) || is_wall(goal) { document } else { prepared };
    if times_only {
        return Ok(Line::Time { time: between_the_ends(cells).least_time(cells)?.map(Number) });
    }
    let answer = between_the_ends(cells).solve(cells, |_| ControlFlow::Continue(()))?;
    let verdict = between_the_ends(document).verdict(document, answer.as_ref())?;
    Ok(Line::Whole(Report::of(document, answer.as_ref(), verdict).into()))
}

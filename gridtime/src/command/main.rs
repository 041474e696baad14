//! The `gridtime` command.

mod arguments;
mod files;
mod guard;
mod report;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use gridtime::gridtime_nostd::{self, End, Origin};
use gridtime::{Document, ErrorKind};

use arguments::{Arguments, Command, Convert, Generate, Map, MapOrigin, Solve};
use guard::Guard;
use terminal::{say, with_progress};

const NO_ROUTE: u8 = 1;
const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Solve(arguments) => solve(&arguments),
        Command::Map(arguments) => map(&arguments),
        Command::Convert(arguments) => convert(&arguments),
        Command::Generate(arguments) => generate(&arguments),
    };
    match outcome {
        Ok(code) => code,
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            say(format_args!("error: {error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn is_closed_pipe(error: &gridtime::Error) -> bool {
    error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe)
}

fn solve(arguments: &Solve) -> Result<ExitCode> {
    let (mut document, guard) = arguments.input.open()?;
    document.query = arguments.question.applied_to(document.query);
    let Document { raster, query, .. } = &document;
    let answer = with_progress("solving", |progress| gridtime::solve_with(raster, query, progress))
        .map_err(|error| with_advice(error, |end| format!("--{end}")))
        .with_context(|| arguments.input.name())?;
    if let Some(picture) = &arguments.picture {
        guard
            .write(picture, |_| gridtime::save_picture(raster, query, answer.as_ref(), picture))?;
    }
    let text = if arguments.json {
        report::json(&document, answer.as_ref())
    } else {
        report::for_a_person(&document, answer.as_ref())
    };
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("standard output")
        }
        _ => Ok(if answer.is_some() { ExitCode::SUCCESS } else { ExitCode::from(NO_ROUTE) }),
    }
}

/// Names the flag that moves an end off a wall, since many maps have no data in their corners.
fn with_advice(error: gridtime::Error, flag_of: fn(End) -> String) -> anyhow::Error {
    match error.kind() {
        ErrorKind::Search(gridtime_nostd::Error::OnWall { end, .. }) => {
            anyhow!("{error}; choose another cell with {}", flag_of(end))
        }
        _ => error.into(),
    }
}

fn map(arguments: &Map) -> Result<ExitCode> {
    let format = arguments.output.format()?;
    let (mut document, guard) = arguments.input.open()?;
    let query = arguments.rules.applied_to(document.query);
    let (query, origin) = match arguments.from {
        None => (query, Origin::Start),
        Some(MapOrigin::Cell(start)) => (query.with_start(start), Origin::Start),
        Some(MapOrigin::Edge) => (query, Origin::Edge),
    };
    let arrivals = with_progress("flooding", |progress| {
        gridtime::arrival_map_with(&document.raster, &query, origin, progress)
    })
    .map_err(|error| with_advice(error, |_| "--from".into()))
    .with_context(|| arguments.input.name())?;
    let unreached = arrivals.wall_count() - document.raster.wall_count();
    if unreached > 0 {
        say(format_args!(
            "note: cells that walls cut off are walls in the map: {unreached} of them"
        ));
    }
    (document.raster, document.query) = (arrivals, query);
    arguments.output.save(&document, format, &guard)?;
    Ok(ExitCode::SUCCESS)
}

fn convert(arguments: &Convert) -> Result<ExitCode> {
    let format = arguments.output.format()?;
    let (mut document, mut guard) = arguments.input.open()?;
    document.query = arguments.question.applied_to(document.query);
    for (end, pos) in [(End::Start, arguments.question.start), (End::Goal, arguments.question.goal)]
    {
        let size = document.raster.size();
        if let Some(pos) = pos.filter(|&pos| !size.contains(pos)) {
            anyhow::bail!(
                "{}: the {end} {pos} is outside the grid of {size}",
                arguments.input.name()
            );
        }
    }
    guard.allow_copy(&document, format, &arguments.output.output);
    arguments.output.save(&document, format, &guard)?;
    Ok(ExitCode::SUCCESS)
}

fn generate(arguments: &Generate) -> Result<ExitCode> {
    let format = arguments.output.format()?;
    let raster = gridtime::generate(arguments.kind, arguments.size, arguments.seed)?;
    arguments.output.save(&Document::new(raster), format, &Guard::default())?;
    Ok(ExitCode::SUCCESS)
}

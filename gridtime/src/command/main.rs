//! The `gridtime` command.

mod arguments;
mod files;
mod guard;
mod json;
mod lakes;
mod named;
mod pair_list;
mod pairs;
mod picture;
mod question;
mod report;
mod signals;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use gridtime::gridtime_nostd::{End, Objective};
use gridtime::{Document, ErrorKind, Format};

use arguments::{Arguments, Command, Convert, Generate, Solve};
use guard::Guard;
use question::{check_end, flag_of};
use terminal::{say, with_progress};

const NO_ROUTE: u8 = 1;
const BAD_INPUT: u8 = 2;

/// It asks for huge pages. With small ones, reading a large array or filling it takes twice as long.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    signals::exit_on_abort(BAD_INPUT);
    let done = |()| ExitCode::SUCCESS;
    let outcome = match Arguments::parse().command {
        Command::Solve(arguments) => solve(&arguments),
        Command::Map(arguments) => arguments.run().map(done),
        Command::Basins(arguments) => arguments.run().map(done),
        Command::Minima(arguments) => arguments.run(Objective::Minimax).map(done),
        Command::Peaks(arguments) => arguments.run(Objective::Maximin).map(done),
        Command::Convert(arguments) => convert(&arguments),
        Command::Generate(arguments) => generate(&arguments),
    };
    match outcome {
        Ok(code) => code,
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            say(format_args!("error: {error:#}"));
            let kind = error.downcast_ref().map(gridtime::Error::kind);
            ExitCode::from(if kind == Some(ErrorKind::NoRoute) { NO_ROUTE } else { BAD_INPUT })
        }
    }
}

fn is_closed_pipe(error: &gridtime::Error) -> bool {
    error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe)
}

/// A reader that has gone away is no error.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    match write(&mut output).and_then(|()| output.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("standard output")
        }
        _ => Ok(()),
    }
}

fn solve(arguments: &Solve) -> Result<ExitCode> {
    let mut guard = Guard::of(arguments.picture.path.iter().chain(&arguments.save_route))?;
    let mut document = arguments.input.open(&mut guard)?;
    arguments.question.apply_to(&mut document);
    if let Some(path) = &arguments.pairs {
        return pairs::solve(document, path, arguments.times_only);
    }
    let name = arguments.input.name();
    question::say_notes(&document, &[End::Start, End::Goal], &name);
    let answer = with_progress("solving", |progress| document.solve(progress))
        .map_err(|error| question::with_advice(error, flag_of))
        .context(name.clone())?;
    let verdict = document.query.verdict(&document, answer.as_ref())?;
    arguments
        .picture
        .save(&document, &guard, |it, path| it.save(&document, answer.as_ref(), path))?;
    if let Some(path) = &arguments.save_route {
        match &answer {
            Some(answer) => guard.write(path, |_| gridtime::save_route(&document, answer, path))?,
            None => {
                files::say_notes(path.display(), &["not written, since there is no route".into()]);
            }
        }
    }
    if let Some(verdict) = verdict.filter(|_| arguments.json && answer.is_none()) {
        say(format_args!("note: {name}: {verdict}"));
    }
    print(|output| match arguments.json {
        true => json::write_line(output, &json::Report::of(&document, answer.as_ref(), verdict)),
        false => {
            output.write_all(report::for_a_person(&document, answer.as_ref(), verdict).as_bytes())
        }
    })?;
    Ok(if answer.is_some() { ExitCode::SUCCESS } else { ExitCode::from(NO_ROUTE) })
}

fn convert(arguments: &Convert) -> Result<ExitCode> {
    let format = arguments.output.format()?;
    let mut guard = Guard::of([&arguments.output.output])?;
    guard.updates_document = format == Format::Document;
    let mut document = arguments.input.open(&mut guard)?;
    let name = arguments.input.name();
    arguments.question.apply_to(&mut document);
    document.query.check_step_time()?;
    let holds_ends = format == Format::Document || format.is_source_code();
    ensure!(
        holds_ends || !arguments.question.has_step_time(),
        "only a document and Rust source can hold a step time"
    );
    for end in [End::Start, End::Goal] {
        if arguments.question.names(end) {
            check_end(&document, end).with_context(|| name.clone())?;
        } else if holds_ends && let Err(error) = check_end(&document, end) {
            say(format_args!("note: {name}: {error}"));
        }
    }
    if !holds_ends && arguments.question.changes_cells() {
        if arguments.question.names(End::Goal) && document.check_ends().is_ok() {
            document.check_fit().with_context(|| name.clone())?;
        }
        let surface = document.surface().context(name)?.into_owned();
        let changed = document.with_surface(surface);
        if format == Format::RosMap && document.query.radius().is_some() {
            // Its cells are occupancies, so it takes only the new walls.
            for pos in changed.raster.size().positions() {
                document.raster.set_wall(pos, changed.raster.is_wall(pos))?;
            }
        } else {
            document = changed;
        }
    }
    arguments.output.save(&document, format, &guard)?;
    Ok(ExitCode::SUCCESS)
}

fn generate(arguments: &Generate) -> Result<ExitCode> {
    let format = arguments.output.format()?;
    let guard = Guard::of([&arguments.output.output])?;
    let raster = gridtime::generate(arguments.kind, arguments.size, arguments.seed)?;
    arguments.output.save(&Document::new(raster), format, &guard)?;
    Ok(ExitCode::SUCCESS)
}

//! The file that a subcommand reads and the one that it writes, either of which may be `-`.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use gridtime::{
    Choice, DecimalMark, Document, ErrorKind, Format, Layout, Named, Note, ReadOptions, Value,
};

use crate::guard::{Guard, is_stream};
use crate::named::named;
use crate::terminal::{say, with_progress};

const READING: &str = "Reading the file";

#[derive(Args)]
pub(crate) struct Input {
    /// A table, points on a lattice, JSON, ESRI ASCII, .npy, PGM, PNG, TIFF, a ROS map's YAML or a saved document; - reads standard input
    file: PathBuf,
    /// Take every cell of this value as a wall; may be repeated
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, help_heading = READING)]
    wall: Vec<Value>,
    /// Take this value as a time, though it looks like a filler for missing data; may be repeated
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, help_heading = READING)]
    keep_value: Vec<Value>,
    /// The table has a header row, even if it is all numbers
    #[arg(long, overrides_with = "no_header", help_heading = READING)]
    header: bool,
    /// The table's first row of numbers holds cells
    #[arg(long, overrides_with = "header", help_heading = READING)]
    no_header: bool,
    /// The table's first column holds the names of its rows
    #[arg(long, overrides_with = "no_row_names", help_heading = READING)]
    row_names: bool,
    /// The table's first column holds cells
    #[arg(long, overrides_with = "row_names", help_heading = READING)]
    no_row_names: bool,
    /// The table's decimal mark
    #[arg(long, value_name = "MARK", value_parser = named::<DecimalMark>(), ignore_case = true, help_heading = READING)]
    decimal: Option<DecimalMark>,
    /// A line is a row of cells, a point "x y value", a cell "row col value", or a row of digits
    #[arg(long, value_parser = named::<Layout>(), ignore_case = true, help_heading = READING)]
    layout: Option<Layout>,
    /// The column that holds the value of each point: its name, or its number from 1
    #[arg(long, value_name = "NAME", help_heading = READING)]
    column: Option<String>,
    /// The table's totals, commented-out rows and rows of bare separators hold cells
    #[arg(long, help_heading = READING)]
    keep_all: bool,
    /// A ROS map's unknown cells may be crossed
    #[arg(long, help_heading = READING)]
    open_unknown: bool,
}

impl Input {
    pub(crate) fn name(&self) -> String {
        if is_stream(&self.file) {
            "standard input".into()
        } else {
            self.file.display().to_string()
        }
    }

    /// Opens the file, and says in one line what was skipped or taken as a wall.
    pub(crate) fn open(&self, guard: &mut Guard) -> Result<Document> {
        if !guard.updates_document {
            guard.add_input(&self.file)?;
        }
        let options = self.options();
        let opened = with_progress("reading", |progress| match is_stream(&self.file) {
            true => (options.read(io::stdin().lock(), progress))
                .map_err(|error| with_advice(&error).context(self.name())),
            false => options.open(&self.file, progress).map_err(|error| with_advice(&error)),
        })?;
        say_notes(self.name(), &Vec::from_iter(opened.notes.iter().map(worded)));
        if guard.updates_document && opened.format != Format::Document {
            guard.add_input(&self.file)?;
        }
        opened.companions.iter().try_for_each(|companion| guard.add_input(companion))?;
        Ok(opened.document)
    }

    fn options(&self) -> ReadOptions {
        ReadOptions {
            walls: self.wall.clone(),
            kept_values: self.keep_value.clone(),
            header: (self.header || self.no_header).then_some(self.header),
            row_names: (self.row_names || self.no_row_names).then_some(self.row_names),
            decimal_mark: self.decimal,
            layout: self.layout,
            column: self.column.clone(),
            keep_all: self.keep_all,
            open_unknown: self.open_unknown,
        }
    }
}

/// "--header or --no-header".
fn flags(choices: &[Choice]) -> Option<String> {
    let flag = |choice: &Choice| match choice {
        Choice::Header(true) => "--header".into(),
        Choice::Header(false) => "--no-header".into(),
        Choice::RowNames(true) => "--row-names".into(),
        Choice::RowNames(false) => "--no-row-names".into(),
        Choice::DecimalMark(mark) => format!("--decimal {}", mark.name()),
        Choice::Layout(layout) => format!("--layout {}", layout.name()),
        Choice::Column(column) => format!("--column {column}"),
        Choice::KeepAll => "--keep-all".into(),
        Choice::OpenUnknown => "--open-unknown".into(),
        Choice::Wall(number) => format!("--wall {number}"),
        Choice::KeepValue(number) => format!("--keep-value {number}"),
    };
    choices.iter().map(flag).reduce(|all, next| format!("{all} or {next}"))
}

fn with_advice(error: &gridtime::Error) -> anyhow::Error {
    let advice = match error.kind() {
        ErrorKind::TooLarge => {
            Some("; the Python module fills larger grids in chunks, on Dask".into())
        }
        _ => flags(error.choices()).map(|flags| format!("; give {flags}")),
    };
    anyhow!("{error}{}", advice.unwrap_or_default())
}

fn worded(note: &Note) -> String {
    let advice = flags(note.choices()).map(|flags| format!(" ({flags} changes that)"));
    format!("{note}{}", advice.unwrap_or_default())
}

#[derive(Args)]
pub(crate) struct Output {
    /// The extension picks the format: csv, json, asc, tif, npy, pgm, png, yaml, rs, h or gridtime; - prints CSV
    #[arg(short, long, value_name = "OUT")]
    pub(crate) output: PathBuf,
}

impl Output {
    /// Asked for before any work, so that a mistyped name costs no waiting.
    pub(crate) fn format(&self) -> Result<Format> {
        Ok(if is_stream(&self.output) { Format::Csv } else { Format::of_path(&self.output)? })
    }

    pub(crate) fn save(&self, document: &Document, format: Format, guard: &Guard) -> Result<()> {
        let path = (!is_stream(&self.output)).then_some(self.output.as_path());
        let notes = gridtime::export_notes(document, format, path);
        match path {
            None => with_progress("writing", |progress| {
                gridtime::write(document, io::stdout().lock(), format, progress)
            })?,
            Some(path) => {
                let companions = gridtime::export_companions(document, format, path);
                companions.iter().try_for_each(|companion| guard.check(companion))?;
                guard.write(path, |progress| gridtime::export(document, path, format, progress))?;
            }
        }
        say_notes(path.map_or("standard output".into(), Path::to_string_lossy), &notes);
        Ok(())
    }
}

/// All the notes on one file, in one line.
pub(crate) fn say_notes(file: impl std::fmt::Display, notes: &[String]) {
    if !notes.is_empty() {
        say(format_args!("note: {file}: {}", notes.join("; ")));
    }
}

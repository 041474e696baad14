//! A file or a pasted text, with what the user has said about how to read it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridtime::{Opened, ReadOptions, Value};

use super::home::name_of;
use crate::model::job::Progress;
use crate::model::{Failure, Result};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    File(PathBuf),
    Pasted(Arc<str>),
}

impl Source {
    pub(crate) fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub(crate) fn name(&self) -> String {
        self.path().map_or("Untitled".into(), name_of)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Import {
    pub(crate) source: Source,
    pub(crate) options: ReadOptions,
    /// The values that stand for walls.
    pub(crate) walls: Vec<Value>,
}

impl Import {
    /// Leaves everything to the file.
    pub(crate) fn of(source: Source) -> Self {
        Self { source, options: ReadOptions::new(), walls: Vec::new() }
    }

    pub(crate) fn read(&self, progress: &Progress) -> Result<Opened> {
        let report = |fraction| progress.report(fraction);
        let mut opened = match &self.source {
            Source::File(path) => gridtime::open_with(path, &self.options, report)?,
            Source::Pasted(text) => gridtime::read(text.as_bytes(), &self.options, report)?,
        };
        opened.add_walls(&self.walls);
        Ok(opened)
    }
}

/// Whether an option could make a refused file readable.
pub(super) fn has_remedy(cause: &Failure) -> bool {
    cause.downcast_ref().is_some_and(gridtime::Error::is_ambiguous)
}

/// A message of the library's without its advice on the command's flags, which comes in brackets
/// or after a semicolon. The import dialog takes its place.
pub(crate) fn without_flags(message: impl ToString) -> String {
    let message = message.to_string();
    let names_flag = |text: &str| {
        let flags = text.split([' ', '(']).filter_map(|word| word.strip_prefix("--"));
        flags.into_iter().any(|name| name.starts_with(|first: char| first.is_ascii_lowercase()))
    };
    let without_aside = |clause: &str| match clause.rsplit_once(" (") {
        Some((rest, aside)) if names_flag(aside) => rest.to_owned(),
        _ => clause.to_owned(),
    };
    let clauses = message.split("; ").map(without_aside).enumerate();
    let kept = clauses.filter(|(index, clause)| *index == 0 || !names_flag(clause));
    kept.map(|(_, clause)| clause).collect::<Vec<_>>().join("; ")
}

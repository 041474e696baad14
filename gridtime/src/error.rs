//! The one error type of the library.

use std::collections::TryReserveError;
use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use crate::Choice;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something failed. Its text names the file, the line or cell, and what was expected.
#[derive(Debug)]
pub struct Error(Box<Cause>);

#[derive(Debug)]
struct Cause {
    kind: ErrorKind,
    message: String,
    choices: Vec<Choice>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    Io(io::ErrorKind),
    /// The input is damaged, ambiguous or not a grid.
    Malformed,
    /// The grid is empty, or a position is outside it.
    Size,
    /// The grid is past [`MAX_SIDE`](crate::MAX_SIDE) or [`MAX_CELLS`](crate::MAX_CELLS).
    TooLarge,
    /// A cell type or a format cannot hold a value exactly.
    Inexact,
    /// The format is not one that gridtime reads or writes.
    UnknownFormat,
    /// The solver refused the query.
    Search(gridtime_nostd::Error),
    /// The system has no memory for a grid, or for the work on it.
    OutOfMemory,
    /// A robot of the question's radius has no route, so there is nothing to export.
    NoRoute,
    /// The progress callback asked to stop.
    Cancelled,
}

impl Error {
    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The ways in which an ambiguous file could be read. Any one settles this error.
    pub fn choices(&self) -> &[Choice] {
        &self.0.choices
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Cause { kind, message, choices: Vec::new() }))
    }

    pub(crate) fn out_of_memory() -> Self {
        Self::new(ErrorKind::OutOfMemory, "there is not enough memory for a grid of this size")
    }

    /// A `VecWorkspace` is too small, or full, only if it could not grow.
    pub(crate) fn in_growing_workspace(error: impl Into<Self>) -> Self {
        use gridtime_nostd::Error::{QueueFull, WorkspaceTooSmall};
        let error = error.into();
        match error.kind() {
            ErrorKind::Search(QueueFull { .. } | WorkspaceTooSmall { .. }) => Self::out_of_memory(),
            _ => error,
        }
    }

    pub(crate) fn malformed(message: impl Display) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }

    pub(crate) fn unexpected(expected: impl Display, found: &str) -> Self {
        Self::malformed(format_args!("expected {expected}, found {}", quoted(found)))
    }

    pub(crate) fn inexact(message: impl Display) -> Self {
        Self::new(ErrorKind::Inexact, message)
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "cancelled")
    }

    /// Puts the place of the fault before the message.
    #[must_use]
    pub fn at(mut self, place: impl Display) -> Self {
        self.0.message = format!("{place}: {self}");
        self
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        self.at(format_args!("line {line}"))
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        self.at(path.display())
    }

    /// Puts a way out after the message. One that an option gives is a [`Choice`] instead.
    pub(crate) fn advise(mut self, advice: impl Display) -> Self {
        self.0.message = format!("{self}; {advice}");
        self
    }

    pub(crate) fn settled_by(mut self, choices: impl IntoIterator<Item = Choice>) -> Self {
        self.0.choices.extend(choices);
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::OutOfMemory => Self::out_of_memory(),
            kind => Self::new(ErrorKind::Io(kind), error),
        }
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::out_of_memory()
    }
}

impl From<gridtime_nostd::Error> for Error {
    fn from(error: gridtime_nostd::Error) -> Self {
        Self::new(ErrorKind::Search(error), error)
    }
}

/// Quotes a piece of the input for a message: short, and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// "1 cell", "2 cells".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

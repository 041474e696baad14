//! A file or a pasted text, with what the user has said about how to read it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridtime::{Opened, ReadOptions};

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
}

impl Import {
    /// Leaves everything to the file.
    pub(crate) fn of(source: Source) -> Self {
        Self { source, options: ReadOptions::default() }
    }

    pub(crate) fn read(&self, progress: &Progress) -> Result<Opened> {
        let report = |fraction| progress.report(fraction);
        Ok(match &self.source {
            Source::File(path) => self.options.open(path, report)?,
            Source::Pasted(text) => self.options.read(text.as_bytes(), report)?,
        })
    }
}

/// Whether an option could make a refused file readable.
pub(super) fn has_remedy(cause: &Failure) -> bool {
    cause.downcast_ref().is_some_and(|error: &gridtime::Error| !error.choices().is_empty())
}

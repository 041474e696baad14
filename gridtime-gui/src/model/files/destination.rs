//! What can take the document's place.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridtime::gridtime_nostd::Size;
use gridtime::{CellType, Document, Format, GridKind, Named, Opened, Raster, ReadOptions};

use super::CrashCopy;
use super::identity::{Identity, SavedFile, Stamp, name_of};
use crate::model::editing::{Editor, Fillers, place_ends};
use crate::model::examples::Example;
use crate::model::job::Progress;
use crate::model::{Failure, Notice, Result};

#[derive(Clone, Debug)]
pub(crate) enum Destination {
    Import(Import),
    Recovered(CrashCopy),
    Example(&'static Example),
    New(NewGrid),
    Quit,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NewGrid {
    /// `None` for a grid of zeros.
    pub(crate) kind: Option<GridKind>,
    pub(crate) size: Size,
    pub(crate) seed: u64,
}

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

/// A file or a pasted text, with what the user has said about how to read it.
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

pub(super) struct Loaded {
    pub(super) editor: Editor,
    pub(super) identity: Identity,
    pub(super) notice: Option<Notice>,
}

impl Destination {
    pub(crate) fn file(path: PathBuf) -> Self {
        Self::Import(Import::of(Source::File(path)))
    }

    pub(super) fn load(self, progress: &Progress) -> Result<Loaded> {
        let (document, identity, note) = match &self {
            Self::Import(import) => return imported(import, progress),
            Self::Recovered(copy) => {
                let opened = Import::of(Source::File(copy.path.clone())).read(progress)?;
                let note = format!("Recovered {}. It is not saved yet.", copy.description());
                (opened.document, copy.identity.clone(), Some(note))
            }
            Self::Example(example) => {
                let identity = Identity::without_file(example.name);
                (example.document()?, identity, Some(example.about.into()))
            }
            &Self::New(NewGrid { kind: Some(kind), size, seed }) => {
                let identity = Identity::without_file(&format!("{}-{seed}", kind.name()));
                (Document::new(gridtime::generate(kind, size, seed)?), identity, None)
            }
            &Self::New(NewGrid { size, .. }) => {
                let zeros = Raster::filled(size, CellType::U8, 0.into())?;
                (Document::new(zeros), Identity::without_file("Untitled"), None)
            }
            Self::Quit => return Err("a document while quitting".into()),
        };
        let mut editor = Editor::new(document);
        editor.fillers = Fillers::of_saved(editor.document());
        editor.saved.take_if(|_| matches!(self, Self::Recovered(_)));
        Ok(Loaded { editor, identity, notice: note.map(Notice::Info) })
    }
}

fn imported(import: &Import, progress: &Progress) -> Result<Loaded> {
    // Stamped first, so that a change made during the read counts as another program's.
    let file = import.source.path().map(|path| SavedFile::new(path.into(), Stamp::of(path)));
    let Opened { mut document, format, notes, .. } = import.read(progress)?;
    let (name, is_document) = (import.source.name(), format == Format::Document);
    let mut told: Vec<_> = notes.iter().map(ToString::to_string).collect();
    if !is_document {
        told.extend(place_ends(&mut document, progress)?);
    }
    let text = format!("{name}: {}", told.join("; "));
    let notice = if notes.is_empty() { Notice::Info(text) } else { Notice::ImportNotes(text) };
    let mut editor = Editor::new(document);
    editor.fillers = match is_document {
        true => Fillers::of_saved(editor.document()),
        false => Fillers::of_import(editor.raster()),
    };
    // These could not be had again, were they closed.
    editor.saved.take_if(|_| file.is_none() || is_document && !import.options.walls.is_empty());
    let identity = Identity { name, file: file.filter(|_| is_document) };
    Ok(Loaded { editor, identity, notice: (!told.is_empty()).then_some(notice) })
}

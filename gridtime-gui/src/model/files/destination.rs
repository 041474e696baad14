//! What can take the document's place.

use std::path::PathBuf;

use gridtime::gridtime_nostd::Size;
use gridtime::{CellType, Document, Format, GridKind, Named, Opened, Raster};

use super::home::{Home, Identity, Stamp};
use super::{Import, Orphan, Source};
use crate::model::editing::{Fillers, place_ends};
use crate::model::examples::Example;
use crate::model::job::Progress;
use crate::model::{Notice, Result};

#[derive(Clone, Debug)]
pub(crate) enum Destination {
    Import(Import),
    Recovered(Orphan),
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

pub(super) struct Loaded {
    pub(super) document: Document,
    pub(super) fillers: Fillers,
    pub(super) identity: Identity,
    /// Whether it could not be had again, were it closed.
    pub(super) is_unsaved: bool,
    pub(super) notice: Option<Notice>,
}

impl Loaded {
    fn new(document: Document, name: &str, note: Option<&str>) -> Self {
        let notice = note.map(|note| Notice::Info(note.into()));
        Self {
            fillers: Fillers::of_saved(&document),
            document,
            identity: Identity::without_file(name),
            is_unsaved: false,
            notice,
        }
    }
}

impl Destination {
    pub(crate) fn file(path: PathBuf) -> Self {
        Self::Import(Import::of(Source::File(path)))
    }

    pub(super) fn load(self, progress: &Progress) -> Result<Loaded> {
        Ok(match self {
            Self::Import(import) => imported(&import, progress)?,
            Self::Recovered(orphan) => {
                let note = format!("Recovered {}. It is not saved yet.", orphan.description());
                let document = Import::of(Source::File(orphan.copy)).read(progress)?.document;
                let loaded = Loaded::new(document, "", Some(&note));
                Loaded { identity: orphan.identity, is_unsaved: true, ..loaded }
            }
            Self::Example(example) => {
                Loaded::new(example.document()?, example.name, Some(example.about))
            }
            Self::New(NewGrid { kind: Some(kind), size, seed }) => {
                let document = Document::new(gridtime::generate(kind, size, seed)?);
                Loaded::new(document, &format!("{}-{seed}", kind.name()), None)
            }
            Self::New(NewGrid { size, .. }) => {
                let document = Document::new(Raster::filled(size, CellType::U8, 0.into())?);
                Loaded::new(document, "Untitled", None)
            }
            Self::Quit => return Err("a document while quitting".into()),
        })
    }
}

fn imported(import: &Import, progress: &Progress) -> Result<Loaded> {
    // Stamped first, so that a change made during the read counts as another program's.
    let home = import.source.path().map(|path| Home::new(path.into(), Stamp::of(path)));
    let Opened { mut document, format, notes, .. } = import.read(progress)?;
    let (name, is_document) = (import.source.name(), format == Format::Document);
    let mut told: Vec<_> = notes.iter().map(ToString::to_string).collect();
    if !is_document {
        told.extend(place_ends(&mut document, progress)?);
    }
    let text = format!("{name}: {}", told.join("; "));
    let notice = if notes.is_empty() { Notice::Info(text) } else { Notice::ImportNotes(text) };
    Ok(Loaded {
        fillers: match is_document {
            true => Fillers::of_saved(&document),
            false => Fillers::of_import(&document.raster),
        },
        document,
        is_unsaved: home.is_none() || is_document && !import.options.walls.is_empty(),
        identity: Identity { name, home: home.filter(|_| is_document) },
        notice: (!told.is_empty()).then_some(notice),
    })
}

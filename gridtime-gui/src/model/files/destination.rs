//! What can take the document's place.

use std::path::{Path, PathBuf};

use gridtime::gridtime_nostd::Size;
use gridtime::{CellType, Document, Format, GridKind, Named, Raster, ReadOptions};

use crate::model::Failure;
use crate::model::examples::Example;
use crate::model::job::Progress;

#[derive(Clone, Debug)]
pub(crate) enum Destination {
    File(PathBuf),
    Recovered(PathBuf),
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
    pub(super) name: String,
    pub(super) file: Option<PathBuf>,
    pub(super) is_document: bool,
    pub(super) is_recovered: bool,
    pub(super) note: Option<String>,
}

impl Destination {
    pub(super) fn load(self, progress: &Progress) -> Result<Loaded, Failure> {
        let open = |path| {
            gridtime::open_with(path, &ReadOptions::new(), |fraction| progress.report(fraction))
        };
        let made = |document, name: &str| Loaded {
            document,
            name: name.into(),
            file: None,
            is_document: false,
            is_recovered: false,
            note: None,
        };
        Ok(match self {
            Self::File(path) => {
                let opened = open(path.clone())?;
                let (name, is_document) = (name_of(&path), opened.format == Format::Document);
                let note = (!opened.notes.is_empty())
                    .then(|| format!("{name}: {}", opened.notes.join("; ")));
                Loaded {
                    file: Some(std::path::absolute(path)?),
                    is_document,
                    note,
                    ..made(opened.document, &name)
                }
            }
            Self::Recovered(path) => {
                let note =
                    Some("Restored the work that was unsaved when gridtime last stopped.".into());
                Loaded { is_recovered: true, note, ..made(open(path)?.document, "Restored") }
            }
            Self::Example(example) => Loaded {
                note: Some(example.about.into()),
                ..made(example.document()?, example.name)
            },
            Self::New(NewGrid { kind: Some(kind), size, seed }) => made(
                Document::new(gridtime::generate(kind, size, seed)?),
                &format!("{}-{seed}", kind.name()),
            ),
            Self::New(NewGrid { size, .. }) => {
                made(Document::new(Raster::filled(size, CellType::U8, 0.into())?), "Untitled")
            }
            Self::Quit => return Err("a document while quitting".into()),
        })
    }
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

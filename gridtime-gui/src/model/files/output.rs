//! What can be written to a file.

use std::borrow::Cow;
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use gridtime::gridtime_nostd::{Engine, Origin};
use gridtime::{Document, ErrorKind, Format};

use super::home::Stamp;
use crate::model::Failure;
use crate::model::job::Progress;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Output {
    Document,
    Grid(Format),
    Arrivals(Origin, Format),
    Picture,
}

pub(super) enum Written {
    Done {
        stamp: Option<Stamp>,
        notes: Vec<String>,
    },
    /// The file is not the one that the user knew of, and was left alone.
    Refused,
}

impl Output {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Document => Format::Document.extension(),
            Self::Grid(format) | Self::Arrivals(_, format) => format.extension(),
            Self::Picture => Format::Png.extension(),
        }
    }

    pub(crate) fn title(self) -> String {
        match self {
            Self::Document => "Save the document".into(),
            Self::Grid(format) => format!("Export as {format}"),
            Self::Arrivals(_, format) => format!("Export arrival times as {format}"),
            Self::Picture => "Export a picture".into(),
        }
    }

    pub(super) fn file_name(self, document_name: &str) -> String {
        let stem = Path::new(document_name).file_stem().unwrap_or_default().to_string_lossy();
        let suffix = match self {
            Self::Arrivals(Origin::Edge, _) => "-filled",
            Self::Arrivals(..) => "-arrival",
            Self::Picture => "-route",
            Self::Document | Self::Grid(_) => "",
        };
        format!("{stem}{suffix}.{}", self.extension())
    }

    /// `path`, with this output's extension if it has none. An export takes the format that its
    /// path names, or is refused; a document never lands on a file of another format.
    pub(crate) fn complete(self, path: &Path) -> Result<PathBuf, Failure> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let is_named = match self {
            Self::Document => matches!(Format::of_path(path), Ok(Format::Document | Format::Json)),
            // As in `survey-1.5`.
            _ if !extension.starts_with(char::is_alphabetic) => false,
            Self::Grid(_) | Self::Arrivals(..) => Format::of_path(path).map(|_| true)?,
            Self::Picture if extension.eq_ignore_ascii_case(self.extension()) => true,
            Self::Picture => return Err("A picture's name must end in .png".into()),
        };
        Ok(if is_named { path.into() } else { path.with_added_extension(self.extension()) })
    }

    /// Fails as writing would, whatever the path.
    pub(super) fn check(self, document: &Document, progress: &Progress) -> Result<(), Failure> {
        let (Self::Grid(format) | Self::Arrivals(_, format)) = self else { return Ok(()) };
        // A format refuses cells before it writes any, so the first report means that it will not.
        let stop = |_| ControlFlow::Break(());
        match gridtime::write(&*self.grid(document, progress)?, io::sink(), format, stop) {
            Err(cause) if cause.kind() != ErrorKind::Cancelled => Err(cause.into()),
            _ => Ok(()),
        }
    }

    /// Replaces no file but the `known` one, even if another appears during a long write.
    pub(super) fn write(
        self,
        document: &Document,
        path: &Path,
        known: Option<Stamp>,
        progress: &Progress,
    ) -> Result<Written, Failure> {
        let is_foreign = || Stamp::of(path).is_some_and(|stamp| Some(stamp) != known);
        let report = |fraction| {
            if is_foreign() { ControlFlow::Break(()) } else { progress.report(fraction) }
        };
        let written = (!is_foreign()).then(|| self.write_to(document, path, progress, report));
        match written {
            Some(Ok(notes)) => Ok(Written::Done { stamp: Stamp::of(path), notes }),
            Some(Err(cause)) if !is_foreign() => Err(cause),
            _ => Ok(Written::Refused),
        }
    }

    /// Returns what the user should know about the file.
    fn write_to(
        self,
        document: &Document,
        path: &Path,
        progress: &Progress,
        report: impl Fn(f32) -> ControlFlow<()>,
    ) -> Result<Vec<String>, Failure> {
        let Document { raster, query, .. } = document;
        match self {
            Self::Document => gridtime::export_with(document, path, Format::Document, report)?,
            Self::Grid(_) | Self::Arrivals(..) => {
                let grid = self.grid(document, progress)?;
                gridtime::export_with(&grid, path, Format::of_path(path)?, report)?;
            }
            Self::Picture => {
                let answer =
                    gridtime::solve_with(raster, &query.with_engine(Engine::Contour), report)?;
                gridtime::save_picture(raster, query, answer.as_ref(), path)?;
            }
        }
        Ok(Vec::new())
    }

    fn grid<'a>(
        self,
        document: &'a Document,
        progress: &Progress,
    ) -> Result<Cow<'a, Document>, Failure> {
        let Self::Arrivals(origin, _) = self else { return Ok(Cow::Borrowed(document)) };
        let mut map = document.clone();
        map.raster = gridtime::arrival_map_with(&map.raster, &map.query, origin, |fraction| {
            progress.report(fraction)
        })?;
        Ok(Cow::Owned(map))
    }
}

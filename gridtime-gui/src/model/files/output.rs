//! What can be written to a file.

use std::path::{Path, PathBuf};

use gridtime::gridtime_nostd::{Engine, Origin};
use gridtime::{Document, Format};

use crate::model::Failure;
use crate::model::job::Progress;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Output {
    Document,
    Grid(Format),
    Arrivals(Origin, Format),
    Picture,
}

impl Output {
    pub(crate) fn format(self) -> Format {
        match self {
            Self::Document => Format::Document,
            Self::Grid(format) | Self::Arrivals(_, format) => format,
            Self::Picture => Format::Png,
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
        format!("{stem}{suffix}.{}", self.format().extension())
    }

    /// `path`, with this output's extension added unless it has one that suits. So a document
    /// never lands on a file of another format.
    pub(super) fn complete(self, path: &Path) -> PathBuf {
        let suits = match (self, Format::of_path(path)) {
            (Self::Document, Ok(format)) => matches!(format, Format::Document | Format::Json),
            (Self::Picture, Ok(format)) => format == Format::Png,
            (_, named) => named.is_ok(),
        };
        if suits { path.into() } else { path.with_added_extension(self.format().extension()) }
    }

    /// An export takes the format that its path names.
    pub(super) fn write(
        self,
        document: &Document,
        path: &Path,
        progress: &Progress,
    ) -> Result<(), Failure> {
        let report = |fraction| progress.report(fraction);
        let Document { raster, query, .. } = document;
        match self {
            Self::Document => gridtime::export_with(document, path, Format::Document, report)?,
            Self::Grid(_) => gridtime::export_with(document, path, Format::of_path(path)?, report)?,
            Self::Arrivals(origin, _) => {
                let mut map = document.clone();
                map.raster = gridtime::arrival_map_with(raster, query, origin, report)?;
                gridtime::export_with(&map, path, Format::of_path(path)?, report)?;
            }
            Self::Picture => {
                let answer =
                    gridtime::solve_with(raster, &query.with_engine(Engine::Contour), report)?;
                gridtime::save_picture(raster, query, answer.as_ref(), path)?;
            }
        }
        Ok(())
    }
}

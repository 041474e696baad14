//! What can be written to a file.

use std::borrow::Cow;
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use gridtime::drawing::{Area, View};
use gridtime::gridtime_nostd::Objective;
use gridtime::{Answer, Document, ErrorKind, Format, Picture, RouteFormat};

use super::identity::Stamp;
use crate::model::Result;
use crate::model::job::Progress;
use crate::model::solving::{Layer, Listing, answer};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Output {
    Document,
    Grid(Layer, Format),
    Route(RouteFormat),
    Minima(Listing, RouteFormat),
    Figure(Figure),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Figure {
    pub(crate) picture: Picture,
    pub(crate) layer: Layer,
    /// The cells in sight, unless all are.
    pub(crate) area: Option<Area>,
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
            Self::Grid(_, format) => format.extension(),
            Self::Route(format) | Self::Minima(_, format) => format.extension(),
            Self::Figure(_) => Format::Png.extension(),
        }
    }

    pub(crate) fn title(self) -> String {
        match self {
            Self::Document => "Save the document".into(),
            Self::Grid(Layer::Cells, format) => format!("Export as {format}"),
            Self::Grid(Layer::Arrival, format) => format!("Export the arrival map as {format}"),
            Self::Grid(Layer::Depth, format) => format!("Export the depth as {format}"),
            Self::Route(format) => format!("Export the route as {format}"),
            Self::Minima(_, format) => format!("Export the table as {format}"),
            Self::Figure(_) => "Export a figure".into(),
        }
    }

    pub(super) fn file_name(self, document_name: &str) -> String {
        let stem = Path::new(document_name).file_stem().unwrap_or_default().to_string_lossy();
        let suffix = match self {
            Self::Grid(Layer::Depth, _) => "-depth",
            Self::Grid(Layer::Arrival, _) => "-arrival",
            Self::Route(_) | Self::Figure(_) => "-route",
            Self::Minima(Listing { objective: Objective::Maximin, .. }, _) => "-peaks",
            Self::Minima(..) => "-minima",
            Self::Document | Self::Grid(Layer::Cells, _) => "",
        };
        format!("{stem}{suffix}.{}", self.extension())
    }

    /// `path`, with this output's extension if it has none. An export takes the format that its
    /// path names, or is refused; a document never lands on a file of another format.
    pub(crate) fn complete(self, path: &Path) -> Result<PathBuf> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let is_named = match self {
            Self::Document => matches!(Format::of_path(path), Ok(Format::Document | Format::Json)),
            // As in `survey-1.5`.
            _ if !extension.starts_with(char::is_alphabetic) => false,
            Self::Grid(..) => Format::of_path(path).map(|_| true)?,
            Self::Route(_) | Self::Minima(..) => RouteFormat::of_path(path).map(|_| true)?,
            Self::Figure(_) if extension.eq_ignore_ascii_case(self.extension()) => true,
            Self::Figure(_) => return Err("A picture's name must end in .png".into()),
        };
        Ok(if is_named { path.into() } else { path.with_added_extension(self.extension()) })
    }

    /// Fails as writing would, whatever the path.
    pub(super) fn check(self, document: &Document, progress: &Progress) -> Result<()> {
        let format = match self {
            // It is two files, and so cannot go to a stream.
            Self::Grid(_, Format::RosMap) => return Ok(()),
            Self::Grid(_, format) => format,
            Self::Route(_) => return route(document, progress).map(drop),
            Self::Document | Self::Minima(..) | Self::Figure(_) => return Ok(()),
        };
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
    ) -> Result<Written> {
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
    ) -> Result<Vec<String>> {
        match self {
            Self::Document => gridtime::export(document, path, Format::Document, report)?,
            Self::Grid(..) => {
                let (grid, format) = (self.grid(document, progress)?, Format::of_path(path)?);
                let notes = gridtime::export_notes(&grid, format, Some(path));
                gridtime::export(&grid, path, format, report)?;
                return Ok(notes);
            }
            Self::Route(_) => gridtime::save_route(document, &route(document, progress)?, path)?,
            Self::Minima(listing, _) => {
                gridtime::save_minima(document, &listing.minima(document, progress)?, path)?;
            }
            Self::Figure(Figure { picture, layer, area }) => {
                let (map, name) = (self.grid(document, progress)?, layer.name(document));
                let layer = (layer != Layer::Cells).then_some((&map.raster, name.as_str()));
                let (answer, view) = (answer(document, progress)?, View { layer, area });
                picture.save_view(document, answer.as_ref(), view, path)?;
            }
        }
        Ok(Vec::new())
    }

    fn grid<'a>(self, document: &'a Document, progress: &Progress) -> Result<Cow<'a, Document>> {
        let layer = match self {
            Self::Grid(layer, _) | Self::Figure(Figure { layer, .. }) if layer != Layer::Cells => {
                layer
            }
            _ => return Ok(Cow::Borrowed(document)),
        };
        let arrivals = document.arrival_map(|fraction| progress.report(fraction))?;
        Ok(Cow::Owned(match layer {
            Layer::Depth => document.depth_map(&arrivals)?,
            _ => document.with_surface(arrivals),
        }))
    }
}

fn route(document: &Document, progress: &Progress) -> Result<Answer> {
    Ok(answer(document, progress)?.ok_or("there is no route")?)
}

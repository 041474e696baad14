//! Reading documents from files.

use std::fs::File;
use std::io::{Cursor, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::source::Source;
use super::{beginning, detect, filler, sidecar};
use crate::error::Result;
use crate::grid::no_data::NoData;
use crate::grid::scale::Scale;
use crate::progress::{Progress, unwatched};
use crate::{Document, Format, Notes, ReadOptions};

/// A document, and what there is to know about how it was read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Opened {
    /// What the file holds.
    pub document: Document,
    /// The format that it was in.
    pub format: Format,
    /// What was skipped or taken as a wall.
    pub notes: Notes,
    /// The other files that were read with it, such as a ROS map's image or a world file.
    pub companions: Vec<PathBuf>,
}

/// Opens a file with the default [`ReadOptions`].
pub fn open(path: impl AsRef<Path>) -> Result<Opened> {
    ReadOptions::default().open(path, unwatched)
}

/// Reads a grid from text, such as a clipboard's: a table, a list of rows or any other text format.
pub fn parse_text(text: &str) -> Result<Opened> {
    let (mut input, options) = (Cursor::new(text), ReadOptions::default());
    decode(Source::new(&mut input, None, &options, Progress::new(&mut unwatched))?)
}

impl ReadOptions {
    /// Opens a file in any of [`Format::readable`], which is told from the content and not the
    /// name. The callback hears the progress, from 0 to 1, and can cancel.
    pub fn open(
        &self,
        path: impl AsRef<Path>,
        mut progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Opened> {
        let path = path.as_ref();
        let opened = File::open(path).map_err(Into::into).and_then(|mut file| {
            if file.metadata()?.is_file() {
                beginning::check_file(&mut file, self)?;
                decode(Source::new(&mut file, Some(path), self, Progress::new(&mut progress))?)
            } else {
                self.read(file, progress)
            }
        });
        opened.map_err(|error| error.in_file(path))
    }

    /// Reads a stream, such as standard input or a slice of bytes.
    ///
    /// Some formats are read out of order, so a long stream goes through a temporary file. An
    /// endless one is refused soon after it passes a limit.
    pub fn read(
        &self,
        input: impl Read,
        mut progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Opened> {
        let mut copy = beginning::copy_stream(input, self, &mut Progress::new(&mut progress))?;
        decode(Source::new(&mut copy, None, self, Progress::new(&mut progress))?)
    }
}

fn decode(mut source: Source) -> Result<Opened> {
    let opened = detect::read(&mut source);
    // A cancellation reaches a decoder as a failed read, and comes out as that decoder's error.
    source.progress.check()?;
    let (format, mut document) = opened?;
    if format != Format::Document {
        sidecar::complete(&mut source, format, &mut document)?;
    }
    let Source { mut notes, companions, options, metadata, .. } = source;
    // Walls and fillers are found among the stored numbers, where they are exact.
    let scale = Some(metadata.scale).filter(|&scale| scale != Scale::default());
    notes.extend(options.walls.iter().map(|&wall| {
        let stored = scale.and_then(|scale| scale.stored_as(wall, &document.raster));
        match document.raster.wall_off(stored.unwrap_or(wall)) {
            0 => format!("no cell holds the wall value {wall}"),
            1 => format!("took 1 cell of {wall} as a wall"),
            count => format!("took {count} cells of {wall} as walls"),
        }
    }));
    if format != Format::Document {
        filler::refuse(&document, &options.kept_values)?;
    }
    if let Some(scale @ Scale { factor, offset }) = scale {
        document.raster =
            scale.apply(&document.raster, document.no_data.and_then(NoData::number))?;
        notes.push(format!("applied the scale of {factor} and the offset of {offset}"));
    }
    Ok(Opened { document, format, notes, companions })
}

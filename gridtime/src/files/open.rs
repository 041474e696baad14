//! Reading documents from files.

use std::fs::File;
use std::io::{Cursor, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::source::Source;
use super::{beginning, detect, filler};
use crate::error::{Result, counted};
use crate::progress::{Progress, unwatched};
use crate::{Document, Format, ReadOptions, Value};

/// A document, and what there is to know about how it was read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Opened {
    /// What the file holds.
    pub document: Document,
    /// The format that it was in.
    pub format: Format,
    /// What was skipped, taken as a wall or left in doubt, one clause each. Show these to the user.
    pub notes: Vec<String>,
    /// The other files that were read with it, such as a ROS map's image or a world file.
    pub companions: Vec<PathBuf>,
}

impl Opened {
    /// Takes every cell that holds one of these values as a wall, and brings the notes up to date.
    pub fn add_walls(&mut self, values: &[Value]) {
        if !values.is_empty() {
            self.notes.retain(|note| !filler::is_note(note));
            self.wall_off(values);
        }
    }

    /// The note on fillers comes last, since a filler that is now a wall needs none.
    fn wall_off(&mut self, values: &[Value]) {
        let Self { document: Document { raster, no_data, .. }, format, notes, .. } = self;
        notes.extend(values.iter().map(|&wall| match raster.wall_off(wall) {
            0 => format!("no cell holds the wall value {wall}"),
            count => format!("took {} of {wall} as walls", counted(count, "cell")),
        }));
        if *format != Format::Document {
            notes.extend(filler::notes(raster, no_data.0));
        }
    }
}

/// Opens a file in any of [`Format::READABLE`], which is told from the content and not the name.
pub fn open(path: impl AsRef<Path>) -> Result<Opened> {
    open_with(path, &ReadOptions::new(), unwatched)
}

/// [`open`] with options, and a callback that hears the progress, from 0 to 1, and can cancel.
pub fn open_with(
    path: impl AsRef<Path>,
    options: &ReadOptions,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Opened> {
    let path = path.as_ref();
    let opened = File::open(path).map_err(Into::into).and_then(|mut file| {
        if file.metadata()?.is_file() {
            beginning::check_file(&mut file, options)?;
            decode(Source::new(&mut file, Some(path), *options, Progress::new(&mut progress))?)
        } else {
            read(file, options, progress)
        }
    });
    opened.map_err(|error| error.in_file(path))
}

/// [`open_with`] for a stream, such as standard input or a slice of bytes.
///
/// Some formats are read out of order, so a long stream goes through a temporary file. An
/// endless one is refused soon after it passes a limit.
pub fn read(
    input: impl Read,
    options: &ReadOptions,
    mut progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Opened> {
    let mut copy = beginning::copy_stream(input, options, &mut Progress::new(&mut progress))?;
    decode(Source::new(&mut copy, None, *options, Progress::new(&mut progress))?)
}

/// Reads a grid from text, such as a clipboard's: a table, a list of rows or any other text format.
pub fn parse_text(text: &str) -> Result<Opened> {
    let mut input = Cursor::new(text);
    decode(Source::new(&mut input, None, ReadOptions::new(), Progress::new(&mut unwatched))?)
}

fn decode(mut source: Source) -> Result<Opened> {
    let opened = detect::read(&mut source);
    // A cancellation reaches a decoder as a failed read, and comes out as that decoder's error.
    source.progress.check()?;
    let (format, document) = opened?;
    let Source { notes, companions, options, .. } = source;
    let mut opened = Opened { document, format, notes, companions };
    opened.wall_off(options.wall.as_slice());
    Ok(opened)
}

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use gridtime::{Choice, Document, Error, Format, Note, Opened, Raster, ReadOptions};
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

pub(crate) fn unwatched(_: f32) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

pub(crate) fn read(bytes: impl AsRef<[u8]>) -> Result<Opened, Error> {
    ReadOptions::default().read(bytes.as_ref(), unwatched)
}

/// The grid as [`shown`], and the notes.
#[track_caller]
pub(crate) fn read_with(text: &str, options: ReadOptions) -> (String, String) {
    let opened = options.read(text.as_bytes(), unwatched).unwrap();
    (shown(&opened.document.raster), with_choices(&opened.notes))
}

#[track_caller]
pub(crate) fn assert_notes(text: &str, expected: &str, says: &str) {
    let notes = with_choices(&assert_reads(text, expected).notes);
    assert!(notes.contains(says), "{text:?}: {notes}");
}

pub(crate) fn with_choices(notes: &[Note]) -> String {
    let worded = |note: &Note| match note.choices() {
        [] => note.to_string(),
        choices => format!("{note} {choices:?}"),
    };
    notes.iter().map(worded).collect::<Vec<_>>().join("; ")
}

/// The choices with which the input is refused.
#[track_caller]
pub(crate) fn choices(bytes: impl AsRef<[u8]>) -> Vec<Choice> {
    let input = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    read(bytes).map(drop).expect_err(&input).choices().to_vec()
}

pub(crate) fn export(document: &Document, path: impl AsRef<Path>) -> Result<(), Error> {
    gridtime::export(document, &path, Format::of_path(&path)?, unwatched)
}

pub(crate) fn written(document: &Document, format: Format) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    gridtime::write(document, &mut bytes, format, unwatched).map(|()| bytes)
}

/// Rows parted by `/`, with `#` for a wall.
pub(crate) fn shown(raster: &Raster) -> String {
    let cells: Vec<_> =
        raster.values().map(|cell| cell.map_or("#".into(), |value| value.to_string())).collect();
    cells.chunks(raster.size().cols).map(|row| row.join(" ")).collect::<Vec<_>>().join(" / ")
}

#[track_caller]
pub(crate) fn assert_reads(bytes: impl AsRef<[u8]>, expected: &str) -> Opened {
    let input = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    let opened = read(bytes).unwrap_or_else(|error| panic!("{input:?}: {error}"));
    assert_eq!(shown(&opened.document.raster), expected, "{input:?}");
    opened
}

#[track_caller]
pub(crate) fn assert_refused(bytes: impl AsRef<[u8]>, says: &str) {
    let input = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    match read(bytes) {
        Ok(opened) => panic!("{input:?} was read as {}", shown(&opened.document.raster)),
        Err(error) => {
            let told = format!("{error} {:?}", error.choices());
            assert!(told.contains(says), "{input:?}: {told}");
        }
    }
}

pub(crate) fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let mut config = Config::with_cases(cases);
    (config.rng_seed, config.failure_persistence) = (RngSeed::Fixed(11), None);
    let run = |value| {
        test(value);
        Ok(())
    };
    TestRunner::new(config).run(&strategy, run).unwrap();
}

/// A temporary folder, for files that belong together.
pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }
}

//! Random orders of commands, edits, slow or failing work, and writes by another program.
//!
//! A document here is one cell, and every edit gives it a number that was never used before.

use std::collections::HashSet;
use std::fs::File;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use gridtime::gridtime_nostd::{Pos, Size};
use gridtime::{Document, Format, Raster};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

use super::*;
use crate::model::editing::{Area, Edit, Editor, Paint};
use crate::model::solving::Layer;
use crate::tests::Held;

const NAMES: [&str; 3] = ["a.gridtime", "b.gridtime", "c.csv"];

#[derive(Clone, Copy, Debug)]
enum Event {
    /// One of the things that the window offers at that moment.
    Choose(usize),
    Run(usize),
    Fail(usize),
    Frame,
    Foreign(usize),
}

fn events() -> impl Strategy<Value = Event> {
    prop_oneof![
        8 => (0..840_usize).prop_map(Event::Choose),
        6 => (0..3_usize).prop_map(Event::Run),
        1 => (0..3_usize).prop_map(Event::Fail),
        8 => Just(Event::Frame),
        1 => (0..3_usize).prop_map(Event::Foreign),
    ]
}

fn document(number: u32) -> Document {
    Document::new(Raster::from_cells(Size::new(1, 1), vec![number]).unwrap())
}

fn number_of(raster: &Raster) -> u32 {
    raster.get(Pos::new(0, 0)).unwrap().to_f64() as u32
}

struct World {
    files: Files,
    editor: Editor,
    held: Held,
    folder: TempDir,
    last_number: u32,
    /// The numbers that have been in a file.
    written: HashSet<u32>,
    /// The numbers that the user gave up.
    given_up: HashSet<u32>,
    /// The contents that this document came from or wrote, or that the user agreed to replace.
    replaceable: HashSet<(PathBuf, u32)>,
}

impl World {
    fn new() -> Self {
        let (held, folder) = (Held::default(), tempfile::tempdir().unwrap());
        held.hold(true);
        let mut world = Self {
            files: Files::new("Untitled", None, Some(folder.path().into()), held.workers()),
            editor: Editor::new(document(0)),
            held,
            folder,
            last_number: 0,
            written: HashSet::from([0]),
            given_up: HashSet::new(),
            replaceable: HashSet::new(),
        };
        (0..NAMES.len()).for_each(|file| world.happen(Event::Foreign(file)));
        world
    }

    fn path(&self, file: usize) -> PathBuf {
        self.folder.path().join(NAMES[file % NAMES.len()])
    }

    fn contents(&self) -> [(PathBuf, u32); 3] {
        [0, 1, 2].map(|file| self.path(file)).map(|path| {
            let number = number_of(&gridtime::open(&path).unwrap().document.raster);
            (path, number)
        })
    }

    fn edit(&mut self) {
        self.last_number += 1;
        let paint = Paint::Set(self.last_number.into());
        self.editor.apply(Edit::Fill(Area::cell(Pos::new(0, 0)), paint)).unwrap();
    }

    fn choose(&mut self, choice: usize) {
        use FileCommand::*;
        let (path, save_as) = (self.path(choice / 8), AskPath(Some(Output::Document)));
        let mut offered = match self.files.prompt().cloned() {
            None if choice % 8 < 3 => return self.edit(),
            None if choice.is_multiple_of(7) => vec![Leave(Destination::Quit), Cancel],
            None => {
                let export = AskPath(Some(Output::Grid(Layer::Cells, Format::Csv)));
                vec![Save, Save, save_as, export, Leave(Destination::file(path))]
            }
            Some(Prompt::SaveFirst) => vec![Save, Discard, Cancel],
            Some(Prompt::Conflict(_)) => vec![Overwrite, Reload, save_as, Cancel],
            Some(Prompt::Replace(output, path)) => {
                vec![Write { output, path, may_replace: true }]
            }
            Some(Prompt::Path(Some(Output::Document))) => {
                let path = self.path(choice % 2);
                vec![Write { output: Output::Document, path, may_replace: false }]
            }
            Some(Prompt::Path(Some(output))) => vec![Write { output, path, may_replace: false }],
            Some(Prompt::Path(None) | Prompt::Import(_) | Prompt::Recovery) => vec![Cancel],
        };
        let command = offered.swap_remove(choice % offered.len());
        match (&command, self.files.prompt()) {
            (Discard | Reload, _) => _ = self.given_up.insert(number_of(self.editor.raster())),
            (Overwrite | Write { .. }, Some(Prompt::Conflict(path) | Prompt::Replace(_, path))) => {
                self.replaceable.extend(self.contents().into_iter().filter(|(at, _)| at == path));
            }
            _ => {}
        }
        self.files.apply(command, &mut self.editor).unwrap();
    }

    fn run(&mut self, task: usize) {
        let Some(task) = task.checked_rem(self.held.count()) else { return };
        let before = self.contents();
        self.held.run(task);
        for (old, new) in before.into_iter().zip(self.contents()).filter(|(old, new)| old != new) {
            assert!(self.replaceable.contains(&old), "{old:?} was overwritten unasked");
            self.written.insert(new.1);
            self.replaceable.insert(new);
        }
    }

    fn frame(&mut self) {
        let before = number_of(self.editor.raster());
        let opened = self.files.documents_opened;
        self.files.update(Duration::from_secs(1), &mut self.editor);
        let is_another_document = self.files.documents_opened != opened;
        let now = number_of(self.editor.raster());
        if is_another_document || self.files.may_quit() {
            let is_safe = self.written.contains(&before) || self.given_up.contains(&before);
            assert!(is_safe, "edit {before} was lost");
        }
        if is_another_document {
            let path = self.folder.path().join(self.files.name());
            let is_document = Format::of_path(&path).unwrap() == Format::Document;
            self.replaceable = is_document.then_some((path, now)).into_iter().collect();
        }
        assert!(self.editor.is_unsaved() || self.written.contains(&now), "{now} is not saved");
    }

    fn happen(&mut self, event: Event) {
        match event {
            Event::Choose(_) if self.files.may_quit() => {}
            Event::Choose(choice) => self.choose(choice),
            Event::Run(task) => self.run(task),
            Event::Fail(task) => drop(self.held.take(task)),
            Event::Frame => self.frame(),
            Event::Foreign(file) => {
                self.last_number += 1;
                self.written.insert(self.last_number);
                crate::tests::export(&document(self.last_number), &self.path(file));
                // This test is quicker than a file system's clock.
                let time = SystemTime::UNIX_EPOCH + Duration::from_secs(self.last_number.into());
                let file = File::options().write(true).open(self.path(file)).unwrap();
                file.set_modified(time).unwrap();
            }
        }
    }

    fn rest(&mut self) {
        for _ in 0..50 {
            self.frame();
            if self.held.count() == 0 && self.files.next_update().is_none() {
                return assert_eq!(self.files.activity(), None);
            }
            self.run(0);
        }
        panic!("the work never ends");
    }

    /// After a crash, the last edit is back, under its name and with its file.
    fn crash(mut self) {
        self.edit();
        self.rest();
        let (identity, number) = (self.files.identity.clone(), number_of(self.editor.raster()));
        drop(self.files);
        self.held.hold(false);
        let mut files = Files::new("", None, Some(self.folder.path().into()), self.held.workers());
        let mut editor = Editor::new(document(0));
        let left = Destination::Recovered(files.crash_copies().next().unwrap().clone());
        files.apply(FileCommand::Leave(left), &mut editor).unwrap();
        (0..2).for_each(|_| files.update(Duration::ZERO, &mut editor));
        assert_eq!((files.identity, number_of(editor.raster())), (identity, number));
        assert!(editor.is_unsaved());
    }
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(5), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    fn no_order_of_events_loses_an_edit_or_a_file(events in prop::collection::vec(events(), 60..160)) {
        let mut world = World::new();
        events.into_iter().for_each(|event| world.happen(event));
        world.rest();
        if !world.files.may_quit() {
            world.crash();
        }
    }
}

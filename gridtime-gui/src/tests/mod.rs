//! The whole app, driven through its real widgets with no display.

mod asking;
mod drawing;
mod editing;
mod files;
mod firmware;
mod held;
mod importing;
mod losing;
mod minima;
mod pasting;
mod seeing;
mod teaching;
mod waiting;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use gridtime::gridtime_nostd::{Pos, Size};
use gridtime::{Document, Raster};
use tempfile::{TempDir, tempdir};

use crate::app::{App, Settings};
use crate::model::Model;
use crate::model::editing::{Area, copy};
use crate::views::palette::Look;

pub(crate) use held::Held;

struct User(Harness<'static, App>, Held, TempDir);

impl User {
    fn start(settings: Settings) -> Self {
        let builder = Harness::builder().with_size([1280.0, 800.0]).with_step_dt(0.05);
        let held = Held::default();
        let harness = builder
            .build_eframe(|eframe| App::with_workers(&eframe.egui_ctx, settings, held.workers()));
        let mut user = Self(harness, held, tempdir().unwrap());
        user.settle();
        user
    }

    fn new() -> Self {
        Self::start(Settings::default())
    }

    fn with_data_in(folder: &Path) -> Self {
        Self::start(Settings { folder: Some(folder.into()), ..Settings::default() })
    }

    fn opening(file: &Path) -> Self {
        Self::start(Settings { file: Some(file.into()), ..Settings::default() })
    }

    fn with_document(document: &Document) -> Self {
        let folder = tempdir().unwrap();
        let path = folder.path().join("grid.gridtime");
        export(document, &path);
        Self::opening(&path)
    }

    fn with_grid(rows: &str) -> Self {
        let mut user = Self::new();
        user.paste(rows);
        user
    }

    fn model(&self) -> &Model {
        &self.0.state().model
    }

    fn grid(&self) -> String {
        rows_of(self.model().editor.raster())
    }

    /// Runs frames until the work in the background is done.
    fn settle(&mut self) {
        self.0.run_steps(3);
        if !self.1.is_holding() {
            self.wait_until(|model| model.activity().is_none());
        }
        self.0.run_steps(2);
    }

    /// Runs the tasks that were held, the oldest first, and holds no more.
    fn release(&mut self) {
        self.1.hold(false);
        while self.1.run(0) {
            self.0.run_steps(2);
        }
        self.settle();
    }

    fn wait_until(&mut self, is_so: impl Fn(&Model) -> bool) {
        let began = Instant::now();
        while !is_so(self.model()) {
            assert!(began.elapsed() < Duration::from_secs(120), "the app is stuck");
            std::thread::sleep(Duration::from_millis(1));
            self.0.step();
        }
    }

    fn sees(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn click(&mut self, label: &str) {
        let exact = self.0.query_all_by_label(label).last();
        exact.unwrap_or_else(|| self.0.get_by_label_contains(label)).click();
        self.settle();
    }

    fn click_through(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.click(label));
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.0.input_mut().events.extend(events);
        self.settle();
    }

    fn paste(&mut self, text: &str) {
        self.send([Event::Paste(text.into())]);
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn enter(&mut self, text: &str) {
        self.send([Event::Text(text.into())]);
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn point(&self, (row, col): (usize, usize)) -> Pos2 {
        self.0.state().views.canvas.camera.screen_from_cell(Pos::new(row, col))
    }

    /// Presses, moves in one jump, and lets go.
    fn drag(&mut self, from: (usize, usize), to: (usize, usize)) {
        let (from, to) = (self.point(from), self.point(to));
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.send([Event::PointerMoved(from), button(from, true)]);
        self.send([Event::PointerMoved(to), button(to, false)]);
    }

    fn type_into(&mut self, cell: (usize, usize), text: &str) {
        self.drag(cell, cell);
        self.enter(text);
    }

    /// Replaces the text of the field of that name.
    fn fill_in(&mut self, field: &str, text: &str) {
        self.0.get_by_role_and_label(Role::TextInput, field).focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.send([Event::Text(text.into())]);
    }

    fn open(&mut self, path: &Path) {
        self.press(Modifiers::COMMAND, Key::O);
        self.type_path(path);
    }

    fn save(&mut self) {
        self.press(Modifiers::COMMAND, Key::S);
    }

    /// In a folder that lasts as long as the user.
    fn path(&self, name: &str) -> PathBuf {
        self.2.path().join(name)
    }

    /// Follows the File menu to an export, and gives its file a name.
    fn export(&mut self, items: &[&str], name: &str) -> PathBuf {
        self.click("File");
        self.click_through(items);
        self.type_path(&self.path(name));
        self.path(name)
    }

    fn type_path(&mut self, path: &Path) {
        self.press(Modifiers::COMMAND, Key::A);
        self.enter(path.to_str().unwrap());
    }
}

/// Rows separated by `/`.
fn rows_of(raster: &Raster) -> String {
    let text = copy(raster, Area::whole(raster.size())).unwrap();
    text.trim().replace('\t', " ").replace('\n', " / ")
}

fn rows_in(file: &Path) -> String {
    rows_of(&gridtime::open(file).unwrap().document.raster)
}

/// Writes a grid in the format that `name` ends in.
fn file_of(folder: &Path, name: &str, rows: &str) -> PathBuf {
    let path = folder.join(name);
    export(&gridtime::parse_text(rows).unwrap().document, &path);
    path
}

fn opening_plan(rows: &str) -> (User, PathBuf, TempDir) {
    let folder = tempdir().unwrap();
    let plan = file_of(folder.path(), "plan.gridtime", rows);
    (User::opening(&plan), plan, folder)
}

fn opening_csv(text: &str) -> (User, PathBuf, TempDir) {
    opening("grid.csv", text)
}

fn opening(name: &str, text: &str) -> (User, PathBuf, TempDir) {
    let folder = tempdir().unwrap();
    let file = folder.path().join(name);
    fs::write(&file, text).unwrap();
    (User::opening(&file), file, folder)
}

pub(crate) fn export(document: &Document, path: &Path) {
    let format = gridtime::Format::of_path(path).unwrap();
    gridtime::export(document, path, format, |_| std::ops::ControlFlow::Continue(())).unwrap();
}

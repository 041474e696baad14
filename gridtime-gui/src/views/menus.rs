//! Every menu item, with its shortcut and what it does. The keyboard and the help read them too.

use std::fmt::Display;

use egui::{Button, Key, MenuBar, Modifiers, ThemePreference, Ui, ViewportCommand};
use gridtime::gridtime_nostd::End;
use gridtime::{Format, Place, RouteFormat};

use super::actions::Item::{self, Custom, Separator};
use super::actions::{Action, Scene, item, item_if};
use super::dialogs::Dialog;
use super::minima::nouns;
use crate::model::editing::{self, Area, Edit, Paint};
use crate::model::files::{Destination, FileCommand, Output};
use crate::model::solving::{Layer, Scrub, WatchCommand};
use crate::model::{Command, Mode, Model, Notice, examples};

const ZOOM_STEP: f32 = 1.5;
const FOR_FIRMWARE: [Format; 2] = [Format::Rust, Format::C];
const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

const MENUS: &[(&str, &[Item])] = &[
    ("File", FILE),
    ("Edit", EDIT),
    ("View", VIEW),
    ("Examples", &[Custom(examples)]),
    ("Help", &[item("Shortcuts and tips", &[(PLAIN, Key::F1)], |on| on.views.shows_help ^= true)]),
];

const FILE: &[Item] = &[
    item("New…", &[(CTRL, Key::N)], |on| on.views.dialog = Some(Dialog::new_grid())),
    item("Open…", &[(CTRL, Key::O)], |on| on.send(FileCommand::AskPath(None))),
    Custom(recent_files),
    item_if(
        |model| model.files.last_import.is_some(),
        "Read again with options…",
        &[],
        |on| on.send(FileCommand::AskImport),
    ),
    Separator,
    item("Save", &[(CTRL, Key::S)], |on| on.send(FileCommand::Save)),
    item("Save as…", &[(CTRL_SHIFT, Key::S)], |on| write(on, Output::Document)),
    Separator,
    Custom(|ui, on| grid_formats(ui, on, "Export grid", Layer::Cells)),
    Custom(|ui, on| grid_formats(ui, on, "Export arrival map", Layer::Arrival)),
    Custom(|ui, on| grid_formats(ui, on, "Export depth", Layer::Depth)),
    Custom(|ui, on| exports(ui, on, "Export route", RouteFormat::ALL, |&it| Output::Route(it))),
    Custom(|ui, on| {
        let (label, listing) = (format!("Export {}", nouns(on.model)[1]), on.model.minima.listing);
        exports(ui, on, &label, RouteFormat::ALL, |&it| Output::Minima(listing, it));
    }),
    item("Export figure…", &[], |on| write(on, Output::Figure(on.views.canvas.figure(on.model)))),
    Custom(|ui, on| {
        exports(ui, on, "Export for firmware", FOR_FIRMWARE, |it| Output::Grid(Layer::Cells, it));
    }),
    Separator,
    item("Quit", &[(CTRL, Key::Q)], |on| on.send(Destination::Quit)),
];

const EDIT: &[Item] = &[
    item_if(can_undo, "Undo", &[(CTRL, Key::Z)], |on| on.send(Command::Undo)),
    item_if(can_redo, "Redo", &[(CTRL_SHIFT, Key::Z), (CTRL, Key::Y)], |on| on.send(Command::Redo)),
    Separator,
    item_if(has_selection, "Cut", &[(CTRL, Key::X)], |on| copy(on, cut)),
    item("Copy", &[(CTRL, Key::C)], |on| copy(on, |_| {})),
    item("Paste", &[(CTRL, Key::V)], |on| {
        on.context.send_viewport_cmd(ViewportCommand::RequestPaste);
    }),
    item("Select all", &[(CTRL, Key::A)], |on| {
        let Area { min, max } = Area::whole(on.model.editor.size());
        on.send(Command::Select(min, max));
    }),
    Separator,
    item_if(has_selection, "Apply the tool to the selection", &[(CTRL, Key::Enter)], |on| {
        on.commands.extend(on.views.toolbox.fill_selection(on.model));
    }),
    item_if(has_selection, "Turn the selection into walls", &[(PLAIN, Key::Delete)], make_walls),
    Custom(wall_equal_cells),
    Separator,
    item("Put the start here", &[(PLAIN, Key::S)], |on| put(on, End::Start, false)),
    item("Put the goal here", &[(PLAIN, Key::T)], |on| put(on, End::Goal, false)),
    item("Add a start here", &[(SHIFT, Key::S)], |on| put(on, End::Start, true)),
    item("Add a goal here", &[(SHIFT, Key::T)], |on| put(on, End::Goal, true)),
    Separator,
    item("Smaller brush", &[(PLAIN, Key::OpenBracket)], |on| on.views.toolbox.narrow()),
    item("Larger brush", &[(PLAIN, Key::CloseBracket)], |on| on.views.toolbox.widen()),
    item("Resize…", &[], |on| on.views.dialog = Some(Dialog::resize(on.model))),
];

const VIEW: &[Item] = &[
    item("Zoom in", &[(CTRL, Key::Plus), (CTRL, Key::Equals)], |on| zoom(on, ZOOM_STEP)),
    item("Zoom out", &[(CTRL, Key::Minus)], |on| zoom(on, ZOOM_STEP.recip())),
    item("Fit the grid to the window", &[(CTRL, Key::Num0)], |on| on.views.canvas.camera.fit()),
    Separator,
    item("Show the cells", &[(CTRL, Key::Num1)], |on| on.send(Command::Show(Layer::Cells))),
    item_if(has_maps, "Show the arrival map", &[(CTRL, Key::Num2)], |on| {
        on.send(Command::Show(Layer::Arrival));
    }),
    item_if(has_maps, "Show its depth", &[(CTRL, Key::Num3)], |on| {
        on.send(Command::Show(Layer::Depth));
    }),
    Separator,
    item("Play or pause", &[(PLAIN, Key::Space)], |on| {
        play(on, Scrub::PlayOrPause, WatchCommand::PlayOrPause);
    }),
    item("Step on", &[(PLAIN, Key::PageDown)], |on| play(on, Scrub::By(1), WatchCommand::Step)),
    item("Step back", &[(PLAIN, Key::PageUp)], |on| {
        play(on, Scrub::By(-1), WatchCommand::StepBack);
    }),
    Separator,
    Custom(themes),
];

pub(super) fn ui(ui: &mut Ui, scene: &mut Scene) {
    MenuBar::new().ui(ui, |ui| {
        for &(name, items) in MENUS {
            ui.menu_button(name, |ui| items.iter().for_each(|item| item.ui(ui, scene)));
        }
    });
}

/// Each with the name of its menu.
pub(super) fn actions() -> impl Iterator<Item = (&'static str, &'static Action)> {
    MENUS.iter().flat_map(|&(menu, items)| {
        items.iter().filter_map(move |item| match item {
            Item::Action(action) => Some((menu, action)),
            _ => None,
        })
    })
}

/// A shortcut with Shift outranks the same one without, which matches too.
pub(super) fn action_of(key: Key, held: Modifiers) -> Option<(&'static str, &'static Action)> {
    actions()
        .flat_map(|found| found.1.keys.iter().map(move |keys| (found, keys)))
        .filter(|(_, keys)| keys.1 == key && held.matches_logically(keys.0))
        .max_by_key(|(_, (modifiers, _))| modifiers.shift)
        .map(|(found, _)| found)
}

fn has_selection(model: &Model) -> bool {
    model.sheet.selection().is_some()
}

fn has_maps(model: &Model) -> bool {
    model.editor.question().step_time.is_none()
}

fn can_undo(model: &Model) -> bool {
    model.editor.can_undo() || model.sheet.entry().is_some() || model.is_editing()
}

fn can_redo(model: &Model) -> bool {
    model.editor.can_redo()
}

fn write(on: &mut Scene, output: Output) {
    on.send(FileCommand::AskPath(Some(output)));
}

fn zoom(on: &mut Scene, factor: f32) {
    on.views.canvas.camera.zoom_by(factor, None);
}

fn play(on: &mut Scene, scrub: Scrub, watch: WatchCommand) {
    match on.model.mode {
        Mode::Answer => on.send(Command::Scrub(scrub)),
        Mode::Minima => {}
        Mode::Engines => on.send(Command::Watch(watch)),
    }
}

/// Makes the cursor's cell, or else the one under the pointer, the only such end or one more.
fn put(on: &mut Scene, end: End, is_another: bool) {
    let Some(pos) = on.model.sheet.cursor().or(on.views.canvas.hovered) else {
        return tell(on, format!("Select a cell for the {end}, or point at one."));
    };
    let mut places = editing::places_of(on.model.editor.document(), end);
    places.retain(|&place| is_another && place != Place::Cell(pos));
    places.push(Place::Cell(pos));
    on.send(Edit::SetEnds(end, places));
}

fn copy(on: &mut Scene, then: fn(&mut Scene)) {
    let area = on.model.sheet.selection().unwrap_or(Area::whole(on.model.editor.size()));
    match editing::copy(on.model.editor.raster(), area) {
        Ok(text) => {
            on.context.copy_text(text);
            then(on);
        }
        Err(cause) => on.send(Command::error(&cause)),
    }
}

fn cut(on: &mut Scene) {
    make_walls(on);
    tell(on, "The cells that were cut are now walls. Erase wall brings their values back.".into());
}

fn tell(on: &mut Scene, text: String) {
    on.send(Command::Notify(Some(Notice::Info(text))));
}

fn make_walls(on: &mut Scene) {
    on.commands.extend(on.model.sheet.selection().map(|area| Edit::Fill(area, Paint::Wall).into()));
}

fn wall_equal_cells(ui: &mut Ui, on: &mut Scene) {
    let raster = on.model.editor.raster();
    let value = on.model.sheet.cursor().and_then(|cursor| raster.get(cursor));
    let name = value.map_or("equal cell".into(), |value| editing::shown(value, raster.cell_type()));
    let button = Button::new(format!("Turn every {name} into a wall"));
    if ui.add_enabled(value.is_some(), button).clicked() {
        on.commands.extend(value.map(|value| Edit::WallValue(value).into()));
    }
}

fn recent_files(ui: &mut Ui, on: &mut Scene) {
    ui.add_enabled_ui(!on.model.files.recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in &on.model.files.recent {
                if ui.button(path.display().to_string()).clicked() {
                    on.send(Destination::file(path.clone()));
                }
            }
        });
    });
}

fn grid_formats(ui: &mut Ui, on: &mut Scene, label: &str, layer: Layer) {
    let is_grid = |format: &Format| *format != Format::Document && !FOR_FIRMWARE.contains(format);
    let formats = Format::writable().filter(is_grid);
    exports(ui, on, label, formats, |format| Output::Grid(layer, format));
}

/// A submenu with an item for each format.
fn exports<F: Display>(
    ui: &mut Ui,
    on: &mut Scene,
    label: &str,
    formats: impl IntoIterator<Item = F>,
    output: impl Fn(F) -> Output,
) {
    ui.menu_button(label, |ui| {
        for format in formats {
            if ui.button(format!("{format}…")).clicked() {
                write(on, output(format));
            }
        }
    });
}

fn examples(ui: &mut Ui, on: &mut Scene) {
    for example in &examples::ALL {
        if ui.button(example.name).on_hover_text(example.about).clicked() {
            on.send(Destination::Example(example));
        }
    }
}

fn themes(ui: &mut Ui, _: &mut Scene) {
    let current = ui.ctx().options(|options| options.theme_preference);
    for (theme, label) in [
        (ThemePreference::System, "The system's theme"),
        (ThemePreference::Light, "Light theme"),
        (ThemePreference::Dark, "Dark theme"),
    ] {
        if ui.radio(theme == current, label).clicked() {
            ui.ctx().set_theme(theme);
        }
    }
}

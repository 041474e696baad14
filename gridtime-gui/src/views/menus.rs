//! Every menu item, with its shortcut and what it does. The keyboard and the help read them too.

use std::fmt::Display;

use egui::ViewportCommand::RequestPaste;
use egui::{Button, Context, Key, KeyboardShortcut, MenuBar, Modifiers, ThemePreference, Ui};
use gridtime::gridtime_nostd::End::{self, Goal, Start};
use gridtime::{Format, Place, RouteFormat};

use super::Views;
use super::dialogs::Dialog;
use super::minima::nouns;
use crate::model::editing::{self, Area, Edit, Paint};
use crate::model::files::{Destination, FileCommand, Output};
use crate::model::solving::{Layer, Scrub, WatchCommand};
use crate::model::{Command, Mode, Model, Notice, examples};
use Item::{Custom, Separator};

const ZOOM_STEP: f32 = 1.5;
const FOR_FIRMWARE: [Format; 2] = [Format::Rust, Format::C];
const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);
const REDO: Keys = &[(CTRL_SHIFT, Key::Z), (CTRL, Key::Y)];

enum Item {
    Action(Action),
    /// Draws itself, and has no shortcut.
    Custom(fn(&mut Ui, &Model)),
    Separator,
}

pub(super) struct Action {
    pub(super) label: &'static str,
    /// The first is the one shown.
    keys: Keys,
    pub(super) is_possible: fn(&Model) -> bool,
    pub(super) run: Run,
}

type Keys = &'static [(Modifiers, Key)];
type Run = fn(&mut Views, &Model);

const fn item(label: &'static str, keys: Keys, run: Run) -> Item {
    item_if(|_| true, label, keys, run)
}

const fn item_if(
    is_possible: fn(&Model) -> bool,
    label: &'static str,
    keys: Keys,
    run: Run,
) -> Item {
    Item::Action(Action { label, keys, is_possible, run })
}

const MENUS: &[(&str, &[Item])] = &[
    ("File", FILE),
    ("Edit", EDIT),
    ("View", VIEW),
    ("Examples", &[Custom(examples)]),
    (
        "Help",
        &[item("Shortcuts and tips", &[(PLAIN, Key::F1)], |views, _| views.shows_help ^= true)],
    ),
];

const FILE: &[Item] = &[
    item("New…", &[(CTRL, Key::N)], |views, _| views.dialog = Some(Dialog::new_grid())),
    item("Open…", &[(CTRL, Key::O)], |_, model| model.send(FileCommand::AskPath(None))),
    Custom(recent_files),
    item_if(has_import, "Read again with options…", &[], |_, model| {
        model.send(FileCommand::AskImport);
    }),
    Separator,
    item("Save", &[(CTRL, Key::S)], |_, model| model.send(FileCommand::Save)),
    item("Save as…", &[(CTRL_SHIFT, Key::S)], |_, model| write(model, Output::Document)),
    Separator,
    Custom(|ui, model| grid_formats(ui, model, "Export grid", Layer::Cells)),
    Custom(|ui, model| grid_formats(ui, model, "Export arrival map", Layer::Arrival)),
    Custom(|ui, model| grid_formats(ui, model, "Export depth", Layer::Depth)),
    Custom(|ui, model| {
        exports(ui, model, "Export route", RouteFormat::ALL, |&it| Output::Route(it));
    }),
    Custom(|ui, model| {
        let (label, listing) = (format!("Export {}", nouns(model)[1]), model.minima.listing);
        exports(ui, model, &label, RouteFormat::ALL, |&it| Output::Minima(listing, it));
    }),
    item("Export figure…", &[], |views, model| write(model, views.canvas.figure(model))),
    Custom(|ui, model| {
        exports(ui, model, "Export for firmware", FOR_FIRMWARE, |it| {
            Output::Grid(Layer::Cells, it)
        });
    }),
    Separator,
    item("Quit", &[(CTRL, Key::Q)], |_, model| model.send(Destination::Quit)),
];

const EDIT: &[Item] = &[
    item_if(can_undo, "Undo", &[(CTRL, Key::Z)], |_, model| model.send(Command::Undo)),
    item_if(|model| model.editor.can_redo(), "Redo", REDO, |_, model| model.send(Command::Redo)),
    Separator,
    item_if(has_selection, "Cut", &[(CTRL, Key::X)], cut),
    item("Copy", &[(CTRL, Key::C)], |views, model| _ = copy(views, model)),
    item("Paste", &[(CTRL, Key::V)], |views, _| views.context.send_viewport_cmd(RequestPaste)),
    item("Select all", &[(CTRL, Key::A)], |_, model| {
        let Area { min, max } = Area::whole(model.editor.size());
        model.send(Command::Select(min, max));
    }),
    Separator,
    item_if(has_selection, "Apply the tool to the selection", &[(CTRL, Key::Enter)], apply_tool),
    item_if(has_selection, "Turn the selection into walls", &[(PLAIN, Key::Delete)], make_walls),
    Custom(wall_equal_cells),
    Separator,
    item("Put the start here", &[(PLAIN, Key::S)], |views, model| put(views, model, Start, false)),
    item("Put the goal here", &[(PLAIN, Key::T)], |views, model| put(views, model, Goal, false)),
    item("Add a start here", &[(SHIFT, Key::S)], |views, model| put(views, model, Start, true)),
    item("Add a goal here", &[(SHIFT, Key::T)], |views, model| put(views, model, Goal, true)),
    Separator,
    item("Smaller brush", &[(PLAIN, Key::OpenBracket)], |views, _| views.toolbox.narrow()),
    item("Larger brush", &[(PLAIN, Key::CloseBracket)], |views, _| views.toolbox.widen()),
    item("Resize…", &[], |views, model| views.dialog = Some(Dialog::resize(model))),
];

const VIEW: &[Item] = &[
    item("Zoom in", &[(CTRL, Key::Plus), (CTRL, Key::Equals)], |views, _| zoom(views, ZOOM_STEP)),
    item("Zoom out", &[(CTRL, Key::Minus)], |views, _| zoom(views, ZOOM_STEP.recip())),
    item("Fit the grid to the window", &[(CTRL, Key::Num0)], |views, _| views.canvas.camera.fit()),
    Separator,
    item("Show the cells", &[(CTRL, Key::Num1)], |_, model| show(model, Layer::Cells)),
    item_if(has_maps, "Show the arrival map", &[(CTRL, Key::Num2)], |_, model| {
        show(model, Layer::Arrival);
    }),
    item_if(has_maps, "Show its depth", &[(CTRL, Key::Num3)], |_, model| show(model, Layer::Depth)),
    Separator,
    item("Play or pause", &[(PLAIN, Key::Space)], |_, model| {
        play(model, Scrub::PlayOrPause, WatchCommand::PlayOrPause);
    }),
    item("Step on", &[(PLAIN, Key::PageDown)], |_, model| {
        play(model, Scrub::By(1), WatchCommand::Step);
    }),
    item("Step back", &[(PLAIN, Key::PageUp)], |_, model| {
        play(model, Scrub::By(-1), WatchCommand::StepBack);
    }),
    Separator,
    Custom(themes),
];

pub(super) fn ui(ui: &mut Ui, views: &mut Views, model: &Model) {
    MenuBar::new().ui(ui, |ui| {
        for &(name, items) in MENUS {
            ui.menu_button(name, |ui| items.iter().for_each(|item| item.ui(ui, views, model)));
        }
    });
}

impl Item {
    fn ui(&self, ui: &mut Ui, views: &mut Views, model: &Model) {
        match self {
            Self::Action(action) => {
                let keys = action.shortcut(ui.ctx()).unwrap_or_default();
                let button = Button::new(action.label).shortcut_text(keys);
                if ui.add_enabled((action.is_possible)(model), button).clicked() {
                    (action.run)(views, model);
                }
            }
            Self::Custom(draw) => draw(ui, model),
            Self::Separator => _ = ui.separator(),
        }
    }
}

impl Action {
    pub(super) fn shortcut(&self, context: &Context) -> Option<String> {
        let &(modifiers, key) = self.keys.first()?;
        let text = context.format_shortcut(&KeyboardShortcut::new(modifiers, key));
        // As it is written on the keyboard: `[` and not `OpenBracket`.
        Some(text.replace(key.name(), key.symbol_or_name()))
    }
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
    model.editor.can_undo() || model.sheet.entry.is_some() || model.is_editing()
}

fn has_import(model: &Model) -> bool {
    model.files.last_import.is_some()
}

fn write(model: &Model, output: Output) {
    model.send(FileCommand::AskPath(Some(output)));
}

fn show(model: &Model, layer: Layer) {
    model.send(Command::Show(layer));
}

fn zoom(views: &mut Views, factor: f32) {
    views.canvas.camera.zoom_by(factor, None);
}

fn play(model: &Model, scrub: Scrub, watch: WatchCommand) {
    match model.mode {
        Mode::Answer => model.send(Command::Scrub(scrub)),
        Mode::Minima => {}
        Mode::Engines => model.send(Command::Watch(watch)),
    }
}

/// Makes the cursor's cell, or else the one under the pointer, the only such end or one more.
fn put(views: &Views, model: &Model, end: End, is_another: bool) {
    let Some(pos) = model.sheet.cursor().or(views.canvas.hovered) else {
        return tell(model, &format!("Select a cell for the {end}, or point at one."));
    };
    let mut places = editing::places_of(model.editor.document(), end);
    places.retain(|&place| is_another && place != Place::Cell(pos));
    places.push(Place::Cell(pos));
    model.send(Edit::SetEnds(end, places));
}

/// Says whether the cells are now on the clipboard.
fn copy(views: &Views, model: &Model) -> bool {
    let area = model.sheet.selection().unwrap_or(Area::whole(model.editor.size()));
    let copied = editing::copy(model.editor.raster(), area);
    let is_copied = copied.is_ok();
    match copied {
        Ok(text) => views.context.copy_text(text),
        Err(cause) => model.send(Command::error(cause)),
    }
    is_copied
}

fn cut(views: &mut Views, model: &Model) {
    if copy(views, model) {
        make_walls(views, model);
        tell(model, "The cells that were cut are now walls. Erase wall brings their values back.");
    }
}

fn tell(model: &Model, text: &str) {
    model.send(Command::Notify(Some(Notice::Info(text.into()))));
}

fn apply_tool(views: &mut Views, model: &Model) {
    views.toolbox.fill_selection(model);
}

fn make_walls(_: &mut Views, model: &Model) {
    model.sheet.selection().into_iter().for_each(|area| model.send(Edit::Fill(area, Paint::Wall)));
}

fn wall_equal_cells(ui: &mut Ui, model: &Model) {
    let raster = model.editor.raster();
    let value = model.sheet.cursor().and_then(|cursor| raster.get(cursor));
    let name = value.map_or("equal cell".into(), |value| editing::shown(value, raster.cell_type()));
    let button = Button::new(format!("Turn every {name} into a wall"));
    if ui.add_enabled(value.is_some(), button).clicked() {
        model.send(Edit::WallValue(value.unwrap_or_default()));
    }
}

fn recent_files(ui: &mut Ui, model: &Model) {
    ui.add_enabled_ui(!model.files.recent.is_empty(), |ui| {
        ui.menu_button("Open recent", |ui| {
            for path in &model.files.recent {
                if ui.button(path.display().to_string()).clicked() {
                    model.send(Destination::file(path.clone()));
                }
            }
        });
    });
}

fn grid_formats(ui: &mut Ui, model: &Model, label: &str, layer: Layer) {
    let is_grid = |format: &Format| *format != Format::Document && !FOR_FIRMWARE.contains(format);
    let formats = Format::writable().filter(is_grid);
    exports(ui, model, label, formats, |format| Output::Grid(layer, format));
}

/// A submenu with an item for each format.
fn exports<F: Display>(
    ui: &mut Ui,
    model: &Model,
    label: &str,
    formats: impl IntoIterator<Item = F>,
    output: impl Fn(F) -> Output,
) {
    ui.menu_button(label, |ui| {
        for format in formats {
            if ui.button(format!("{format}…")).clicked() {
                write(model, output(format));
            }
        }
    });
}

fn examples(ui: &mut Ui, model: &Model) {
    for example in &examples::ALL {
        if ui.button(example.name).on_hover_text(example.about).clicked() {
            model.send(Destination::Example(example));
        }
    }
}

fn themes(ui: &mut Ui, _: &Model) {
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

//! What the menus and the keyboard can ask for.

use egui::{Context, Key, KeyboardShortcut, Modifiers, ViewportCommand};

use super::dialogs::Dialog;
use super::toolbox::WIDEST_BRUSH;
use super::{Commands, Views};
use crate::model::editing::{self, Area, Edit, Paint};
use crate::model::files::{Destination, FileCommand, Output};
use crate::model::solving::{Scrub, WatchCommand};
use crate::model::{Command, Mode, Model};

const ZOOM_STEP: f32 = 1.5;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);
pub(super) const PLAIN: Modifiers = Modifiers::NONE;

macro_rules! actions {
    ($($action:ident $label:literal $modifiers:ident $key:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Action { $($action),* }

        impl Action {
            pub(super) const ALL: &[Self] = &[$(Self::$action),*];

            pub(super) fn label(self) -> &'static str {
                match self { $(Self::$action => $label),* }
            }

            pub(super) fn shortcut(self) -> KeyboardShortcut {
                match self { $(Self::$action => KeyboardShortcut::new($modifiers, Key::$key)),* }
            }
        }
    };
}

// A shortcut with Shift comes before the same one without, which would match it too.
actions! {
    New "New…" CTRL N,
    Open "Open…" CTRL O,
    SaveAs "Save as…" CTRL_SHIFT S,
    Save "Save" CTRL S,
    Quit "Quit" CTRL Q,
    Redo "Redo" CTRL_SHIFT Z,
    Undo "Undo" CTRL Z,
    Cut "Cut" CTRL X,
    Copy "Copy" CTRL C,
    Paste "Paste" CTRL V,
    SelectAll "Select all" CTRL A,
    ApplyTool "Apply the tool to the selection" CTRL Enter,
    MakeWalls "Turn the selection into walls" PLAIN Delete,
    StartHere "Put the start at the cursor" PLAIN S,
    GoalHere "Put the goal at the cursor" PLAIN T,
    ZoomIn "Zoom in" CTRL Plus,
    ZoomOut "Zoom out" CTRL Minus,
    Fit "Fit the grid to the window" CTRL Num0,
    Narrower "Smaller brush" PLAIN OpenBracket,
    Wider "Larger brush" PLAIN CloseBracket,
    Play "Play or pause" PLAIN Space,
    Back "Step back in time" PLAIN PageUp,
    Forward "Step on" PLAIN PageDown,
    Help "Shortcuts and tips" PLAIN F1,
}

const ALIASES: [(Action, KeyboardShortcut); 2] = [
    (Action::Redo, KeyboardShortcut::new(CTRL, Key::Y)),
    (Action::ZoomIn, KeyboardShortcut::new(CTRL, Key::Equals)),
];

impl Action {
    pub(super) fn is_possible(self, model: &Model) -> bool {
        match self {
            Self::Undo => model.editor.can_undo() || model.sheet.entry().is_some(),
            Self::Redo => model.editor.can_redo(),
            Self::Cut | Self::ApplyTool | Self::MakeWalls | Self::StartHere | Self::GoalHere => {
                model.sheet.selection().is_some()
            }
            Self::Back => model.mode == Mode::Answer,
            _ => true,
        }
    }

    /// The window system sends the clipboard's three shortcuts as events of their own.
    pub(super) fn of_key(key: Key, modifiers: Modifiers) -> Option<Self> {
        let shortcuts = Self::ALL.iter().map(|&action| (action, action.shortcut())).chain(ALIASES);
        let mut keyed =
            shortcuts.filter(|(action, _)| !matches!(action, Self::Cut | Self::Copy | Self::Paste));
        keyed
            .find(|(_, shortcut)| {
                shortcut.logical_key == key && modifiers.matches_logically(shortcut.modifiers)
            })
            .map(|(action, _)| action)
    }

    pub(super) fn works_in_a_text_field(self) -> bool {
        matches!(self, Self::New | Self::Open | Self::Save | Self::SaveAs | Self::Quit | Self::Help)
    }
}

impl Views {
    pub(super) fn act(
        &mut self,
        action: Action,
        context: &Context,
        model: &Model,
        commands: &mut Commands,
    ) {
        let (whole, query) = (Area::whole(model.editor.size()), model.editor.query());
        let (selection, cursor) = (model.sheet.selection(), model.sheet.cursor());
        let walls = selection.map(|area| Command::Edit(Edit::Fill(area, Paint::Wall)));
        let mut file = |command| commands.push(Command::File(command));
        match (action, model.mode) {
            (Action::New, _) => self.dialog = Some(Dialog::new_grid()),
            (Action::Open, _) => file(FileCommand::AskPath(None)),
            (Action::Save, _) => file(FileCommand::Save),
            (Action::SaveAs, _) => file(FileCommand::AskPath(Some(Output::Document))),
            (Action::Quit, _) => file(FileCommand::Leave(Destination::Quit)),
            (Action::Undo, _) => commands.push(Command::Undo),
            (Action::Redo, _) => commands.push(Command::Redo),
            (Action::Copy | Action::Cut, _) => {
                match editing::copy(model.editor.raster(), selection.unwrap_or(whole)) {
                    Ok(text) => {
                        context.copy_text(text);
                        commands.extend(walls.filter(|_| action == Action::Cut));
                    }
                    Err(cause) => {
                        commands.push(Command::complain(&cause));
                    }
                }
            }
            (Action::Paste, _) => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            (Action::SelectAll, _) => commands.push(Command::Select(whole.min, whole.max)),
            (Action::ApplyTool, _) => commands.extend(self.toolbox.fill_selection(model)),
            (Action::MakeWalls, _) => commands.extend(walls),
            (Action::StartHere, _) => commands
                .extend(cursor.map(|pos| Command::Edit(Edit::SetQuery(query.with_start(pos))))),
            (Action::GoalHere, _) => commands
                .extend(cursor.map(|pos| Command::Edit(Edit::SetQuery(query.with_goal(pos))))),
            (Action::ZoomIn, _) => self.canvas.camera.zoom_by(ZOOM_STEP, None),
            (Action::ZoomOut, _) => self.canvas.camera.zoom_by(ZOOM_STEP.recip(), None),
            (Action::Fit, _) => self.canvas.camera.fit(),
            (Action::Narrower, _) => self.toolbox.width = (self.toolbox.width * 4 / 5).max(1),
            (Action::Wider, _) => {
                self.toolbox.width = (self.toolbox.width * 5).div_ceil(4).min(WIDEST_BRUSH);
            }
            (Action::Play, Mode::Answer) => commands.push(Command::Scrub(Scrub::PlayOrPause)),
            (Action::Play, Mode::Engines) => {
                commands.push(Command::Watch(WatchCommand::PlayOrPause));
            }
            (Action::Back, _) => commands.push(Command::Scrub(Scrub::By(-1))),
            (Action::Forward, Mode::Answer) => commands.push(Command::Scrub(Scrub::By(1))),
            (Action::Forward, Mode::Engines) => commands.push(Command::Watch(WatchCommand::Step)),
            (Action::Help, _) => self.shows_help = !self.shows_help,
        }
    }
}

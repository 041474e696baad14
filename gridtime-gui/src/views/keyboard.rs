//! The keyboard, and the actions that the menus share with it.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers, ViewportCommand};

use super::canvas::Canvas;
use super::dialogs::Dialog;
use super::menus::leave;
use super::toolbox::{Tool, WIDEST_BRUSH};
use super::{Commands, Views};
use crate::model::editing::{self, Area, Edit, Paint};
use crate::model::keeping::{Destination, FileCommand, Target};
use crate::model::solving::{Scrub, WatchCommand};
use crate::model::{Command, Mode, Model, Notice};

const ZOOM_STEP: f32 = 1.5;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);
const PLAIN: Modifiers = Modifiers::NONE;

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
            _ => true,
        }
    }

    fn works_in_a_text_field(self) -> bool {
        matches!(self, Self::New | Self::Open | Self::Save | Self::SaveAs | Self::Quit | Self::Help)
    }
}

impl Views {
    pub(super) fn handle_keys(
        &mut self,
        context: &Context,
        model: &Model,
        has_menu: bool,
        commands: &mut Commands,
    ) {
        let dropped = context
            .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        commands.extend(dropped.map(|path| leave(Destination::File(path))));

        let is_in_field = context.text_edit_focused();
        let is_on_grid = !has_menu
            && context.memory(|memory| memory.focused().is_none_or(|id| id == Canvas::id()));
        let mut is_typing = model.sheet.entry().is_some();
        for event in context.input(|input| input.events.clone()) {
            if let Some(key) = self.sheet_key(&event, is_typing, model).filter(|_| is_on_grid) {
                is_typing = matches!(
                    key,
                    editing::Key::Text(_) | editing::Key::Backspace | editing::Key::Amend
                );
                self.canvas.reveals_selection = true;
                context.memory_mut(|memory| {
                    memory.request_focus(Canvas::id());
                    memory.move_focus(egui::FocusDirection::None);
                });
                commands.push(Command::Key(key));
                continue;
            }
            match event {
                Event::Key { key, modifiers, pressed: true, .. } => {
                    let takes_plain_keys = is_on_grid && !is_typing;
                    let is_allowed = |action: Action| {
                        action.works_in_a_text_field()
                            || if action.shortcut().modifiers == PLAIN {
                                takes_plain_keys
                            } else {
                                !is_in_field
                            }
                    };
                    if let Some(action) = action_of(key, modifiers)
                        .filter(|&action| is_allowed(action) && action.is_possible(model))
                    {
                        self.act(action, context, model, commands);
                    } else if let Some((tool, ..)) = Tool::ALL
                        .into_iter()
                        .find(|tool| tool.2 == key && modifiers == PLAIN && takes_plain_keys)
                    {
                        self.toolbox.tool = tool;
                    }
                }
                Event::Copy if !is_in_field => self.act(Action::Copy, context, model, commands),
                Event::Cut if !is_in_field => self.act(Action::Cut, context, model, commands),
                Event::Paste(text) if !is_in_field => commands.push(Command::Paste(text)),
                _ => {}
            }
        }
    }

    /// Only what can begin a number begins an entry, which leaves the letters to the tools.
    fn sheet_key(&self, event: &Event, is_typing: bool, model: &Model) -> Option<editing::Key> {
        let has_cursor = model.sheet.cursor().is_some();
        let (key, modifiers) = match event {
            Event::Text(text)
                if is_typing
                    || has_cursor
                        && text.starts_with(|first: char| {
                            first.is_ascii_digit() || "+-.#".contains(first)
                        }) =>
            {
                return Some(editing::Key::Text(text.clone()));
            }
            Event::Key { key, modifiers, pressed: true, .. } => (key, modifiers),
            _ => return None,
        };
        let far = if modifiers.command { gridtime::MAX_SIDE as isize } else { 1 };
        let onward = if modifiers.shift { -1 } else { 1 };
        let arrow = |rows: isize, cols: isize| editing::Key::Move {
            rows: rows * far,
            cols: cols * far,
            extend: modifiers.shift,
        };
        Some(match key {
            Key::ArrowUp => arrow(-1, 0),
            Key::ArrowDown => arrow(1, 0),
            Key::ArrowLeft => arrow(0, -1),
            Key::ArrowRight => arrow(0, 1),
            Key::Enter if has_cursor && !modifiers.command => {
                editing::Key::Move { rows: onward, cols: 0, extend: false }
            }
            Key::Tab if has_cursor => editing::Key::Move { rows: 0, cols: onward, extend: false },
            Key::Backspace if has_cursor => editing::Key::Backspace,
            Key::F2 if has_cursor => editing::Key::Amend,
            Key::Escape => editing::Key::Escape,
            _ => return None,
        })
    }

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
            (Action::SaveAs, _) => file(FileCommand::AskPath(Some(Target::Document))),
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
                        commands.push(Command::Tell(Some(Notice::Problem(cause.to_string()))));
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
            (Action::Play, Mode::Time) => commands.push(Command::Scrub(Scrub::PlayOrPause)),
            (Action::Play, Mode::Engines) => {
                commands.push(Command::Watch(WatchCommand::PlayOrPause));
            }
            (Action::Back, _) => commands.push(Command::Scrub(Scrub::By(-1))),
            (Action::Forward, Mode::Time) => commands.push(Command::Scrub(Scrub::By(1))),
            (Action::Forward, Mode::Engines) => commands.push(Command::Watch(WatchCommand::Step)),
            (Action::Help, _) => self.shows_help = !self.shows_help,
        }
    }
}

/// The window system sends the clipboard's three shortcuts as events of their own.
fn action_of(key: Key, modifiers: Modifiers) -> Option<Action> {
    let shortcuts = Action::ALL.iter().map(|&action| (action, action.shortcut())).chain(ALIASES);
    let mut keyed = shortcuts
        .filter(|(action, _)| !matches!(action, Action::Cut | Action::Copy | Action::Paste));
    keyed
        .find(|(_, shortcut)| {
            shortcut.logical_key == key && modifiers.matches_logically(shortcut.modifiers)
        })
        .map(|(action, _)| action)
}

//! Sends each key to the cells, to an action or to a tool.

use egui::{Context, Event, Key};

use super::actions::{Action, PLAIN};
use super::canvas::Canvas;
use super::toolbox::Tool;
use super::{Commands, Views};
use crate::model::editing::SheetKey;
use crate::model::{Command, Model};

impl Views {
    pub(super) fn handle_keys(
        &mut self,
        context: &Context,
        model: &Model,
        has_menu: bool,
        commands: &mut Commands,
    ) {
        let is_in_field = context.text_edit_focused();
        let is_on_grid = !has_menu
            && context.memory(|memory| memory.focused().is_none_or(|id| id == Canvas::id()));
        let mut is_typing = model.sheet.entry().is_some();
        for event in context.input(|input| input.events.clone()) {
            if let Some(key) = sheet_key(&event, is_typing, model).filter(|_| is_on_grid) {
                is_typing =
                    matches!(key, SheetKey::Text(_) | SheetKey::Backspace | SheetKey::Amend);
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
                    if let Some(action) = Action::of_key(key, modifiers)
                        .filter(|&action| is_allowed(action) && action.is_possible(model))
                    {
                        self.act(action, context, model, commands);
                    } else if let Some((tool, ..)) =
                        Tool::ALL.into_iter().find(|&(_, _, tool_key, _)| {
                            tool_key == key && modifiers == PLAIN && takes_plain_keys
                        })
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
}

/// Only what can begin a number begins an entry, which leaves the letters to the tools.
fn sheet_key(event: &Event, is_typing: bool, model: &Model) -> Option<SheetKey> {
    let has_cursor = model.sheet.cursor().is_some();
    let (key, modifiers) = match event {
        Event::Text(text)
            if is_typing
                || has_cursor
                    && text.starts_with(|first: char| {
                        first.is_ascii_digit() || "+-.#".contains(first)
                    }) =>
        {
            return Some(SheetKey::Text(text.clone()));
        }
        Event::Key { key, modifiers, pressed: true, .. } => (key, modifiers),
        _ => return None,
    };
    let far = if modifiers.command { gridtime::MAX_SIDE as isize } else { 1 };
    let onward = if modifiers.shift { -1 } else { 1 };
    let arrow = |rows: isize, cols: isize| SheetKey::Move {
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
            SheetKey::Move { rows: onward, cols: 0, extend: false }
        }
        Key::Tab if has_cursor => SheetKey::Move { rows: 0, cols: onward, extend: false },
        Key::Backspace if has_cursor => SheetKey::Backspace,
        Key::F2 if has_cursor => SheetKey::Amend,
        Key::Escape => SheetKey::Escape,
        _ => return None,
    })
}

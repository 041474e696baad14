//! Sends each key to the cells, to an action or to a tool.

use egui::{Event, Key, Modifiers};

use super::actions::Scene;
use super::canvas::Canvas;
use super::menus;
use super::toolbox::TOOLS;
use crate::model::editing::SheetKey;
use crate::model::{Command, Model};

pub(super) fn handle(scene: &mut Scene, has_menu: bool) {
    let Scene { context, model, .. } = *scene;
    let is_in_field = context.text_edit_focused();
    let is_on_grid =
        !has_menu && context.memory(|memory| memory.focused().is_none_or(|id| id == Canvas::id()));
    let mut is_typing = model.sheet.entry().is_some();
    for event in context.input(|input| input.events.clone()) {
        if matches!(event, Event::Key { key: Key::Escape, pressed: true, .. })
            && std::mem::take(&mut scene.views.shows_help)
        {
            continue;
        }
        if let Some(key) = sheet_key(&event, is_typing, model).filter(|_| is_on_grid) {
            is_typing = matches!(key, SheetKey::Text(_) | SheetKey::Backspace | SheetKey::Amend);
            scene.views.canvas.reveals_selection = true;
            context.memory_mut(|memory| {
                memory.request_focus(Canvas::id());
                memory.move_focus(egui::FocusDirection::None);
            });
            scene.send(Command::Key(key));
            continue;
        }
        // The window system sends the clipboard's three shortcuts as events of their own.
        let (key, held) = match event {
            Event::Copy => (Key::C, Modifiers::COMMAND),
            Event::Cut => (Key::X, Modifiers::COMMAND),
            Event::Paste(text) if !is_in_field => {
                scene.send(Command::Paste(text));
                continue;
            }
            Event::Key { key: Key::C | Key::X | Key::V, modifiers, .. } if modifiers.command => {
                continue;
            }
            Event::Key { key, modifiers, pressed: true, .. } => (key, modifiers),
            _ => continue,
        };
        let is_free = if held.command { !is_in_field } else { is_on_grid && !is_typing };
        if let Some((menu, action)) = menus::action_of(key, held) {
            if (is_free || matches!(menu, "File" | "Help")) && (action.is_possible)(model) {
                if is_in_field && menu == "File" {
                    // Leaving the field enters what was typed, before the file is written.
                    context.memory_mut(egui::Memory::stop_text_input);
                }
                (action.run)(scene);
            }
        } else if let Some(tool) = TOOLS.iter().find(|tool| tool.key == key)
            && is_free
            && held.is_none()
        {
            scene.views.toolbox.tool = tool;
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
        Key::Enter if has_cursor && !modifiers.command => SheetKey::Enter(onward),
        Key::Enter if is_typing => SheetKey::Fill,
        Key::Tab if has_cursor => SheetKey::Tab(onward),
        Key::Backspace if has_cursor => SheetKey::Backspace,
        Key::F2 if has_cursor => SheetKey::Amend,
        Key::Escape => SheetKey::Escape,
        _ => return None,
    })
}

//! Sends each key to the cells, to an action or to a tool, and lists them all for the user.

use egui::{Context, Event, Grid, Key, Modifiers, Window};

use super::canvas::Canvas;
use super::toolbox::TOOLS;
use super::{Views, menus};
use crate::model::editing::SheetKey;
use crate::model::{Command, Model};

const TIPS: &[(&str, &str)] = &[
    ("Drag Start or Goal", "Move that end; with Shift, use the tool instead"),
    ("Wheel or pinch", "Zoom at the pointer"),
    ("Right or middle drag", "Pan"),
    ("Arrows", "Move the cursor; Shift selects, Ctrl goes to the edge"),
    ("Digits, then Enter or Tab", "Type into the cell; # makes a wall"),
    ("Digits, then Ctrl+Enter", "Type into every selected cell"),
    ("F2 or double click", "Change the cell's value"),
    ("Escape", "Close this window, or drop what was typed, then the selection"),
    ("Paste a table", "At the cursor, or with none as a new document"),
    ("Paste [[0,2],[1,3]]", "As a new document"),
    ("Drop a file on the window", "Open it"),
];

pub(super) fn handle(views: &mut Views, model: &Model, has_menu: bool) {
    let context = views.context.clone();
    let is_in_field = context.text_edit_focused();
    let is_on_grid =
        !has_menu && context.memory(|memory| memory.focused().is_none_or(|id| id == Canvas::id()));
    let mut is_typing = model.sheet.entry.is_some();
    for event in context.input(|input| input.events.clone()) {
        if matches!(event, Event::Key { key: Key::Escape, pressed: true, .. })
            && std::mem::take(&mut views.shows_help)
        {
            continue;
        }
        if let Some(key) = sheet_key(&event, is_typing, model).filter(|_| is_on_grid) {
            is_typing = matches!(key, SheetKey::Text(_) | SheetKey::Backspace | SheetKey::Amend);
            views.canvas.reveals_selection = true;
            context.memory_mut(|memory| {
                memory.request_focus(Canvas::id());
                memory.move_focus(egui::FocusDirection::None);
            });
            model.send(Command::Key(key));
            continue;
        }
        // The window system sends the clipboard's three shortcuts as events of their own.
        let (key, held) = match event {
            Event::Copy => (Key::C, Modifiers::COMMAND),
            Event::Cut => (Key::X, Modifiers::COMMAND),
            Event::Paste(text) if !is_in_field => {
                model.send(Command::Paste(text));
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
                (action.run)(views, model);
            }
        } else if let Some(tool) = TOOLS.iter().find(|tool| tool.key == key)
            && is_free
            && held.is_none()
        {
            views.toolbox.tool = tool;
        }
    }
}

/// Only what can begin a number begins an entry, which leaves the letters to the tools.
fn sheet_key(event: &Event, is_typing: bool, model: &Model) -> Option<SheetKey> {
    let has_cursor = model.sheet.cursor().is_some();
    let starts_a_value = |first: char| first.is_ascii_digit() || "+-.#".contains(first);
    let (key, modifiers) = match event {
        Event::Text(text) if is_typing || has_cursor && text.starts_with(starts_a_value) => {
            return Some(SheetKey::Text(text.clone()));
        }
        Event::Key { key, modifiers, pressed: true, .. } => (key, modifiers),
        _ => return None,
    };
    let far = if modifiers.command { gridtime::MAX_SIDE as isize } else { 1 };
    let onward = if modifiers.shift { -1 } else { 1 };
    let arrow = |rows, cols| SheetKey::Move { rows, cols, extend: modifiers.shift };
    Some(match key {
        Key::ArrowUp => arrow(-far, 0),
        Key::ArrowDown => arrow(far, 0),
        Key::ArrowLeft => arrow(0, -far),
        Key::ArrowRight => arrow(0, far),
        Key::Enter if has_cursor && !modifiers.command => SheetKey::Enter(onward),
        Key::Enter if is_typing => SheetKey::Fill,
        Key::Tab if has_cursor => SheetKey::Tab(onward),
        Key::Backspace if has_cursor => SheetKey::Backspace,
        Key::F2 if has_cursor => SheetKey::Amend,
        Key::Escape => SheetKey::Escape,
        _ => return None,
    })
}

pub(super) fn help(context: &Context, is_open: &mut bool) {
    let tips = TIPS.iter().map(|&(input, effect)| (input.to_owned(), effect.to_owned()));
    let tools = TOOLS.iter().map(|it| (it.key.name().into(), format!("{}: {}", it.name, it.about)));
    let actions =
        menus::actions().filter_map(|(_, it)| Some((it.shortcut(context)?, it.label.into())));
    let size = [570.0, context.content_rect().height() - 150.0];
    let window = Window::new("Shortcuts and tips").open(is_open).collapsible(false).vscroll(true);
    window.default_size(size).default_pos([60.0, 70.0]).show(context, |ui| {
        Grid::new("shortcuts").striped(true).show(ui, |ui| {
            for (input, effect) in tips.chain(tools).chain(actions) {
                ui.strong(input);
                ui.label(effect);
                ui.end_row();
            }
        });
    });
}

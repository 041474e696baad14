//! A text field for a part of the document.

use egui::{Id, Role, TextEdit, Ui, WidgetInfo};

pub(super) fn id(name: &str) -> Id {
    Id::unique(("field", name))
}

/// Shows `value`, and returns what was typed over it once the user turns to something else.
pub(super) fn field(
    ui: &mut Ui,
    name: &str,
    value: &str,
    hint: &str,
    width: f32,
) -> Option<String> {
    let id = id(name);
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| value.to_owned());
    let response =
        ui.add(TextEdit::singleline(&mut text).id(id).hint_text(hint).desired_width(width));
    response.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, name));
    let is_dropped = ui.input(|input| input.key_pressed(egui::Key::Escape));
    if text == value || is_dropped {
        return None;
    }
    if ui.memory(|memory| memory.has_focus(id)) {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    Some(text.trim().into())
}

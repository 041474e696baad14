//! Small pieces that several panels use.

use egui::{Button, Id, Key, Response, RichText, Role, TextEdit, Ui, Widget, WidgetInfo};

pub(super) fn headline(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).size(18.0).strong());
}

/// A row of a [`egui::Grid`]: a name, and a button for each value. Returns the one chosen.
pub(super) fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    about: &str,
    now: T,
    values: &[(T, &str)],
) -> T {
    let mut chosen = now;
    ui.label(name).on_hover_text(about);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for &(value, label) in values {
            // A screen reader would otherwise hear "Yes", and not to what.
            let spoken = || format!("{name}: {label}");
            let button = ui.selectable_value(&mut chosen, value, label).on_hover_text(about);
            button.widget_info(|| WidgetInfo::selected(Role::Button, true, value == now, spoken()));
        }
    });
    ui.end_row();
    chosen
}

pub(super) fn field_id(name: &str) -> Id {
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
    let id = field_id(name);
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| value.to_owned());
    let response =
        ui.add(TextEdit::singleline(&mut text).id(id).hint_text(hint).desired_width(width));
    announce(&response, Role::TextInput, name);
    let is_dropped = ui.input(|input| input.key_pressed(Key::Escape));
    if text == value || is_dropped {
        return None;
    }
    if ui.memory(|memory| memory.has_focus(id)) {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    Some(text.trim().into())
}

/// A name, and after it the widget that it names.
pub(super) fn labelled(ui: &mut Ui, name: &str, widget: impl Widget) -> Response {
    let label = ui.label(name);
    ui.add(widget).labelled_by(label.id)
}

/// Says what a widget that paints itself is, for screen readers.
pub(super) fn announce(widget: &Response, role: Role, name: &str) {
    widget.widget_info(|| WidgetInfo::labeled(role, widget.enabled(), name));
}

/// A dialog's last row. Enter takes the `usual` choice, unless another button has the focus. A
/// choice that gives something up is never the usual one.
pub(super) fn buttons<T, const N: usize>(
    ui: &mut Ui,
    usual: Option<(&str, T)>,
    others: [(&str, T); N],
) -> Option<T> {
    ui.separator();
    let row = ui.horizontal(|ui| {
        let is_entered =
            ui.input(|input| input.key_pressed(Key::Enter) && input.modifiers.is_none());
        let usual = usual.filter(|(label, _)| {
            ui.add(Button::new(*label).selected(true)).clicked() || is_entered
        });
        others.into_iter().filter(|(label, _)| ui.button(*label).clicked()).last().or(usual)
    });
    row.inner.map(|(_, choice)| choice)
}

/// Names a button whose own text says too little, and says whether it was clicked.
pub(super) fn describe(button: Response, name: &str) -> bool {
    announce(&button, Role::Button, name);
    button.on_hover_text(name).clicked()
}

/// `1,234,567`
pub(super) fn grouped(count: impl ToString) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// `1 step`, or `1,234 steps`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

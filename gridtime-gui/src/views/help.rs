//! The window of shortcuts.

use egui::{Context, Grid, Window};

use super::menus;
use super::toolbox::TOOLS;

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

pub(super) fn window(context: &Context, is_open: &mut bool) {
    let window = Window::new("Shortcuts and tips").open(is_open).collapsible(false).vscroll(true);
    window
        .default_size([570.0, context.content_rect().height() - 150.0])
        .default_pos([60.0, 70.0])
        .show(context, |ui| {
            let tips = TIPS.iter().map(|&(input, effect)| (input.to_owned(), effect.to_owned()));
            let tools = TOOLS
                .iter()
                .map(|tool| (tool.key.name().to_owned(), format!("{}: {}", tool.name, tool.about)));
            let actions = menus::actions()
                .filter_map(|(_, action)| Some((action.shortcut(context)?, action.label.into())));
            Grid::new("shortcuts").striped(true).show(ui, |ui| {
                for (input, effect) in tips.chain(tools).chain(actions) {
                    ui.strong(input);
                    ui.label(effect);
                    ui.end_row();
                }
            });
        });
}

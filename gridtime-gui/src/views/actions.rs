//! What a menu item is.

use egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Ui};

use super::{Commands, Views};
use crate::model::{Command, Model};

/// What an item can read and change.
pub(super) struct Scene<'a> {
    pub(super) views: &'a mut Views,
    pub(super) model: &'a Model,
    pub(super) context: &'a Context,
    pub(super) commands: &'a mut Commands,
}

impl Scene<'_> {
    pub(super) fn send(&mut self, command: impl Into<Command>) {
        self.commands.push(command.into());
    }

    /// Turns to a field of the Question tab.
    pub(super) fn ask_for(&mut self, field: &'static str) {
        (self.views.shows_question, self.views.wanted_field) = (true, Some(field));
    }
}

pub(super) enum Item {
    Action(Action),
    /// Draws itself, and has no shortcut.
    Custom(fn(&mut Ui, &mut Scene)),
    Separator,
}

pub(super) struct Action {
    pub(super) label: &'static str,
    /// The first is the one shown.
    pub(super) keys: Keys,
    pub(super) is_possible: fn(&Model) -> bool,
    pub(super) run: fn(&mut Scene),
}

type Keys = &'static [(Modifiers, Key)];

pub(super) const fn item(label: &'static str, keys: Keys, run: fn(&mut Scene)) -> Item {
    item_if(|_| true, label, keys, run)
}

pub(super) const fn item_if(
    is_possible: fn(&Model) -> bool,
    label: &'static str,
    keys: Keys,
    run: fn(&mut Scene),
) -> Item {
    Item::Action(Action { label, keys, is_possible, run })
}

impl Item {
    pub(super) fn ui(&self, ui: &mut Ui, scene: &mut Scene) {
        match self {
            Self::Action(action) => {
                let keys = action.shortcut(ui.ctx()).unwrap_or_default();
                let button = Button::new(action.label).shortcut_text(keys);
                if ui.add_enabled((action.is_possible)(scene.model), button).clicked() {
                    (action.run)(scene);
                }
            }
            Self::Custom(draw) => draw(ui, scene),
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

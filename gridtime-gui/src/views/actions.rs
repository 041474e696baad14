//! What a menu item is. The menus, the keyboard and the help all read [`MENUS`].

use egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Ui};

use super::menus::MENUS;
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
    keys: Keys,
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
    /// Each with the name of its menu.
    pub(super) fn all() -> impl Iterator<Item = (&'static str, &'static Self)> {
        MENUS.iter().flat_map(|&(menu, items)| {
            items.iter().filter_map(move |item| match item {
                Item::Action(action) => Some((menu, action)),
                _ => None,
            })
        })
    }

    pub(super) fn shortcut(&self, context: &Context) -> Option<String> {
        let &(modifiers, key) = self.keys.first()?;
        let text = context.format_shortcut(&KeyboardShortcut::new(modifiers, key));
        // As it is written on the keyboard: `[` and not `OpenBracket`.
        Some(text.replace(key.name(), key.symbol_or_name()))
    }

    /// A shortcut with Shift outranks the same one without, which matches too.
    pub(super) fn of_key(key: Key, held: Modifiers) -> Option<(&'static str, &'static Self)> {
        Self::all()
            .flat_map(|found| found.1.keys.iter().map(move |keys| (found, keys)))
            .filter(|(_, keys)| keys.1 == key && held.matches_logically(keys.0))
            .max_by_key(|(_, (modifiers, _))| modifiers.shift)
            .map(|(found, _)| found)
    }
}

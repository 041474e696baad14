//! The theme and the window, from one run to the next.

use std::path::Path;

use egui::{Context, Theme, ThemePreference, Vec2, ViewportBuilder};
use serde::{Deserialize, Serialize};

use crate::model::stored;

const FILE: &str = "window.json";
const SMALLEST: Vec2 = Vec2::new(640.0, 480.0);

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Preferences {
    /// `None` follows the system.
    is_dark: Option<bool>,
    /// When it is not maximized.
    size: [f32; 2],
    is_maximized: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { is_dark: None, size: [1280.0, 800.0], is_maximized: false }
    }
}

impl Preferences {
    pub(crate) fn load(folder: Option<&Path>) -> Self {
        stored::load(folder, FILE)
    }

    pub(crate) fn store(&self, folder: &Path) {
        stored::store(self, folder, FILE);
    }

    pub(crate) fn window(&self) -> ViewportBuilder {
        ViewportBuilder::default()
            .with_inner_size(Vec2::from(self.size).max(SMALLEST))
            .with_min_inner_size(SMALLEST)
            .with_maximized(self.is_maximized)
    }

    pub(crate) fn theme(&self) -> ThemePreference {
        self.is_dark
            .map_or(ThemePreference::System, |is_dark| Theme::from_dark_mode(is_dark).into())
    }

    pub(crate) fn follow(&mut self, context: &Context) {
        let theme = context.options(|options| options.theme_preference);
        self.is_dark = (theme != ThemePreference::System).then_some(theme == ThemePreference::Dark);
        self.is_maximized = context.input(|input| input.viewport().maximized == Some(true));
        if !self.is_maximized {
            self.size = context.viewport_rect().size().into();
        }
    }
}

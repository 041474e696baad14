//! The grid itself.

mod axes;
pub(super) mod camera;
pub(super) mod coloring;
mod gestures;
mod overlay;
pub(crate) mod shading;
mod tiles;

use egui::{EventFilter, Id, Role, Sense, Ui};
use gridtime::ColorMap;
use gridtime::gridtime_nostd::Pos;

use super::palette::backdrop;
use super::toolbox::Toolbox;
use super::widgets::announce;
use crate::model::Model;
use crate::model::editing::Area;
use crate::model::files::{Figure, Output};
use crate::model::solving::Layer;
use camera::Camera;
use coloring::Coloring;
use gestures::{Gesture, PointerInput};
use overlay::Overlay;
use shading::Shading;
use tiles::Tiles;

#[derive(Default)]
pub(crate) struct Canvas {
    pub(crate) camera: Camera,
    pub(crate) colors: Coloring,
    pub(super) hovered: Option<Pos>,
    /// Set by the keys that move the selection, which should stay in sight.
    pub(super) reveals_selection: bool,
    tiles: Tiles,
    gesture: Gesture,
    document: u64,
}

impl Canvas {
    pub(super) fn id() -> Id {
        Id::unique("canvas")
    }

    /// A figure of what is on the screen.
    pub(super) fn figure(&self, model: &Model) -> Output {
        let area = Some(self.camera.visible()).filter(|&it| it != Area::whole(model.editor.size()));
        let mut picture = self.colors.figure();
        if model.layer == Layer::Depth {
            // In a terrain's colors and relief, deep water would look like a mountain.
            (picture.color_map, picture.relief) = (ColorMap::Viridis, Some(false));
        }
        Output::Figure(Figure { picture, layer: model.layer, area })
    }

    /// Takes in what has changed in the model since the last frame.
    pub(super) fn follow(&mut self, model: &Model) {
        if std::mem::replace(&mut self.document, model.files.documents_opened)
            != model.files.documents_opened
        {
            self.camera.fit_to(Area::of_interest(model.editor.raster()), model.editor.size());
            self.gesture = Gesture::None;
        }
        if std::mem::take(&mut self.reveals_selection) {
            model.sheet.far_corner().into_iter().for_each(|corner| self.camera.reveal(corner));
        }
        self.tiles.invalidate(model.damage, model.editor.size());
        self.colors.follow(model);
    }

    /// No gesture begins unless it `is_live`.
    pub(super) fn ui(&mut self, ui: &mut Ui, model: &Model, toolbox: &mut Toolbox, is_live: bool) {
        let (whole, grid) = (ui.available_rect_before_wrap(), model.editor.size());
        let rect = axes::inside(whole, model);
        let response = ui.interact(rect, Self::id(), Sense::click_and_drag());
        announce(&response, Role::Grid, "Grid");
        let has_cursor = model.sheet.cursor().is_some();
        let keys = EventFilter {
            tab: has_cursor,
            escape: has_cursor,
            horizontal_arrows: true,
            vertical_arrows: true,
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(Self::id(), keys));

        self.camera.frame(rect, grid, model.ground.drawn_aspect());
        let Self { gesture, camera, .. } = self;
        PointerInput { gesture, camera, toolbox, model }.handle(ui, &response, is_live);
        let spot = response.hover_pos().map(|point| self.camera.spot_from_screen(point));
        let hovered = spot.and_then(|spot| spot.inside(grid));
        if std::mem::replace(&mut self.hovered, hovered) != hovered {
            // The status line has been drawn already.
            ui.ctx().request_repaint();
        }

        let fit = self.colors.fit(model);
        let (painter, shading) = (&ui.painter_at(rect), &Shading::of(model, &fit.palette));
        ui.painter().rect_filled(whole, 0, backdrop(ui.visuals().dark_mode));
        self.tiles.paint(painter, &self.camera, fit, shading);
        let overlay = Overlay { painter, camera: &self.camera, model, shading };
        overlay.paint();
        self.gesture.paint(painter, &self.camera);
        axes::paint(ui, whole, model, &self.camera);
        if let Some(spot) = spot.filter(|_| toolbox.tool.motion.has_width() && hovered.is_some()) {
            overlay.brush(spot, toolbox.width);
        }
    }
}

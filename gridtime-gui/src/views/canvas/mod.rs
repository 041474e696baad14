//! The grid itself.

mod camera;
mod gestures;
mod overlay;
mod shading;
pub(super) mod symbols;
mod tiles;

use egui::{EventFilter, Id, Sense, Ui, WidgetInfo};
use gridtime::HeatScale;
use gridtime::gridtime_nostd::Pos;

use super::Commands;
use super::palette::{Palette, backdrop};
use super::toolbox::Toolbox;
use crate::model::Model;
use crate::model::editing::Damage;
use camera::Camera;
use gestures::{Gesture, PointerInput};
use overlay::Overlay;
use shading::Shading;
use tiles::Tiles;

#[derive(Default)]
pub(crate) struct Canvas {
    pub(crate) camera: Camera,
    pub(super) hovered: Option<Pos>,
    /// Set by the keys that move the selection, which should stay in sight.
    pub(super) reveals_selection: bool,
    tiles: Tiles,
    gesture: Gesture,
    document: u64,
    /// `None` until it has been fitted to the grid as it is now.
    scale: Option<HeatScale>,
    is_scale_outdated: bool,
    /// With whether it is for the dark theme.
    palette: Option<(Palette, bool)>,
}

impl Canvas {
    pub(super) fn id() -> Id {
        Id::unique("canvas")
    }

    /// Takes in what has changed in the model since the last frame.
    pub(super) fn follow(&mut self, model: &Model) {
        if std::mem::replace(&mut self.document, model.documents_opened) != model.documents_opened {
            self.camera.fit();
            self.gesture = Gesture::None;
        }
        self.tiles.invalidate(model.damage);
        // The colors hold still under a stroke, and are fitted to the grid again when it ends.
        self.is_scale_outdated |= model.damage != Damage::Nothing;
        if self.is_scale_outdated && !model.editor.is_mid_step() {
            (self.scale, self.is_scale_outdated) = (None, false);
        }
    }

    pub(super) fn scale(&mut self, model: &Model) -> HeatScale {
        *self.scale.get_or_insert_with(|| HeatScale::of(model.editor.raster()))
    }

    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        model: &Model,
        toolbox: &mut Toolbox,
        takes_input: bool,
        commands: &mut Commands,
    ) {
        let (rect, grid) = (ui.available_rect_before_wrap(), model.editor.size());
        let response = ui.interact(rect, Self::id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Grid, true, "Grid"));
        let has_cursor = model.sheet.cursor().is_some();
        let keys = EventFilter {
            tab: has_cursor,
            escape: has_cursor,
            horizontal_arrows: true,
            vertical_arrows: true,
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(Self::id(), keys));

        self.camera.frame(rect, grid);
        if let Some(corner) = model
            .sheet
            .far_corner()
            .filter(|_| commands.is_empty() && std::mem::take(&mut self.reveals_selection))
        {
            self.camera.reveal(corner);
        }
        let Self { gesture, camera, .. } = self;
        PointerInput { gesture, camera, toolbox, model, commands }.handle(
            ui,
            &response,
            takes_input,
        );
        let spot = response.hover_pos().map(|point| self.camera.spot_from_screen(point));
        let hovered = spot.and_then(|spot| spot.inside(grid));
        if std::mem::replace(&mut self.hovered, hovered) != hovered {
            // The status line has been drawn already.
            ui.ctx().request_repaint();
        }

        let (scale, is_dark) = (self.scale(model), ui.visuals().dark_mode);
        if self
            .palette
            .take_if(|(palette, was_dark)| (palette.scale, *was_dark) != (scale, is_dark))
            .is_some()
        {
            self.tiles.invalidate(Damage::Everything);
        }
        let (palette, _) =
            self.palette.get_or_insert_with(|| (Palette::new(scale, is_dark), is_dark));
        let (painter, shading) = (&ui.painter_at(rect), &Shading::of(model, palette));
        painter.rect_filled(rect, 0, backdrop(is_dark));
        self.tiles.paint(painter, &self.camera, grid, shading);
        let overlay = Overlay { painter, camera: &self.camera, model, shading };
        overlay.paint();
        self.gesture.paint(painter, &self.camera);
        if let Some(spot) = spot.filter(|_| toolbox.tool.motion.has_width() && hovered.is_some()) {
            overlay.brush(spot, toolbox.width);
        }
    }
}

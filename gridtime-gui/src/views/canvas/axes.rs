//! Rulers in the map's units, left of the grid and below it.

use egui::{Align2, Rect, TextStyle, Ui, vec2};
use gridtime::drawing::{Area, Axis, Side};

use super::camera::Camera;
use crate::model::Model;
use crate::views::shapes::Screen;

const LEFT: f32 = 58.0;
const BELOW: f32 = 20.0;

/// The part of the canvas that the rulers leave to the grid.
pub(super) fn inside(canvas: Rect, model: &Model) -> Rect {
    match model.editor.document().georeference {
        Some(_) => canvas.with_min_x(canvas.left() + LEFT).with_max_y(canvas.bottom() - BELOW),
        None => canvas,
    }
}

pub(super) fn paint(ui: &Ui, canvas: Rect, model: &Model, camera: &Camera) {
    let map @ Some(_) = model.editor.document().georeference else { return };
    let window = inside(canvas, model);
    let plot = camera.screen_from_area(Area::whole(model.editor.size())).intersect(window);
    let [min, max] = [plot.min, plot.max].map(|corner| camera.place_from_screen(corner));
    let [across, up] = Axis::of_map(map, min, max);
    let below = ui.painter_at(canvas.with_min_x(window.left()).with_min_y(window.bottom()));
    across.draw(&mut Screen(&below), plot.with_max_y(window.bottom()), Side::Bottom);
    let left = ui.painter_at(canvas.with_max_x(window.left()).with_max_y(window.bottom()));
    up.draw(&mut Screen(&left), plot.with_min_x(window.left()), Side::Left);

    let line = ui.visuals().widgets.noninteractive.bg_stroke;
    ui.painter().hline(plot.x_range(), window.bottom(), line);
    ui.painter().vline(window.left(), plot.y_range(), line);

    let unit = &model.ground.length_unit;
    let name = if unit == "°" { "degrees" } else { unit };
    let (font, ink) = (TextStyle::Small.resolve(ui.style()), ui.visuals().text_color());
    ui.painter().text(canvas.left_bottom() + vec2(6.0, -3.0), Align2::LEFT_BOTTOM, name, font, ink);
}

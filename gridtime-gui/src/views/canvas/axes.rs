//! Rulers in the map's units, left of the grid and below it.

use egui::{Align2, Pos2, Rect, TextStyle, Ui, vec2};
use gridtime::drawing::Axis;
use gridtime::gridtime_nostd::Pos;

use super::camera::Camera;
use crate::model::Model;
use crate::model::editing::Area;
use crate::views::ruler;

const LEFT: f32 = 54.0;
const BELOW: f32 = 19.0;

/// The part of the canvas that the rulers leave to the grid.
pub(super) fn inside(canvas: Rect, model: &Model) -> Rect {
    match model.editor.document().georeference {
        Some(_) => canvas.with_min_x(canvas.left() + LEFT).with_max_y(canvas.bottom() - BELOW),
        None => canvas,
    }
}

pub(super) fn paint(ui: &Ui, canvas: Rect, model: &Model, camera: &Camera) {
    let Some(map) = model.editor.document().georeference else { return };
    let window = inside(canvas, model);
    let plot = camera.screen_from_area(Area::whole(model.editor.size())).intersect(window);
    // The sides of a turned grid follow neither x nor y, so they show distances from its corner.
    let ([per_col, per_row], corner) = (map.steps(), map.corner(Pos::default()));
    let (origin, step) = match map.is_axis_aligned() {
        true => ([corner.x, corner.y], [per_col.x, per_row.y]),
        false => ([0.0; 2], map.cell_size()),
    };
    let at = |point: Pos2, axis: usize| {
        origin[axis] + step[axis] * camera.place_from_screen(point)[axis]
    };
    let [x, y] = [[at(plot.min, 0), at(plot.max, 0)], [at(plot.max, 1), at(plot.min, 1)]];

    let below = Rect::from_x_y_ranges(window.x_range(), window.bottom()..=canvas.bottom());
    ruler::below(
        ui,
        &ui.painter_at(below),
        plot.with_max_y(window.bottom()),
        Axis::new(x[0], x[1]),
    );
    let left = canvas.with_max_x(window.left()).with_max_y(window.bottom());
    ruler::beside(ui, &ui.painter_at(left), plot.with_min_x(window.left()), Axis::new(y[0], y[1]));

    let line = ui.visuals().widgets.noninteractive.bg_stroke;
    ui.painter().hline(plot.x_range(), window.bottom(), line);
    ui.painter().vline(window.left(), plot.y_range(), line);

    let unit = &model.ground.length_unit;
    let name = if unit == "°" { "degrees" } else { unit };
    let (font, ink) = (TextStyle::Small.resolve(ui.style()), ui.visuals().text_color());
    ui.painter().text(canvas.left_bottom() + vec2(6.0, -3.0), Align2::LEFT_BOTTOM, name, font, ink);
}

//! The toolbar's icons, as lines on a square of 16 by 16.

use egui::{Button, Response, Role, Shape, Ui, WidgetInfo, vec2};

pub(super) type Icon = &'static [&'static [[u8; 2]]];

pub(super) const ARROW: Icon =
    &[&[[4, 1], [4, 14], [7, 11], [9, 15], [11, 14], [9, 10], [13, 10], [4, 1]]];
pub(super) const PENCIL: Icon =
    &[&[[2, 14], [3, 10], [11, 2], [14, 5], [6, 13], [2, 14]], &[[9, 4], [12, 7]]];
pub(super) const UP: Icon = &[&[[2, 14], [14, 14]], &[[8, 11], [8, 2]], &[[4, 6], [8, 2], [12, 6]]];
pub(super) const DOWN: Icon =
    &[&[[2, 2], [14, 2]], &[[8, 5], [8, 14]], &[[4, 10], [8, 14], [12, 10]]];
pub(super) const BRICKS: Icon = &[
    &[[1, 3], [15, 3], [15, 13], [1, 13], [1, 3]],
    &[[1, 8], [15, 8]],
    &[[8, 3], [8, 8]],
    &[[5, 8], [5, 13]],
    &[[11, 8], [11, 13]],
];
pub(super) const LINE: Icon = &[&[[3, 13], [13, 3]], &[[1, 11], [5, 15]], &[[11, 1], [15, 5]]];
pub(super) const RECTANGLE: Icon = &[&[[1, 3], [15, 3], [15, 13], [1, 13], [1, 3]]];
pub(super) const ERASER: Icon =
    &[&[[15, 14], [5, 14], [1, 10], [9, 2], [15, 8], [9, 14]], &[[5, 6], [11, 12]]];
pub(super) const BUCKET: Icon = &[
    &[[5, 1], [12, 8], [6, 14], [1, 9], [7, 3]],
    &[[1, 9], [11, 9]],
    &[[14, 10], [15, 13], [14, 14], [13, 13], [14, 10]],
];
pub(super) const DROPPER: Icon = &[
    &[[9, 4], [2, 11], [1, 15], [5, 14], [12, 7]],
    &[[7, 2], [14, 9]],
    &[[9, 4], [12, 1], [15, 4], [12, 7]],
];
pub(super) const FOUR_WAYS: Icon = &[
    &[[8, 1], [8, 15]],
    &[[1, 8], [15, 8]],
    &[[6, 3], [8, 1], [10, 3]],
    &[[6, 13], [8, 15], [10, 13]],
    &[[3, 6], [1, 8], [3, 10]],
    &[[13, 6], [15, 8], [13, 10]],
];

/// `name` is for screen readers.
pub(super) fn button(ui: &mut Ui, icon: Icon, name: &str, is_selected: bool) -> Response {
    let response = ui.add(Button::selectable(is_selected, "").min_size(vec2(24.0, 24.0)));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, name));
    let ink = ui.style().interact_selectable(&response, is_selected).text_color();
    let corner = response.rect.center().floor() - vec2(7.5, 7.5);
    for line in icon {
        let points = line.iter().map(|&[x, y]| corner + vec2(x.into(), y.into()));
        ui.painter().add(Shape::line(points.collect(), (1.3, ink)));
    }
    response
}

//! What the colors and the symbols mean.

use egui::{Align2, Painter, Rect, Sense, TextStyle, Ui, pos2, vec2};
use gridtime::HeatScale;

use super::canvas::symbols::{Symbol, hatch_wall, paint_route};
use super::palette::{Look, WALL, heat, shade};
use crate::model::{Mode, Model};

const BANDS: usize = 64;

pub(super) fn ui(ui: &mut Ui, model: &Model, scale: HeatScale) {
    ui.small("Unlock time");
    color_bar(ui, scale);
    let looks: &[_] = match model.mode {
        Mode::Answer => &[
            (Look::Reached, "Reached"),
            (Look::Unlocked, "Unlocked, cut off"),
            (Look::Locked, "Locked"),
            (Look::Rim, "Locked rim"),
        ],
        Mode::Engines => &[
            (Look::Reached, "Reached"),
            (Look::Rim, "Frontier"),
            (Look::Read, "Read"),
            (Look::Unlocked, "Unlocked"),
            (Look::Locked, "Locked"),
        ],
    };
    let is_dark = ui.visuals().dark_mode;
    ui.columns(2, |columns| {
        for &(look, name) in looks {
            entry(&mut columns[0], name, |painter, swatch| {
                for (half, along) in [
                    (swatch.with_max_x(swatch.center().x), 0.1),
                    (swatch.with_min_x(swatch.center().x), 0.5),
                ] {
                    painter.rect_filled(half, 0, shade(heat(scale, along), look, is_dark));
                }
            });
        }
        entry(&mut columns[usize::from(looks.len() > 4)], "Wall", |painter, swatch| {
            painter.rect_filled(swatch, 0, WALL);
            hatch_wall(painter, swatch.shrink(1.0));
        });
        for (symbol, name) in [
            (Symbol::Start, "Start (drag it)"),
            (Symbol::Goal, "Goal (drag it)"),
            (Symbol::Bottleneck, "Bottleneck"),
        ] {
            entry(&mut columns[1], name, |painter, swatch| {
                symbol.paint(painter, swatch.center(), 6.0);
            });
        }
        entry(&mut columns[1], "Route", |painter, swatch| {
            paint_route(painter, &[vec![swatch.left_center(), swatch.right_center()]], 3.0, 1.0);
        });
    });
}

fn color_bar(ui: &mut Ui, scale: HeatScale) {
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 28.0), Sense::hover());
    let bar = response.rect.with_max_y(response.rect.top() + 12.0);
    let x_at = |along: f64| egui::lerp(bar.x_range(), along as f32);
    for band in 0..BANDS {
        let (from, to) = (band as f64 / BANDS as f64, (band + 1) as f64 / BANDS as f64);
        painter.rect_filled(
            Rect::from_x_y_ranges(x_at(from)..=x_at(to) + 1.0, bar.y_range()),
            0,
            heat(scale, from),
        );
    }
    let (ink, mut free_from) = (ui.visuals().text_color(), f32::MIN);
    for tick in scale.ticks() {
        let galley = painter.layout_no_wrap(
            gridtime::Value::from(tick).to_string(),
            TextStyle::Small.resolve(ui.style()),
            ink,
        );
        let (x, half) = (x_at(scale.fraction(tick)), galley.size().x / 2.0);
        let place = Align2::CENTER_TOP.anchor_size(
            pos2(x.min(bar.right() - half).max(bar.left() + half), bar.bottom() + 3.0),
            galley.size(),
        );
        if place.left() >= free_from {
            free_from = place.right() + 6.0;
            painter.vline(x, bar.bottom()..=place.top(), (1.0, ink));
            painter.galley(place.min, galley, ink);
        }
    }
    response.on_hover_text("The lowest and the highest 2% of times take the end colors, so that outliers do not flatten the rest.");
}

fn entry(ui: &mut Ui, name: &str, paint: impl FnOnce(&Painter, Rect)) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let (swatch, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
        paint(ui.painter(), swatch);
        ui.label(egui::RichText::new(name).size(12.0));
    });
}

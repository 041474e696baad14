//! What the colors and the symbols mean, and the choice of colors.

use egui::{
    Align, DragValue, Layout, Painter, Popup, PopupCloseBehavior, Rect, RectAlign, Role, Sense, Ui,
    vec2,
};
use gridtime::drawing::{
    Axis, Backend, Naming, RouteShape, Side, Symbol, capitalized, draw_gradient,
};
use gridtime::gridtime_nostd::Engine;
use gridtime::{ColorMap, Named};

use super::canvas::coloring::Coloring;
use super::palette::{FOLLOWER, INFINITE, Look, PUSHED, Palette};
use super::shapes::{Screen, hatch_wall, paint_follower, paint_frame};
use super::widgets::{announce, labelled};
use crate::model::solving::Layer;
use crate::model::{Mode, Model};

const SWATCH: f32 = 15.0;
/// In a window that is less tall, the key is behind a button.
const ROOM_FOR_KEY: f32 = 600.0;

pub(super) fn ui(ui: &mut Ui, model: &Model, colors: &mut Coloring) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let has_room = ui.ctx().content_rect().height() >= ROOM_FOR_KEY;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            popup(ui, "Colors…", |ui| choices(ui, model, colors));
            if !has_room {
                popup(ui, "Key…", |ui| entries(ui, model, &colors.fit(model).palette));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let name = &model.displayed_name();
                let title = Naming { name, ..Naming::of(model.editor.document()) }.title();
                ui.add(egui::Label::new(title).truncate());
            });
        });
    });
    // A drag of the range is one undo step.
    if ui.ctx().dragged_id().is_none() {
        colors.save(model);
    }
    let palette = &colors.fit(model).palette;
    color_bar(ui, palette, if model.layer == Layer::Depth { Look::Reached } else { Look::Locked });
    if has_room {
        ui.horizontal_wrapped(|ui| entries(ui, model, palette));
    }
}

fn popup(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    Popup::from_toggle_button_response(&ui.small_button(label))
        .align(RectAlign::TOP_END)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(contents);
}

fn choices(ui: &mut Ui, model: &Model, colors: &mut Coloring) {
    let (mut chosen, color_map) = (colors.chosen, colors.figure().color_map);
    let fit = colors.fit(model);
    ui.horizontal(|ui| {
        if model.layer == Layer::Depth {
            ui.disable();
        }
        for &(map, name) in ColorMap::NAMES {
            if ui.selectable_label(map == color_map, capitalized(name)).clicked() {
                chosen.map = Some(map);
            }
        }
    });
    ui.horizontal(|ui| {
        let (mut low, mut high) = fit.palette.scale.range().into_inner();
        let speed = (high / 200.0 - low / 200.0).max(f64::MIN_POSITIVE);
        let mut is_changed = false;
        for (name, end) in [("From", &mut low), ("to", &mut high)] {
            let field = DragValue::new(end).speed(speed).update_while_editing(false);
            let field = field.custom_formatter(|end, _| gridtime::drawing::rounded(end.into()));
            is_changed |= labelled(ui, name, field).changed();
        }
        if is_changed && low.is_finite() && high.is_finite() {
            // An end that is moved past the other takes it along, so either can be typed first.
            let (old_low, old_high) = fit.palette.scale.range().into_inner();
            let span = if old_low < old_high { old_high - old_low } else { 1.0 };
            chosen.range = Some(match low < high {
                true => (low, high),
                false if low != old_low => (low, low + span),
                false => (high - span, high),
            });
        }
        let about = "From the 2nd to the 98th percentile, so that outliers do not flatten the rest";
        let fit_button = ui.add_enabled(chosen.range.is_some(), egui::Button::new("Fit range"));
        if fit_button.on_hover_text(about).on_disabled_hover_text(about).clicked() {
            chosen.range = None;
        }
    });
    let mut has_relief = fit.has_relief;
    if ui.checkbox(&mut has_relief, "Relief shading").changed() {
        chosen.relief = Some(has_relief);
    }
    if chosen != colors.chosen {
        colors.choose(chosen);
        ui.ctx().request_repaint();
    }
}

fn color_bar(ui: &mut Ui, palette: &Palette, look: Look) {
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 30.0), Sense::hover());
    let bar = response.rect.with_max_y(response.rect.top() + 10.0);
    draw_gradient(&mut Screen(&painter), bar, Side::Bottom, |along| {
        palette.color(look, (along * 255.0) as u8, 0)
    });
    let (low, high) = palette.scale.range().into_inner();
    Axis::new(low, high).draw(&mut Screen(&painter), bar, Side::Bottom);
    announce(&response, Role::Image, &format!("Colors from {low} to {high}"));
}

fn entries(ui: &mut Ui, model: &Model, palette: &Palette) {
    let looks: &[_] = match model.mode {
        _ if model.layer == Layer::Depth => &[(Look::Locked, "Dry")],
        _ if model.layer == Layer::Arrival => &[],
        Mode::Answer if model.timeline.hides_water => &[],
        Mode::Answer if model.robot().is_some() => {
            &[(Look::Unlocked, "Unlocked"), (Look::Locked, "Locked")]
        }
        Mode::Answer => &[
            (Look::Reached, "Reached"),
            (Look::Unlocked, "Cut off"),
            (Look::Locked, "Locked"),
            (Look::Rim, "Locked rim"),
        ],
        Mode::Minima => &[(Look::Reached, "Lake")],
        Mode::Engines => &[
            (Look::Reached, "Reached"),
            (Look::Rim, "Frontier"),
            (Look::Read, "Read"),
            (Look::Unlocked, "Unlocked"),
            (Look::Locked, "Locked"),
        ],
    };
    let tight = model.editor.question().radius().map(|_| &(Look::TooTight, "Too tight"));
    for &(look, name) in looks.iter().chain(tight) {
        entry(ui, name, |painter, swatch| {
            let (left, right) = swatch.split_left_right_at_fraction(0.5);
            painter.rect_filled(left, 0, palette.color(look, 60, 140));
            painter.rect_filled(right, 0, palette.color(look, 130, 140));
        });
    }
    if model.solver.stops.has_infinite() {
        entry(ui, "Infinite", |painter, swatch| _ = painter.rect_filled(swatch, 0, INFINITE));
    }
    entry(ui, "Wall", |painter, swatch| {
        painter.rect_filled(swatch, 0, palette.wall);
        hatch_wall(painter, swatch.shrink(1.0), palette.wall);
    });
    for (symbol, name, radius) in [
        (Symbol::Start, "Start", 8.0),
        (Symbol::Goal, "Goal", 9.0),
        (Symbol::Bottleneck, "Bottleneck", 5.5),
    ] {
        entry(ui, name, |painter, at| symbol.draw(&mut Screen(painter), at.center(), radius));
    }
    entry(ui, "Route", |painter, at| RouteShape::across(at, 3.0).draw(&mut Screen(painter), 1.0));
    match (model.mode, model.watch.engine) {
        (Mode::Engines, Engine::Contour | Engine::Auto) => {
            entry(ui, "Follower", |painter, at| paint_follower(painter, at.center(), 5.0, true));
        }
        (Mode::Engines, Engine::Heap) => {
            for (name, color) in [("Popped", FOLLOWER), ("Pushed", PUSHED)] {
                entry(ui, name, |painter, at| paint_frame(painter, at.shrink(2.0), color));
            }
        }
        _ => {}
    }
}

/// One widget, so that a row never breaks between a swatch and its name.
fn entry(ui: &mut Ui, name: &str, paint: impl FnOnce(&Painter, Rect)) {
    let size = vec2(SWATCH + 5.0 + Screen(ui.painter()).text_size(name).x, SWATCH + 2.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    announce(&response, Role::Image, &format!("Key: {name}"));
    paint(ui.painter(), Rect::from_min_size(rect.min + vec2(0.0, 1.0), vec2(SWATCH, SWATCH)));
    let place = rect.with_min_x(rect.left() + SWATCH + 5.0);
    Screen(ui.painter()).text(name, place, ui.visuals().text_color());
}

//! A figure for a report. From the top: the answer in words, the map with its color bar, a key,
//! and the route's profile. For a table of minima, their tree stands beside the map.

mod graph;
mod words;

use emath::{Align2, Rect, Vec2, pos2, vec2};
use gridtime_nostd::{Pos, Size};

use super::bitmap::{Bitmap, INK, PAPER, TEXT, Text};
use super::drawing::*;
use super::map::{Map, Scene};
use super::route::arrowhead;
use crate::error::Result;
use crate::grid::color_map::Color;
use crate::{Document, Value};
use words::Words;

/// All lengths are pixels. At 250 to the inch, the figure spans a page.
const WIDTH: f32 = 1600.0;
const TITLE: f32 = 44.0;
const MARGIN: f32 = 32.0;
/// The room beside the map for its axis, and for the color bar.
const LEFT: f32 = 220.0;
const RIGHT: f32 = 260.0;
/// The room under a plot for its axis.
const BELOW: f32 = 104.0;
const MAP_TOP: f32 = 160.0;
const TALLEST_MAP: f32 = 1120.0;
/// A thin grid is stretched to this, so that it can be seen.
const THINNEST_MAP: f32 = 260.0;
const PROFILE_HEIGHT: f32 = 260.0;
/// What the tree of minima adds to the width, and its least height.
const GRAPH: [f32; 2] = [1100.0, 640.0];
const PEN: f32 = 2.6;

/// `layer` names the scene's values, if they are not the question's.
pub(super) fn draw(scene: &Scene, document: &Document, layer: Option<&str>) -> Result<Bitmap> {
    let words = Words::of(document, scene)?;
    let rect = map_rect(document, scene.area.size());
    let minima = scene.minima.filter(|minima| !minima.is_empty());
    let (width, bottom) = match minima {
        Some(_) => (WIDTH + GRAPH[0], rect.bottom().max(MAP_TOP + GRAPH[1])),
        None => (WIDTH, rect.bottom()),
    };
    let key_middle = bottom + BELOW + TEXT;
    let plot_top = key_middle + 2.0 * TEXT;
    let plot = Rect::from_x_y_ranges(LEFT..=WIDTH - RIGHT, plot_top..=plot_top + PROFILE_HEIGHT);
    let height = scene.answer.map_or(plot_top, |_| plot.bottom() + BELOW + MARGIN / 2.0);
    let mut sheet = Bitmap::new(vec2(width, height));
    let bitmap = &mut sheet;

    for (text, height, middle) in [(&words.title, TITLE, 54.0), (&words.details, TEXT, 106.0)] {
        let text = Text::fitted(text, height, width - 2.0 * MARGIN);
        text.draw(bitmap, pos2(width / 2.0, middle), Vec2::RIGHT, INK);
    }
    let Area { min, max } = scene.area;
    let corners = [[min.col, min.row], [max.col + 1, max.row + 1]];
    let [min, max] = corners.map(|corner| corner.map(|count| count as f64));
    let [across, up] = Axis::of_map(document.georeference, min, max);
    titled_axis(bitmap, rect, Side::Bottom, across, &words.axes[0]);
    titled_axis(bitmap, rect, Side::Left, up, &words.axes[1]);
    bitmap.frame(rect);
    let map = Map { scene, rect, pen: PEN };
    let route = map.draw(bitmap, hatching);
    label(bitmap, &map, &route, &words);
    let title = layer.map(|name| Naming { name, ..Naming::of(document) }.title());
    let marked = words.bottleneck.filter(|_| layer.is_none());
    color_bar(bitmap, &map, title.as_ref().unwrap_or(&words.quantity), marked);
    key(bitmap, scene, &route, &words, key_middle);
    if let Some(answer) = scene.answer {
        let profile = Profile::of(answer, plot.width() as usize / 2);
        let [steps, values] = profile.axes();
        bitmap.frame(plot);
        profile.draw(bitmap, plot, &words.time);
        axis_title(bitmap, plot, Side::Bottom, steps, "Steps along the route");
        axis_title(bitmap, plot, Side::Left, values, &words.quantity);
    }
    if let Some(minima) = minima {
        let plot = Rect::from_x_y_ranges(WIDTH + LEFT / 2.0..=width - MARGIN, MAP_TOP..=bottom);
        graph::draw(bitmap, plot, minima, &words.quantity);
    }
    Ok(sheet)
}

fn map_rect(document: &Document, Size { rows, cols }: Size) -> Rect {
    let aspect = (document.ground().drawn_aspect() * cols as f64 / rows as f64) as f32;
    let widest = WIDTH - LEFT - RIGHT;
    let width = widest.min(TALLEST_MAP * aspect);
    let size = vec2(width, width / aspect).max(Vec2::splat(THINNEST_MAP)).round();
    Rect::from_min_size(pos2(LEFT + (widest - size.x) / 2.0, MAP_TOP).round(), size)
}

fn titled_axis(bitmap: &mut Bitmap, plot: Rect, side: Side, axis: Axis, title: &str) {
    axis.draw(bitmap, plot, side);
    axis_title(bitmap, plot, side, axis, title);
}

fn axis_title(bitmap: &mut Bitmap, plot: Rect, side: Side, axis: Axis, title: &str) {
    let center = side.point(plot, 0.5) + side.outward() * (axis.depth(bitmap, plot, side) + TEXT);
    let onward = if side == Side::Bottom { Vec2::RIGHT } else { Vec2::UP };
    Text::fitted(title, TEXT, side.length(plot.size()) + 3.0 * TEXT)
        .draw(bitmap, center, onward, INK);
}

/// No color map has stripes. They are pale, since no-data can fill most of a map.
fn hatching(pixel: Pos) -> Color {
    if (pixel.row + pixel.col) % 12 < 3 { [168, 170, 178] } else { [222, 223, 228] }
}

fn label(bitmap: &mut Bitmap, map: &Map, route: &RouteShape, words: &Words) {
    let is_crowded = map.scene.minima.is_none() && map.scene.markers.len() > MOST_LABELS;
    let placed = |marker: &Marker| {
        let label = match marker.symbol {
            Symbol::Bottleneck if !marker.label.is_empty() => {
                format!("{}: {}", marker.label, words.time)
            }
            _ if is_crowded => String::new(),
            _ => marker.label.clone(),
        };
        let (center, radius) = map.circle_of(marker);
        (
            Marker { label, ..*marker },
            Rect::from_pos(center).expand(marker.symbol.reach(radius) + 4.0),
        )
    };
    let markers: Vec<_> = map.scene.markers.iter().map(placed).collect();
    let whole = std::mem::replace(&mut bitmap.clip, map.rect.shrink(4.0));
    label_markers(bitmap, &markers, route, &[], |_| PAPER);
    bitmap.clip = whole;
}

/// An end of the bar is pointed if the grid has values beyond it.
fn color_bar(bitmap: &mut Bitmap, map: &Map, title: &str, marked: Option<f64>) {
    const THICKNESS: f32 = 30.0;
    let (scale, axis) = (map.scene.scale, map.scene.scale.axis);
    let color = |along: f32| opaque(scale.map.color(along.into()));
    let size = vec2(THICKNESS, (map.rect.height() - 2.0 * THICKNESS).min(700.0));
    let bar =
        Rect::from_min_size((map.rect.right_center() + vec2(44.0, -size.y / 2.0)).round(), size);
    let point = |along: f32| bar.lerp_inside([0.5, 1.0 - along]);

    let [lowest, highest] = map.scene.surface.extremes().unwrap_or_default().map(Value::to_f64);
    for (is_passed, end, way) in
        [(lowest < axis.from, 0.0, Vec2::DOWN), (highest > axis.to, 1.0, Vec2::UP)]
    {
        if is_passed {
            let tip = arrowhead(point(end), way * THICKNESS / 1.2);
            bitmap.polygon(&tip, 1.5, INK);
            bitmap.polygon(&tip, 0.0, color(end));
        }
    }
    draw_gradient(bitmap, bar, Side::Right, color);
    bitmap.frame(bar);
    titled_axis(bitmap, bar, Side::Right, axis, title);
    if let Some(value) = marked.filter(|value| scale.range().contains(value)) {
        Symbol::Bottleneck.draw(bitmap, point(axis.fraction(value) as f32), 9.0);
    }
}

/// One centered row that explains the symbols in the picture.
fn key(bitmap: &mut Bitmap, scene: &Scene, route: &RouteShape, words: &Words, middle: f32) {
    const SWATCH: f32 = 56.0;
    const GAP: f32 = 40.0;
    type Draw = fn(&mut Bitmap, Pos2);
    let has = |symbol| scene.markers.iter().any(|marker| marker.symbol == symbol);
    let entries: [(bool, &str, Draw); 6] = [
        (has(Symbol::Start), words.circle, |bitmap, at| Symbol::Start.draw(bitmap, at, 15.0)),
        (has(Symbol::Goal), "Goal", |bitmap, at| Symbol::Goal.draw(bitmap, at, 15.0)),
        (has(Symbol::Bottleneck), words.diamond, |it, at| Symbol::Bottleneck.draw(it, at, 12.0)),
        (scene.answer.is_some(), "Route", |bitmap, at| {
            RouteShape::across(Rect::from_pos(at).expand(16.0), 2.0 * PEN).draw(bitmap, 1.0);
        }),
        (!route.arrows.is_empty(), "Wraps round", |bitmap, at| {
            let arrows = vec![(at - vec2(8.0, 0.0), vec2(16.0, 0.0))];
            RouteShape { arrows, ..RouteShape::default() }.draw(bitmap, 1.0);
        }),
        (scene.surface.wall_count() > 0, "Wall or no data", |bitmap, at| {
            // As on the map, where a thin wall is all outline.
            let swatch = Rect::from_center_size(at, vec2(38.0, 30.0));
            bitmap.rect(swatch, 0.0, INK);
            bitmap.fill(swatch.shrink(6.0), hatching);
        }),
    ];
    let shown = entries.into_iter().filter(|&(is_shown, ..)| is_shown);
    let width: f32 =
        shown.clone().map(|(_, name, _)| SWATCH + bitmap.text_size(name).x + GAP).sum();
    let mut left = (bitmap.clip.width() - width + GAP) / 2.0;
    for (_, name, draw) in shown {
        draw(bitmap, pos2(left + SWATCH / 2.0, middle));
        let place =
            Align2::LEFT_CENTER.anchor_size(pos2(left + SWATCH, middle), bitmap.text_size(name));
        bitmap.text(name, place, INK);
        left = place.right() + GAP;
    }
}

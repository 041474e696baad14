//! A figure for a report. From the top: the answer in words, the map with its color bar, a key,
//! and the route's profile. For a table of minima, their tree stands beside the map.

mod axes;
mod color_bar;
mod graph;
mod profile;
mod words;

use gridtime_nostd::{Pos, Size};

use super::canvas::{Canvas, INK, PAPER};
use super::map::{Map, Scene, draw_route, draw_symbol, reach};
use super::naming::Naming;
use super::text::Text;
use super::{Axis, Bounds, Course, Labels, Marker, Subject, Symbol};
use crate::error::Result;
use crate::grid::color_map::Color;
use crate::{Document, Georeference};
use axes::Side;
use words::Words;

/// All lengths are pixels. At 250 to the inch, the figure spans a page, and its text is 8 points.
const WIDTH: f32 = 1600.0;
const TEXT: f32 = 28.0;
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
/// More markers than this would hide the map under their names.
const MOST_LABELS: usize = 12;

/// `layer` names the scene's values, if they are not the question's.
pub(super) fn draw(scene: &Scene, document: &Document, layer: Option<&str>) -> Result<Canvas> {
    let words = Words::of(document, scene)?;
    let [across, up] = map_axes(document, scene.subject);
    let area = map_area(document, scene.subject.size);
    let minima = scene.minima.filter(|minima| !minima.is_empty());
    let (width, bottom) = match minima {
        Some(_) => (WIDTH + GRAPH[0], area.max[1].max(MAP_TOP + GRAPH[1])),
        None => (WIDTH, area.max[1]),
    };
    let key_middle = bottom + BELOW + TEXT;
    let plot_top = key_middle + 2.0 * TEXT;
    let plot = Bounds { min: [LEFT, plot_top], max: [WIDTH - RIGHT, plot_top + PROFILE_HEIGHT] };
    let height = if scene.answer.is_some() { plot.max[1] + BELOW + MARGIN / 2.0 } else { plot_top };
    let mut sheet = Canvas::new(Size::new(height as usize, width as usize));
    let canvas = &mut sheet;

    let room = width - 2.0 * MARGIN;
    Text::fitted(&words.title, TITLE, room).draw(canvas, [width / 2.0, MARGIN], [0.5, 0.0]);
    Text::fitted(&words.details, TEXT, room).draw(canvas, [width / 2.0, 92.0], [0.5, 0.0]);

    let map = Map { scene, area, pen: PEN };
    map.cells(canvas, hatching);
    canvas.frame(area);
    axes::draw(canvas, area, Side::Bottom, across, &words.axes[0]);
    axes::draw(canvas, area, Side::Left, up, &words.axes[1]);
    let course = map.course();
    map.route(canvas, &course);
    label(canvas, &map, &course, &words);
    let title = layer.map(|name| Naming { name, ..Naming::of(document) }.title());
    let time = scene.bottleneck_value().map(|time| time.to_f64());
    let on_bar = time.filter(|_| layer.is_none());
    color_bar::draw(canvas, area, scene, title.as_ref().unwrap_or(&words.quantity), on_bar);
    key(canvas, scene, &course, &words, key_middle);
    if let Some((answer, time)) = scene.answer.zip(time) {
        profile::draw(canvas, plot, answer, time, &words);
    }
    if let Some(minima) = minima {
        let plot = Bounds { min: [WIDTH + LEFT / 2.0, MAP_TOP], max: [width - MARGIN, bottom] };
        graph::draw(canvas, plot, minima, &words.quantity);
    }
    Ok(sheet)
}

/// From left to right, and from bottom to top. A turned grid's sides follow neither x nor y, so
/// they count its columns and rows.
fn map_axes(document: &Document, Subject { corner, size }: Subject) -> [Axis; 2] {
    let far = Pos::new(corner.row + size.rows, corner.col + size.cols);
    let Some(place) = document.georeference.filter(Georeference::is_axis_aligned) else {
        let counting = |from, to| Axis::counting(from as f64 - 0.5, to as f64 - 0.5);
        return [counting(corner.col, far.col), counting(far.row, corner.row)];
    };
    let [top_left, bottom_right] = [corner, far].map(|pos| place.corner(pos));
    [Axis::new(top_left.x, bottom_right.x), Axis::new(bottom_right.y, top_left.y)]
}

fn map_area(document: &Document, Size { rows, cols }: Size) -> Bounds {
    let aspect = (document.ground().drawn_aspect() * cols as f64 / rows as f64) as f32;
    let widest = WIDTH - LEFT - RIGHT;
    let width = widest.min(TALLEST_MAP * aspect);
    let [width, height] = [width, width / aspect].map(|side| side.max(THINNEST_MAP).round());
    let left = (LEFT + (widest - width) / 2.0).round();
    Bounds { min: [left, MAP_TOP], max: [left + width, MAP_TOP + height] }
}

/// No color map has stripes. They are pale, since no-data can fill most of a map.
fn hatching(pixel: Pos) -> Color {
    if (pixel.row + pixel.col) % 12 < 3 { [168, 170, 178] } else { [222, 223, 228] }
}

fn label(canvas: &mut Canvas, map: &Map, course: &Course, words: &Words) {
    let markers = &map.scene.markers;
    let side = |marker: &Marker| 2.0 * reach(marker.symbol, map.pen_for(marker)) + 8.0;
    let bounds = |marker: &Marker| Bounds::around(map.center(marker.pos), [side(marker); 2]);
    let mut labels = Labels::within(map.area.grown(-6.0));
    let (named, plain): (Vec<_>, Vec<_>) = markers.iter().partition(|it| !it.label.is_empty());
    named.iter().for_each(|marker| labels.keep_clear(bounds(marker)));
    plain.iter().for_each(|marker| labels.avoid(bounds(marker)));
    for &[a, b] in course.lines.iter().flat_map(|line| line.array_windows()) {
        let [min, max] = [f32::min, f32::max].map(|pick| [pick(a[0], b[0]), pick(a[1], b[1])]);
        labels.avoid(Bounds { min, max }.grown(2.0 * PEN));
    }
    let is_crowded = map.scene.minima.is_none() && markers.len() > MOST_LABELS;
    for marker in named.into_iter().take(if is_crowded { 1 } else { usize::MAX }) {
        let text = match marker.symbol {
            Symbol::Bottleneck => format!("{}: {}", marker.label, words.time),
            _ => marker.label.clone(),
        };
        let text = Text::fitted(&text, TEXT, map.area.size()[0] - 32.0);
        let size = [text.size[0] + 18.0, text.size[1] + 10.0];
        let place = labels.place(bounds(marker), size);
        canvas.fill(place, |_| INK);
        canvas.fill(place.grown(-1.0), |_| PAPER);
        text.draw(canvas, place.at([0.5; 2]), [0.5; 2]);
    }
}

/// One centered row that explains the symbols in the picture.
fn key(canvas: &mut Canvas, scene: &Scene, course: &Course, words: &Words, middle: f32) {
    const SWATCH: f32 = 56.0;
    const GAP: f32 = 40.0;
    type Draw = fn(&mut Canvas, [f32; 2]);
    let has = |symbol| scene.markers.iter().any(|marker| marker.symbol == symbol);
    let entries: [(bool, &str, Draw); 6] = [
        (has(Symbol::Start), words.circle, |canvas, at| {
            draw_symbol(canvas, Symbol::Start, at, PEN);
        }),
        (has(Symbol::Goal), "Goal", |canvas, at| draw_symbol(canvas, Symbol::Goal, at, PEN)),
        (has(Symbol::Bottleneck), words.diamond, |canvas, at| {
            draw_symbol(canvas, Symbol::Bottleneck, at, PEN * 0.7);
        }),
        (scene.answer.is_some(), "Route", |canvas, [x, y]| {
            draw_route(canvas, &[vec![[x - 16.0, y], [x + 16.0, y]]], PEN);
        }),
        (!course.crossings.is_empty(), "Wraps round", |canvas, [x, y]| {
            canvas.arrow([x - 8.0, y], [1.0, 0.0], 7.0 * PEN, PAPER);
        }),
        (scene.surface.wall_count() > 0, "Wall or no data", |canvas, at| {
            // As on the map, where a thin wall is all outline.
            canvas.fill(Bounds::around(at, [38.0, 30.0]), |_| INK);
            canvas.fill(Bounds::around(at, [26.0, 18.0]), hatching);
        }),
    ];
    let shown = entries.into_iter().filter(|&(is_shown, ..)| is_shown);
    let entries: Vec<_> = shown.map(|(_, name, draw)| (Text::new(name, TEXT), draw)).collect();
    let width: f32 = entries.iter().map(|(name, _)| SWATCH + name.size[0] + GAP).sum();
    let mut left = (canvas.size.cols as f32 - width + GAP) / 2.0;
    for (name, draw) in entries {
        draw(canvas, [left + SWATCH / 2.0, middle]);
        name.draw(canvas, [left + SWATCH, middle], [0.0, 0.5]);
        left += SWATCH + name.size[0] + GAP;
    }
}

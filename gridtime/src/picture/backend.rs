//! The few shapes that maps and plots are made of, so that a figure and the app draw them alike.

use ecolor::{Color32, Rgba};
use emath::{Pos2, Rect, Vec2};

/// How a [`Backend`] letters and rules a plot.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// For axes and their numbers.
    pub ink: Color32,
    /// The font's size, in proportion to which lines, gaps and symbols grow.
    pub em: f32,
    /// Along one axis.
    pub most_ticks: usize,
}

/// What is drawn on: a picture's pixels, or the app's window.
pub trait Backend {
    /// How it letters and rules a plot.
    fn style(&self) -> Style;
    /// Nothing shows outside this.
    fn clip(&self) -> Rect;
    /// Joins the points.
    fn line(&mut self, points: &[Pos2], width: f32, color: Color32);
    /// Fills a convex polygon, and a border of this width round it.
    fn polygon(&mut self, corners: &[Pos2], border: f32, color: Color32);
    /// Fills whole pixels, with round corners of this radius.
    fn rect(&mut self, rect: Rect, radius: f32, color: Color32);
    /// The width and the height of a line of text.
    fn text_size(&self, text: &str) -> Vec2;
    /// Centers a line of text in a place, and makes it smaller if it would be wider.
    fn text(&mut self, text: &str, place: Rect, color: Color32);
}

/// Black or white, whichever can be read on `fill`.
pub fn ink_on(fill: Color32) -> Color32 {
    let light = Rgba::from(fill);
    let luminance = 0.2126 * light.r() + 0.7152 * light.g() + 0.0722 * light.b();
    if luminance > 0.18 { Color32::BLACK } else { Color32::WHITE }
}

/// A color map's color, as a backend takes it.
#[inline]
pub fn opaque([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

//! A picture's pixels, and how shapes and letters are put on them.

use ab_glyph::{Font as _, FontRef, Glyph, ScaleFont, point};
use ecolor::Color32;
use emath::{Pos2, Rect, Vec2, pos2, vec2};
use gridtime_nostd::{Pos, Size};

use super::drawing::{Backend, Style};
use crate::grid::color_map::{Color, mix};

pub(super) const PAPER: Color32 = Color32::WHITE;
pub(super) const INK: Color32 = Color32::BLACK;
/// At 250 pixels to the inch, this is 8 points.
pub(super) const TEXT: f32 = 28.0;

pub(super) struct Bitmap {
    pub(super) pixels: Vec<Color>,
    pub(super) size: Size,
    /// Shapes and lines are cut to this.
    pub(super) clip: Rect,
}

impl Bitmap {
    pub(super) fn new(size: Vec2) -> Self {
        let clip = Rect::from_min_size(Pos2::ZERO, size.floor());
        let size = Size::new(size.y as usize, size.x as usize);
        Self { pixels: vec![[255; 3]; size.cell_count()], size, clip }
    }

    /// Paints the whole pixels of a rectangle, each by its place within it.
    pub(super) fn fill(&mut self, rect: Rect, mut color: impl FnMut(Pos) -> Color) {
        let (min, max) = (rect.min.round(), rect.max.round());
        let (left, top) = (min.x as usize, min.y as usize);
        for row in top..self.size.rows.min(max.y as usize) {
            for col in left..self.size.cols.min(max.x as usize) {
                self.pixels[row * self.size.cols + col] = color(Pos::new(row - top, col - left));
            }
        }
    }

    /// A line round the outside of a rectangle.
    pub(super) fn frame(&mut self, rect: Rect) {
        let rect @ Rect { min, max } = rect.expand(1.0);
        self.line(&[min, rect.right_top(), max, rect.left_bottom(), min], 2.0, INK);
    }

    /// Covers a share of the pixel at a point. Those outside the bitmap are dropped.
    fn blend(&mut self, at: Pos2, color: Color32, share: f32) {
        if share > 0.0
            && self.clip.contains(at)
            && let Some(index) = self.size.index_of(Pos::new(at.y as usize, at.x as usize))
        {
            let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
            let share = share.min(1.0) * f32::from(alpha) / 255.0;
            self.pixels[index] = mix(self.pixels[index], [red, green, blue], share);
        }
    }

    /// Paints a shape within `bounds` from its signed distance field, which says how far a point
    /// is outside its edge.
    fn shape(&mut self, bounds: Rect, color: Color32, outside: impl Fn(Pos2) -> f32) {
        let Rect { min, max } = bounds.expand(1.0).intersect(self.clip);
        for row in min.y as usize..max.y as usize {
            for col in min.x as usize..max.x as usize {
                let center = pos2(col as f32 + 0.5, row as f32 + 0.5);
                self.blend(center, color, 0.5 - outside(center));
            }
        }
    }
}

impl Backend for Bitmap {
    fn style(&self) -> Style {
        Style { ink: INK, em: TEXT, most_ticks: 9 }
    }

    fn clip(&self) -> Rect {
        self.clip
    }

    fn line(&mut self, points: &[Pos2], width: f32, color: Color32) {
        /// A long slanting segment goes in pieces, since all of a piece's box is looked at.
        const PIECE: f32 = 24.0;
        for &[from, to] in points.array_windows() {
            let pieces = (from.distance(to) / PIECE).ceil().max(1.0);
            let way = (to - from) / pieces;
            let squared = way.length_sq().max(f32::MIN_POSITIVE);
            for start in (0..pieces as usize).map(|piece| from + way * piece as f32) {
                let bounds = Rect::from_two_pos(start, start + way).expand(width / 2.0);
                self.shape(bounds, color, |point| {
                    let along = ((point - start).dot(way) / squared).clamp(0.0, 1.0);
                    point.distance_sq(start + along * way).sqrt() - width / 2.0
                });
            }
        }
    }

    fn polygon(&mut self, corners: &[Pos2], border: f32, color: Color32) {
        let side = |first: usize| {
            let [from, to, beyond] = [0, 1, 2].map(|at| corners[(first + at) % corners.len()]);
            let normal = (to - from).normalized().rot90();
            (from, normal * normal.dot(from - beyond).signum())
        };
        let sides: Vec<_> = (0..corners.len()).map(side).collect();
        self.shape(Rect::from_points(corners).expand(2.0 * border), color, |point| {
            let beyond = sides.iter().map(|&(corner, outward)| (point - corner).dot(outward));
            beyond.fold(f32::MIN, f32::max) - border
        });
    }

    fn rect(&mut self, rect: Rect, radius: f32, color: Color32) {
        let rect = Rect { min: rect.min.round(), max: rect.max.round() };
        let core = rect.shrink(radius);
        self.shape(rect, color, |point| core.signed_distance_to_pos(point) - radius);
    }

    fn text_size(&self, text: &str) -> Vec2 {
        Text::new(text, TEXT).size
    }

    fn text(&mut self, text: &str, place: Rect, color: Color32) {
        Text::fitted(text, TEXT, place.width()).draw(self, place.center(), Vec2::RIGHT, color);
    }
}

/// A line of text, laid out in a font that is built in, so that a figure is the same on every machine.
pub(super) struct Text {
    glyphs: Vec<Glyph>,
    size: Vec2,
}

fn font() -> FontRef<'static> {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the font is built in")
}

impl Text {
    fn new(text: &str, height: f32) -> Self {
        let (font, mut width) = (font().into_scaled(height), 0.0);
        let glyph = |letter: char| {
            let mut glyph = font.scaled_glyph(if letter.is_control() { ' ' } else { letter });
            glyph.position = point(width, font.ascent());
            width += font.h_advance(glyph.id);
            glyph
        };
        Self { glyphs: text.chars().map(glyph).collect(), size: vec2(width, height) }
    }

    /// Text that is made smaller where it would be wider than `room`.
    pub(super) fn fitted(text: &str, height: f32, room: f32) -> Self {
        let full = Self::new(text, height);
        if full.size.x <= room { full } else { Self::new(text, height * room / full.size.x) }
    }

    /// It reads in the direction `onward`, which is to the right or upward.
    pub(super) fn draw(&self, bitmap: &mut Bitmap, center: Pos2, onward: Vec2, color: Color32) {
        let turned = |offset: Vec2| offset.x * onward - offset.y * onward.rot90();
        let (font, origin) = (font(), (center - turned(self.size / 2.0)).round());
        for outline in self.glyphs.iter().filter_map(|glyph| font.outline_glyph(glyph.clone())) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, share| {
                let at = origin + turned(vec2(corner.x + x as f32, corner.y + y as f32));
                // The font is a light one, and prints better with more ink.
                bitmap.blend(at, color, share * 1.5);
            });
        }
    }
}

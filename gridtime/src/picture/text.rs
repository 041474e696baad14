//! Lettering, in a font that is built in, so that a figure is the same on every machine.

use ab_glyph::{Font as _, FontRef, Glyph, ScaleFont, point};
use gridtime_nostd::Pos;

use super::canvas::{Canvas, INK};

/// A line of text, laid out.
pub(super) struct Text {
    glyphs: Vec<Glyph>,
    pub(super) size: [f32; 2],
}

fn font() -> FontRef<'static> {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the font is built in")
}

impl Text {
    /// `height` is in pixels.
    pub(super) fn new(text: &str, height: f32) -> Self {
        let (font, mut width) = (font().into_scaled(height), 0.0);
        let glyph = |letter: char| {
            let mut glyph = font.scaled_glyph(if letter.is_control() { ' ' } else { letter });
            glyph.position = point(width, font.ascent());
            width += font.h_advance(glyph.id);
            glyph
        };
        Self { glyphs: text.chars().map(glyph).collect(), size: [width, height] }
    }

    /// Text that is made smaller where it would be wider than `room`.
    pub(super) fn fitted(text: &str, height: f32, room: f32) -> Self {
        let full = Self::new(text, height);
        if full.size[0] <= room { full } else { Self::new(text, height * room / full.size[0]) }
    }

    /// `anchor` is the point of the text that lies `at`, in fractions of its width and height.
    pub(super) fn draw(&self, canvas: &mut Canvas, at: [f32; 2], anchor: [f32; 2]) {
        let [left, top] = [0, 1].map(|axis| (at[axis] - anchor[axis] * self.size[axis]).round());
        self.ink(canvas, |x, y| [left + x, top + y]);
    }

    /// Draws it reading upward.
    pub(super) fn draw_upright(&self, canvas: &mut Canvas, center: [f32; 2]) {
        let (left, bottom) = (center[0] - self.size[1] / 2.0, center[1] + self.size[0] / 2.0);
        self.ink(canvas, |x, y| [left.round() + y, bottom.round() - x]);
    }

    fn ink(&self, canvas: &mut Canvas, canvas_from_text: impl Fn(f32, f32) -> [f32; 2]) {
        let font = font();
        for outline in self.glyphs.iter().filter_map(|glyph| font.outline_glyph(glyph.clone())) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, share| {
                let [x, y] = canvas_from_text(corner.x + x as f32, corner.y + y as f32);
                if x >= 0.0 && y >= 0.0 {
                    // The font is a light one, and prints better with more ink.
                    canvas.blend(Pos::new(y as usize, x as usize), INK, share * 1.5);
                }
            });
        }
    }
}

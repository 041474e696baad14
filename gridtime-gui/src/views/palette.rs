//! Every color. The marks' hues (orange, red, brown, white) are ones that viridis does not have.

use egui::{Color32, Context, FontId, TextStyle, Visuals};
use gridtime::HeatScale;

pub(super) const WALL: Color32 = Color32::from_rgb(104, 66, 44);
pub(super) const WALL_HATCH: Color32 = Color32::from_rgb(58, 34, 20);
pub(super) const RIM: Color32 = Color32::from_rgb(255, 150, 40);
pub(super) const READ: Color32 = Color32::from_rgb(236, 160, 200);
pub(super) const BOTTLENECK: Color32 = Color32::from_rgb(226, 36, 36);
pub(super) const ROUTE: Color32 = Color32::WHITE;
pub(super) const OUTLINE: Color32 = Color32::from_gray(16);
pub(super) const SELECTION: Color32 = Color32::from_rgb(0, 190, 255);

/// How a cell that is no wall is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// In its full color.
    Reached,
    /// Unlocked, but cut off from the start.
    Unlocked,
    Locked,
    /// Locked beside the reached region, or on an engine's frontier.
    Rim,
    /// Looked at by an engine, and no more.
    Read,
}

pub(super) struct Palette {
    pub(super) scale: HeatScale,
    /// For each look, a color for each step along the scale.
    shades: [[Color32; 256]; 5],
}

impl Palette {
    pub(super) fn new(scale: HeatScale, is_dark: bool) -> Self {
        let looks = [Look::Reached, Look::Unlocked, Look::Locked, Look::Rim, Look::Read];
        Self {
            scale,
            shades: looks.map(|look| {
                std::array::from_fn(|step| shade(heat(scale, step as f64 / 255.0), look, is_dark))
            }),
        }
    }

    pub(super) fn color(&self, time: f64, look: Look) -> Color32 {
        self.shades[look as usize][(self.scale.fraction(time) * 255.0).round() as usize]
    }
}

/// The color at a fraction of the way along the scale.
pub(super) fn heat(scale: HeatScale, along: f64) -> Color32 {
    let (low, high) = scale.range().into_inner();
    let [red, green, blue] = scale.color(low * (1.0 - along) + high * along);
    Color32::from_rgb(red, green, blue)
}

pub(super) fn shade(heat: Color32, look: Look, is_dark: bool) -> Color32 {
    let grey = Color32::from_gray((heat.intensity() * 255.0) as u8);
    match look {
        Look::Reached => heat,
        Look::Unlocked => heat.lerp_to_gamma(Color32::from_rgb(205, 220, 255), 0.62),
        Look::Locked => heat.lerp_to_gamma(grey, 0.7).lerp_to_gamma(backdrop(is_dark), 0.66),
        Look::Rim => heat.lerp_to_gamma(RIM, 0.9),
        Look::Read => heat.lerp_to_gamma(READ, 0.85),
    }
}

pub(super) fn backdrop(is_dark: bool) -> Color32 {
    Color32::from_gray(if is_dark { 14 } else { 255 })
}

/// Black or white, whichever can be read on `fill`.
pub(super) fn ink_on(fill: Color32) -> Color32 {
    let light = egui::Rgba::from(fill);
    if 0.2126 * light.r() + 0.7152 * light.g() + 0.0722 * light.b() > 0.18 {
        Color32::BLACK
    } else {
        Color32::WHITE
    }
}

pub(super) fn install_style(context: &Context) {
    // These keys zoom the grid instead.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.spacing.item_spacing.y = 5.0;
        style.spacing.button_padding = egui::vec2(6.0, 2.0);
        style.interaction.selectable_labels = false;
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        raise_contrast(&mut style.visuals);
    });
}

fn raise_contrast(visuals: &mut Visuals) {
    let text = Color32::from_gray(if visuals.dark_mode { 205 } else { 40 });
    visuals.widgets.noninteractive.fg_stroke.color = text;
    visuals.widgets.inactive.fg_stroke.color = text;
    visuals.weak_text_alpha = 0.72;
    let [red, green, blue] = if visuals.dark_mode { [255, 176, 164] } else { [164, 20, 20] };
    visuals.error_fg_color = Color32::from_rgb(red, green, blue);
}

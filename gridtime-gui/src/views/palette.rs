//! Every color. Water is blue and the marks are orange, pink, red and white, whatever the color map.

use egui::{Color32, Context, FontId, TextStyle, Visuals};
use gridtime::drawing::{opaque, wall_color};
use gridtime::{ColorMap, HeatScale};

pub(super) const RIM: Color32 = Color32::from_rgb(255, 140, 30);
pub(crate) const FOLLOWER: Color32 = Color32::from_rgb(255, 230, 0);
pub(crate) const PUSHED: Color32 = Color32::from_rgb(110, 255, 130);
pub(super) const SELECTION: Color32 = Color32::from_rgb(0, 230, 255);
const READ: Color32 = Color32::from_rgb(236, 160, 200);
pub(super) const INFINITE: Color32 = Color32::from_rgb(122, 40, 140);
const TOO_TIGHT: Color32 = Color32::from_rgb(240, 150, 140);
const SHALLOW: Color32 = Color32::from_rgb(104, 176, 236);
const DEEP: Color32 = Color32::from_rgb(16, 72, 168);
const BARE_GROUND: Color32 = Color32::from_rgb(218, 210, 194);
const STILL_WATER: Color32 = Color32::from_rgb(196, 222, 236);

/// How a cell that is no wall is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// Under water, which is darker where it is deeper.
    Reached,
    /// Unlocked, but cut off from the start.
    Unlocked,
    /// Dry, in the color map's own color.
    Locked,
    /// Locked beside the reached region, or on an engine's frontier.
    Rim,
    /// Looked at by an engine, and no more.
    Read,
    /// Too near a wall for the robot.
    TooTight,
}

pub(crate) struct Palette {
    pub(super) scale: HeatScale,
    pub(super) wall: Color32,
    /// For each look, a color for each step along the scale; for water, for each step of depth.
    shades: [[Color32; 256]; 6],
}

impl Palette {
    pub(crate) fn new(scale: HeatScale, map: ColorMap) -> Self {
        let shade = |look, along: f32| {
            let ground = opaque(map.color(along.into()));
            match look {
                Look::Reached => SHALLOW.lerp_to_gamma(DEEP, (2.0 * along).min(1.0).sqrt()),
                Look::Unlocked => ground.lerp_to_gamma(STILL_WATER, 0.78),
                Look::Locked => ground,
                Look::Rim => ground.lerp_to_gamma(RIM, 0.9),
                Look::Read => ground.lerp_to_gamma(READ, 0.85),
                Look::TooTight => TOO_TIGHT,
            }
        };
        let looks =
            [Look::Reached, Look::Unlocked, Look::Locked, Look::Rim, Look::Read, Look::TooTight];
        let shades = looks.map(|look| std::array::from_fn(|step| shade(look, step as f32 / 255.0)));
        Self { scale, wall: opaque(wall_color(map)), shades }
    }

    /// Water that darkens all along the scale, over bare ground.
    pub(super) fn of_depth(scale: HeatScale, map: ColorMap) -> Self {
        let mut palette = Self::new(scale, map);
        palette.shades[Look::Locked as usize] = [BARE_GROUND; 256];
        palette.shades[Look::Reached as usize] =
            std::array::from_fn(|step| SHALLOW.lerp_to_gamma(DEEP, step as f32 / 255.0));
        palette
    }

    /// The step along the scale at which a time lies.
    pub(super) fn step(&self, time: f64) -> u8 {
        (self.scale.fraction(time) * 255.0 + 0.5) as u8
    }

    /// `level` is the water's step.
    pub(super) fn color(&self, look: Look, step: u8, level: u8) -> Color32 {
        let step = if look == Look::Reached { step.abs_diff(level) } else { step };
        self.shades[look as usize][usize::from(step)]
    }
}

pub(super) fn backdrop(is_dark: bool) -> Color32 {
    Color32::from_gray(if is_dark { 14 } else { 228 })
}

pub(super) fn install_style(context: &Context) {
    // These keys zoom the grid instead.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.spacing.item_spacing.y = 5.0;
        style.spacing.button_padding = egui::vec2(6.0, 2.0);
        // A panel that has more below says so, even while the pointer is elsewhere.
        style.spacing.scroll.dormant_handle_opacity = 0.5;
        style.spacing.scroll.floating_allocated_width = 6.0;
        style.interaction.selectable_labels = false;
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        raise_contrast(&mut style.visuals);
    });
}

fn raise_contrast(visuals: &mut Visuals) {
    let text = Color32::from_gray(if visuals.dark_mode { 205 } else { 40 });
    visuals.widgets.noninteractive.fg_stroke.color = text;
    visuals.widgets.inactive.fg_stroke.color = text;
    visuals.selection.stroke.color = Color32::from_gray(if visuals.dark_mode { 255 } else { 16 });
    visuals.weak_text_alpha = 0.72;
    visuals.error_fg_color =
        opaque(if visuals.dark_mode { [255, 176, 164] } else { [164, 20, 20] });
    visuals.hyperlink_color =
        opaque(if visuals.dark_mode { [110, 182, 255] } else { [0, 78, 170] });
}

#[cfg(test)]
mod tests {
    use gridtime::Named;

    use super::*;

    #[test]
    fn in_every_map_a_locked_cell_looks_like_neither_a_wall_nor_water() {
        let scale = HeatScale::of(&gridtime::parse_text("0,1").unwrap().document.raster);
        let apart = |a: Color32, b: Color32| (0..3).map(|at| a[at].abs_diff(b[at])).max();
        for &(map, name) in ColorMap::NAMES {
            let palette = Palette::new(scale, map);
            for step in 0..=255 {
                let locked = palette.color(Look::Locked, step, step);
                for other in [palette.wall, palette.color(Look::Reached, step, step)] {
                    assert!(apart(locked, other) > Some(40), "{name} at {step}: {other:?}");
                }
            }
        }
    }
}

//! The user's choice of colors, fitted to the grid on show.

use std::cell::Cell;

use gridtime::drawing::Relief;
use gridtime::gridtime_nostd::Size;
use gridtime::{Colors, HeatScale, Picture, Raster};

use crate::model::Model;
use crate::model::editing::{Damage, Edit};
use crate::model::solving::Layer;
use crate::views::palette::Palette;

#[derive(Default)]
pub(crate) struct Coloring {
    /// The document's, but for a choice that is still being dragged, and for another layer's range.
    pub(crate) chosen: Colors,
    /// The document, the name of the values and the saved colors that `chosen` began from.
    origin: (u64, String, Colors),
    /// `None` until it has been fitted to the grid as it is now.
    fit: Option<FittedColors>,
    is_fit_outdated: bool,
}

pub(crate) struct FittedColors {
    pub(crate) palette: Palette,
    pub(crate) has_relief: bool,
    /// With the stride that it was measured for.
    relief: Cell<Option<(Size, Relief)>>,
}

impl FittedColors {
    pub(super) fn relief(&self, heights: &Raster, stride: Size) -> Option<Relief> {
        if self.has_relief && self.relief.get().is_none_or(|(known, _)| known != stride) {
            self.relief.set(Some((stride, Relief::of(heights, stride))));
        }
        self.relief.get().map(|(_, relief)| relief)
    }
}

impl Coloring {
    pub(super) fn follow(&mut self, model: &Model) {
        let saved = model.editor.document().colors;
        let origin = (model.files.documents_opened, model.displayed_name(), saved);
        if origin != self.origin {
            let is_same_layer = (origin.0, &origin.1) == (self.origin.0, &self.origin.1);
            let range = match model.layer {
                Layer::Cells => saved.range,
                Layer::Arrival | Layer::Depth => self.chosen.range.filter(|_| is_same_layer),
            };
            (self.origin, self.chosen, self.fit) = (origin, Colors { range, ..saved }, None);
        }
        // The colors hold still under a stroke, and are fitted to the grid again when it ends.
        self.is_fit_outdated |= model.damage != Damage::Nothing;
        if self.is_fit_outdated && !model.editor.is_mid_step() {
            (self.fit, self.is_fit_outdated) = (None, false);
        }
    }

    pub(crate) fn choose(&mut self, colors: Colors) {
        (self.chosen, self.fit) = (colors, None);
    }

    /// Puts the choice into the document, if it is not there. Only the cells' own range is saved.
    pub(crate) fn save(&self, model: &Model) {
        let saved = model.editor.document().colors;
        let range = if model.layer == Layer::Cells { self.chosen.range } else { saved.range };
        let colors = Colors { range, ..self.chosen };
        if colors != saved && !model.is_editing() {
            model.send(Edit::SetColors(colors));
        }
    }

    pub(crate) fn figure(&self) -> Picture {
        Picture::figure().with_colors(self.chosen)
    }

    pub(crate) fn fit(&mut self, model: &Model) -> &FittedColors {
        let figure = self.figure();
        self.fit.get_or_insert_with(|| {
            let (raster, map) = (model.displayed(), figure.color_map);
            let scale =
                figure.scale(raster).unwrap_or_else(|_| HeatScale::of(raster).with_map(map));
            let suits = || Relief::suits(model.heights(), model.editor.question().clearance);
            FittedColors {
                palette: match model.layer {
                    Layer::Depth => Palette::of_depth(scale, map),
                    Layer::Cells | Layer::Arrival => Palette::new(scale, map),
                },
                has_relief: figure.relief.unwrap_or_else(suits),
                relief: Cell::default(),
            }
        })
    }
}

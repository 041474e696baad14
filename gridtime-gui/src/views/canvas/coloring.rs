//! The user's choice of colors, fitted to the grid on show.

use gridtime::drawing::Relief;
use gridtime::{Colors, HeatScale, Picture};

use crate::model::Model;
use crate::model::editing::{Damage, Edit};
use crate::model::solving::Layer;
use crate::views::palette::Palette;

#[derive(Default)]
pub(crate) struct Coloring {
    /// The document's, but for a choice that is still being dragged, and for another layer's range.
    chosen: Colors,
    /// The document, the name of the values and the saved colors that `chosen` began from.
    origin: (u64, String, Colors),
    /// `None` until it has been fitted to the grid as it is now.
    fit: Option<Fit>,
    is_fit_outdated: bool,
    fits_made: u64,
}

pub(in crate::views) struct Fit {
    pub(in crate::views) palette: Palette,
    pub(in crate::views) has_relief: bool,
    /// Tells one fit from the next.
    pub(super) number: u64,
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

    pub(in crate::views) fn chosen(&self) -> Colors {
        self.chosen
    }

    pub(in crate::views) fn choose(&mut self, colors: Colors) {
        (self.chosen, self.fit) = (colors, None);
    }

    /// The edit that puts the choice into the document, if it is not there. Only the cells' own
    /// range is saved.
    pub(in crate::views) fn edit(&self, model: &Model) -> Option<Edit> {
        let saved = model.editor.document().colors;
        let range = if model.layer == Layer::Cells { self.chosen.range } else { saved.range };
        let colors = Colors { range, ..self.chosen };
        (colors != saved && !model.is_editing()).then_some(Edit::SetColors(colors))
    }

    pub(in crate::views) fn figure(&self) -> Picture {
        Picture::figure().with_colors(self.chosen)
    }

    pub(in crate::views) fn fit(&mut self, model: &Model) -> &Fit {
        let figure = self.figure();
        self.fit.get_or_insert_with(|| {
            let (raster, map) = (model.displayed(), figure.color_map);
            let scale =
                figure.scale(raster).unwrap_or_else(|_| HeatScale::of(raster).with_map(map));
            let suits = || Relief::suits(model.heights(), model.editor.question().clearance);
            self.fits_made += 1;
            Fit {
                palette: match model.layer {
                    Layer::Depth => Palette::of_depth(scale, map),
                    Layer::Cells | Layer::Arrival => Palette::new(scale, map),
                },
                has_relief: figure.relief.unwrap_or_else(suits),
                number: self.fits_made,
            }
        })
    }
}

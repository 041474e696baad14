//! The user's choice of colors, fitted to the grid on show.

use gridtime::drawing::Relief;
use gridtime::{HeatScale, Picture};

use crate::model::Model;
use crate::model::editing::Damage;
use crate::model::solving::Layer;
use crate::views::palette::Palette;

pub(crate) struct Colors {
    /// Holds the choices, so that an exported figure has them too.
    picture: Picture,
    /// The document and the values that a range was chosen for.
    subject: (u64, String),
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

impl Default for Colors {
    fn default() -> Self {
        Self {
            picture: Picture::figure(),
            subject: Default::default(),
            fit: None,
            is_fit_outdated: false,
            fits_made: 0,
        }
    }
}

impl Colors {
    pub(super) fn follow(&mut self, model: &Model) {
        let subject = (model.documents_opened, model.displayed_name());
        if subject != self.subject {
            if subject.0 != self.subject.0 {
                self.picture.relief = None;
            }
            (self.subject, self.picture.range, self.fit) = (subject, None, None);
        }
        // The colors hold still under a stroke, and are fitted to the grid again when it ends.
        self.is_fit_outdated |= model.damage != Damage::Nothing;
        if self.is_fit_outdated && !model.editor.is_mid_step() {
            (self.fit, self.is_fit_outdated) = (None, false);
        }
    }

    pub(in crate::views) fn chosen(&self) -> Picture {
        self.picture
    }

    pub(in crate::views) fn choose(&mut self, picture: Picture) {
        if std::mem::replace(&mut self.picture, picture) != picture {
            self.fit = None;
        }
    }

    /// The figure to export. It shows the cells, so a range that was set for another layer is left out.
    pub(crate) fn figure(&self, model: &Model) -> Picture {
        let mut figure = self.picture;
        figure.range.take_if(|_| model.layer != Layer::Cells);
        figure
    }

    pub(in crate::views) fn fit(&mut self, model: &Model) -> &Fit {
        self.fit.get_or_insert_with(|| {
            let (raster, map) = (model.displayed(), self.picture.color_map);
            let scale =
                self.picture.scale(raster).unwrap_or_else(|_| HeatScale::of(raster).with_map(map));
            let suits = || Relief::suits(model.ground(), model.editor.question().clearance);
            self.fits_made += 1;
            Fit {
                palette: match model.layer {
                    Layer::Depth => Palette::of_depth(scale, map),
                    Layer::Cells | Layer::Arrival => Palette::new(scale, map),
                },
                has_relief: self.picture.relief.unwrap_or_else(suits),
                number: self.fits_made,
            }
        })
    }
}

//! Pictures of a grid and its answer, and the pieces that the app draws with too.

#[allow(missing_docs, reason = "it is hidden, and its names say what they do")]
mod area;
mod axis;
mod backend;
mod bitmap;
mod figure;
pub(crate) mod heat;
mod labels;
mod map;
mod markers;
mod naming;
mod profile;
mod relief;
mod route;
mod sampling;

use std::borrow::Cow;
use std::path::Path;

use crate::error::Result;
use crate::files::{self, atomic};
use crate::{Answer, ColorMap, Colors, Document, HeatScale, Minima, Raster};
use drawing::{Area, Marker, Relief};
use map::Scene;

/// What the app shares with pictures. It is no part of the library's interface, and may change in
/// any release.
#[doc(hidden)]
pub mod drawing {
    pub use emath::Pos2;

    pub use super::View;
    pub use super::area::Area;
    pub use super::axis::{Axis, Side, coordinates, draw_gradient, rounded};
    pub use super::backend::{Backend, Style, ink_on, opaque};
    pub use super::labels::{draw_label, label_markers, label_size};
    pub use super::markers::{
        BOTTLENECK, MOST_LABELS, MOST_NUMBERED, Marker, OUTLINE, ROUTE, Symbol,
    };
    pub use super::naming::{Naming, capitalized};
    pub use super::profile::Profile;
    pub use super::relief::Relief;
    pub use super::route::{Crossing, RouteLines, RouteShape, center_of};
    pub use super::sampling::Sampling;
    pub use crate::grid::color_map::wall_color;
    pub use crate::question::verdict::rounded_down;
}

/// What a picture shows in place of the whole of a document's cells. The default is its own choice.
#[derive(Clone, Copy, Debug, Default)]
pub struct View<'a> {
    /// Other values for the same cells, such as their depths, and their name.
    pub layer: Option<(&'a Raster, &'a str)>,
    /// The cells in sight.
    pub area: Option<Area>,
}

/// How to draw a document and its answer as a PNG.
///
/// ```no_run
/// use gridtime::{ColorMap, Picture};
///
/// let document = gridtime::open("dem.tif")?.document;
/// let answer = document.solve(|_| std::ops::ControlFlow::Continue(()))?;
/// let mut picture = Picture::figure();
/// (picture.color_map, picture.range) = (ColorMap::Grey, Some((1000.0, 3000.0)));
/// picture.save(&document, answer.as_ref(), "pass.png")?;
/// # Ok::<(), gridtime::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Picture {
    /// The colors of the cells.
    pub color_map: ColorMap,
    /// The values at the low and the high end of the colors. `None` fits them to the grid, as
    /// [`HeatScale::of`] does.
    pub range: Option<(f64, f64)>,
    /// Whether slopes are shaded. `None` shades a smooth surface, and no maze, small
    /// table or clearance.
    pub relief: Option<bool>,
    is_figure: bool,
}

impl Picture {
    /// The grid alone, in viridis.
    pub fn plain() -> Self {
        Self { color_map: ColorMap::Viridis, range: None, relief: Some(false), is_figure: false }
    }

    /// A figure for a report: the answer in words, the grid with axes in map units, a color bar,
    /// labels on the ends and the bottleneck, and the route's profile.
    pub fn figure() -> Self {
        Self { color_map: ColorMap::Terrain, range: None, relief: None, is_figure: true }
    }

    /// This picture with what has been chosen in `colors`, such as a [document's](Document::colors).
    #[must_use]
    pub fn with_colors(self, colors: Colors) -> Self {
        Self {
            color_map: colors.map.unwrap_or(self.color_map),
            range: colors.range.or(self.range),
            relief: colors.relief.or(self.relief),
            ..self
        }
    }

    /// The colors that this picture gives a raster. Fails unless the range is finite and rises.
    pub fn scale(&self, raster: &Raster) -> Result<HeatScale> {
        let scale = HeatScale::of(raster).with_map(self.color_map);
        self.range.map_or(Ok(scale), |(low, high)| scale.with_range(low..=high))
    }

    /// Saves the picture. It shows the cells as the document's question sees them, such as their
    /// clearance, and `answer` should be that question's.
    ///
    /// The write is atomic: if it fails, a file that was at `path` is as it was.
    pub fn save(
        &self,
        document: &Document,
        answer: Option<&Answer>,
        path: impl AsRef<Path>,
    ) -> Result<()> {
        self.save_view(document, answer, View::default(), path)
    }

    /// As [`save`](Self::save), for what the app has on its screen.
    #[doc(hidden)]
    pub fn save_view(
        &self,
        document: &Document,
        answer: Option<&Answer>,
        view: View,
        path: impl AsRef<Path>,
    ) -> Result<()> {
        self.write(document, view, answer, None, path.as_ref())
    }

    /// Saves a picture that marks the minima of a table, and their passes. A figure numbers the
    /// first ones, and draws their tree beside the map. The write is atomic.
    pub fn save_minima(
        &self,
        document: &Document,
        minima: &Minima,
        path: impl AsRef<Path>,
    ) -> Result<()> {
        self.write(document, View::default(), None, Some(minima), path.as_ref())
    }

    fn write(
        &self,
        document: &Document,
        view: View,
        answer: Option<&Answer>,
        minima: Option<&Minima>,
        path: &Path,
    ) -> Result<()> {
        let surface =
            &*view.layer.map_or_else(|| document.surface(), |it| Ok(Cow::Borrowed(it.0)))?;
        let area = view.area.unwrap_or_else(|| match self.is_figure {
            true => Area::of_interest(surface),
            false => Area::whole(surface.size()),
        });
        let mut markers = minima.map_or_else(|| Marker::all(document, answer), Marker::of_minima);
        markers.retain(|marker| area.contains(marker.pos));
        let suits = || Relief::suits(surface, document.query.clearance);
        let (scale, has_relief) = (self.scale(surface)?, self.relief.unwrap_or_else(suits));
        let scene = Scene { surface, area, answer, minima, markers, scale, has_relief };
        let bitmap = match self.is_figure {
            true => figure::draw(&scene, document, view.layer.map(|it| it.1))?,
            false => map::plain(&scene),
        };
        atomic::write_file(path, |output| {
            files::write_rgb(output, bitmap.size, bitmap.pixels.as_flattened())
        })
    }
}

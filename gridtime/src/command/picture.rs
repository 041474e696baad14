//! `--picture`, and the flags that say how it looks.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gridtime::{ColorMap, Colors, Document, Picture};

use crate::guard::Guard;
use crate::named::named;

#[derive(Args)]
pub(crate) struct PictureFile {
    /// Also save a picture of the grid, with the answer marked on it
    #[arg(long = "picture", id = "picture", value_name = "OUT.png", value_parser = png_path)]
    pub(crate) path: Option<PathBuf>,
    /// Make it a figure for a report, with axes, a color bar, labels, and the route's profile or the tree of minima
    #[arg(long, requires = "picture")]
    figure: bool,
    /// The color map [default: viridis, or terrain in a figure]
    #[arg(long, requires = "picture", value_parser = named::<ColorMap>(), ignore_case = true)]
    colors: Option<ColorMap>,
    /// The values at the two ends of the colors [default: the 2nd and the 98th percentile]
    #[arg(long, requires = "picture", value_name = "LOW,HIGH", value_parser = range, allow_hyphen_values = true)]
    color_range: Option<(f64, f64)>,
    /// Shade the slopes [default: on in a figure of a smooth surface]
    #[arg(long, requires = "picture", value_parser = PossibleValuesParser::new(["on", "off"]).map(|word| word == "on"))]
    relief: Option<bool>,
}

impl PictureFile {
    /// Does nothing if no picture was asked for.
    pub(crate) fn save(
        &self,
        document: &Document,
        guard: &Guard,
        save: impl FnOnce(Picture, &Path) -> Result<(), gridtime::Error>,
    ) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let picture = if self.figure { Picture::figure() } else { Picture::plain() };
        let flags = Colors { map: self.colors, range: self.color_range, relief: self.relief };
        let picture = picture.with_colors(document.colors).with_colors(flags);
        guard.write(path, |_| save(picture, path))
    }
}

fn range(text: &str) -> Result<(f64, f64), &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|end: &f64| end.is_finite());
    text.split_once(',')
        .and_then(|(low, high)| number(low).zip(number(high)))
        .filter(|(low, high)| low < high)
        .ok_or("expected a low value and a higher one, such as -20,1500")
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"))
    };
    Some(PathBuf::from(text))
        .filter(is_png)
        .ok_or("the picture is a PNG, so its name must end in .png")
}

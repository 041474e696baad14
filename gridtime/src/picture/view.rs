//! What a picture shows in place of the whole of a document's cells.

use super::Subject;
use crate::Raster;

/// The default is the picture's own choice.
#[derive(Clone, Copy, Debug, Default)]
pub struct View<'a> {
    /// Other values for the same cells, such as their depths, and their name.
    pub layer: Option<(&'a Raster, &'a str)>,
    /// The cells in sight.
    pub subject: Option<Subject>,
}

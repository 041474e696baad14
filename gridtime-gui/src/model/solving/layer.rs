//! The rasters that can be shown and exported.

use gridtime::Document;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layer {
    #[default]
    Cells,
    Arrival,
    /// How far a cell's arrival lies beyond its own value: the water over it, once it is reached.
    Depth,
}

impl Layer {
    /// What the layer's numbers are.
    pub(crate) fn name(self, document: &Document) -> String {
        let own = if document.query.clearance { "clearance" } else { &document.quantity.name };
        match (self, own) {
            (Self::Cells, "") => "unlock time".into(),
            (Self::Cells, name) => name.into(),
            (Self::Arrival, "") => "arrival time".into(),
            (Self::Arrival, name) => format!("arrival {name}"),
            (Self::Depth, _) => "depth".into(),
        }
    }
}

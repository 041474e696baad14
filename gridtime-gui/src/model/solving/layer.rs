//! The rasters that can be shown and exported.

use gridtime::gridtime_nostd::Pos;
use gridtime::{CellType, Document, Raster, Value};

use crate::model::Result;
use crate::model::job::Progress;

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

/// A cell that is never reached is a wall.
pub(crate) fn depths(arrivals: &Raster, ground: &Raster, progress: &Progress) -> Result<Raster> {
    // The distance between two integers fits the unsigned type of their width.
    let own = ground.cell_type();
    let is_unsigned = |other: &CellType| other.bytes() == own.bytes() && !other.holds((-1).into());
    let unsigned = CellType::ALL.iter().copied().find(is_unsigned);
    let cell_type = unsigned.filter(|_| !own.is_float()).unwrap_or(own);
    let distance = |(a, b): (Value, Value)| match (own, a.to_i128().zip(b.to_i128())) {
        _ if a == b => Value::default(),
        (CellType::F32, _) => ((a.to_f64() - b.to_f64()).abs() as f32).into(),
        (CellType::F64, _) | (_, None) => (a.to_f64() - b.to_f64()).abs().into(),
        (_, Some((a, b))) => (a.abs_diff(b) as u64).into(),
    };
    let size = ground.size();
    let mut depths = Raster::filled(size, cell_type, Value::default())?;
    for row in 0..size.rows {
        progress.check(row as f32 / size.rows as f32)?;
        for pos in (0..size.cols).map(|col| Pos::new(row, col)) {
            depths.set(pos, arrivals.get(pos).zip(ground.get(pos)).map(distance))?;
        }
    }
    Ok(depths)
}

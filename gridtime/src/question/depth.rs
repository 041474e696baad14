//! How far each cell's arrival time is from its own.

use gridtime_nostd::Error::TerrainChanged;

use crate::error::Result;
use crate::grid::cell_type::with_type;
use crate::{CellValue, Document, Raster, Value, memory};

impl Document {
    /// How much later each cell arrives than it unlocks, or for maximin earlier: the depth of the
    /// water on it. It has the walls and the cell type of `arrivals`, which is this document's
    /// [`arrival_map`](Self::arrival_map), or `u64` cells where a signed type is too narrow.
    pub fn depth_map(&self, arrivals: &Raster) -> Result<Self> {
        let surface = self.surface()?;
        if (surface.size(), surface.cell_type()) != (arrivals.size(), arrivals.cell_type()) {
            return Err(TerrainChanged.into());
        }
        let depths = with_type!(surface.cell_type(), T => {
            match depths::<T, T>(&surface, arrivals)? {
                Some(depths) => depths,
                None => depths::<T, u64>(&surface, arrivals)?.ok_or(TerrainChanged)?,
            }
        });
        let mut document = self.with_derived(depths);
        document.no_data = None;
        if !document.quantity.name.is_empty() {
            document.quantity.name = "depth".into();
        }
        Ok(document)
    }
}

/// `None` if a whole depth does not fit `Depth`. A float is rounded to it.
fn depths<T: CellValue, Depth: CellValue>(
    ground: &Raster,
    levels: &Raster,
) -> Result<Option<Raster>> {
    let [own, filled] = [ground, levels].map(|raster| raster.as_slice::<T>().unwrap_or_default());
    let mut depths = memory::zeroed(own.len())?;
    for (cell, (&own, &level)) in own.iter().zip(filled).enumerate() {
        if own != level && !levels.walls().contains(cell) {
            let depth = Into::<Value>::into(level).distance_to(own.into());
            let rounded = || Depth::from_value((depth.to_f64() as f32).into());
            let fitted =
                Depth::from_value(depth).or_else(|| Depth::TYPE.is_float().then(rounded)?);
            let Some(depth) = fitted else { return Ok(None) };
            depths[cell] = depth;
        }
    }
    Ok(Some(levels.with_cells(depths)))
}

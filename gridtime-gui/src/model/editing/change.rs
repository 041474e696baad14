//! The parts of a document that an undo step keeps, and how they are put back.

use std::mem;

use gridtime::gridtime_nostd::{Pos, Size};
use gridtime::{Document, Raster};

use super::{Area, EditBudget};
use crate::model::Result;

/// The cells that changed, and so need drawing again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Damage {
    #[default]
    Nothing,
    Cells(Area),
    Everything,
}

impl Damage {
    pub(crate) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Nothing, damage) | (damage, Self::Nothing) => damage,
            (Self::Cells(a), Self::Cells(b)) => Self::Cells(a.union(b)),
            _ => Self::Everything,
        }
    }
}

/// A part of the document as it is on the other side of a step. Swapping it with the document's
/// own undoes the step, and swapping again redoes it.
pub(super) enum Change {
    Block {
        corner: Pos,
        cells: Raster,
    },
    /// For a new size or cell type, which leave no cell as it was.
    Raster(Raster),
    /// Every field but the raster, which is a placeholder here.
    Fields(Box<Document>),
}

impl Change {
    pub(super) fn block(raster: &Raster, area: Area) -> Result<Self> {
        Ok(Self::Block { corner: area.min, cells: crop(raster, area)? })
    }

    fn swap(&mut self, document: &mut Document) -> Result<Damage> {
        Ok(match self {
            Self::Block { corner, cells } => {
                let area = Area::at(*corner, cells.size());
                let restored = mem::replace(cells, crop(&document.raster, area)?);
                copy_cells(&restored, Area::whole(area.size()), &mut document.raster, area.min)?;
                Damage::Cells(area)
            }
            Self::Raster(raster) => {
                mem::swap(raster, &mut document.raster);
                Damage::Everything
            }
            Self::Fields(other) => {
                mem::swap(&mut **other, document);
                mem::swap(&mut other.raster, &mut document.raster);
                Damage::Nothing
            }
        })
    }

    /// How many cells a swap copies.
    pub(super) fn cells(&self) -> usize {
        if let Self::Block { cells, .. } = self { cells.size().cell_count() } else { 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        let bytes_of = |raster: &Raster| {
            let cells = raster.size().cell_count();
            cells * raster.cell_type().bytes() + cells.div_ceil(8)
        };
        size_of::<Self>()
            + match self {
                Self::Block { cells, .. } | Self::Raster(cells) => bytes_of(cells),
                Self::Fields(_) => size_of::<Document>(),
            }
    }
}

/// A copy of all but the cells. It names no field, so it drops none that a document gains.
pub(super) fn fields_of(document: &mut Document) -> Box<Document> {
    let placeholder = Raster::from_cells(Size::new(1, 1), vec![0_u8]).expect("one cell is a grid");
    let raster = mem::replace(&mut document.raster, placeholder);
    let fields = Box::new(document.clone());
    document.raster = raster;
    fields
}

/// Takes `changes` back, and leaves in their place the changes that would take that back.
pub(super) fn revert(
    changes: &mut [Change],
    document: &mut Document,
    budget: &EditBudget,
) -> Result<Damage> {
    changes.reverse();
    changes.iter_mut().try_fold(Damage::Nothing, |damage, change| {
        budget.record(change.cells());
        Ok(damage.and(change.swap(document)?))
    })
}

fn crop(raster: &Raster, area: Area) -> Result<Raster> {
    let mut cropped = Raster::filled(area.size(), raster.cell_type(), 0u8.into())?;
    copy_cells(raster, area, &mut cropped, Pos::default())?;
    Ok(cropped)
}

/// Copies walls, and the values beneath them, between rasters of one cell type.
pub(super) fn copy_cells(
    source: &Raster,
    area: Area,
    target: &mut Raster,
    corner: Pos,
) -> Result<()> {
    for (from, to) in area.positions().zip(Area::at(corner, area.size()).positions()) {
        target.set(to, source.beneath(from))?;
        target.set_wall(to, source.get(from).is_none())?;
    }
    Ok(())
}

//! Undo and redo, as diffs under a memory cap.

use std::collections::{BTreeMap, VecDeque};
use std::mem;

use gridtime::gridtime_nostd::{Pos, Size};
use gridtime::{Document, Raster};

use super::{Area, EditBudget};
use crate::model::Result;

/// A step saves each square of this side once, before it first writes there.
const BLOCK_SIDE: usize = 16;

/// Names a state of the document. Undoing back to a state gives its version again.
pub(crate) type Version = u64;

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

/// What one press of undo takes back: the parts of the document that changed, as they are on the
/// step's other side. Swapping them with the document's own undoes it, and swapping again redoes it.
#[derive(Default)]
pub(super) struct Step {
    /// By their top left corners.
    blocks: BTreeMap<Pos, Raster>,
    /// Spares a look-up for most cells.
    last_block: Option<Pos>,
    /// In place of the blocks, for a new size or cell type, which leave no cell as it was.
    raster: Option<Raster>,
    /// Every field but the raster, which is a placeholder here.
    pub(super) fields: Option<Box<Document>>,
    pub(super) version: Version,
    bytes: usize,
}

impl Step {
    pub(super) fn has_cells(&self) -> bool {
        !self.blocks.is_empty() || self.raster.is_some()
    }

    /// How many cells a swap copies.
    pub(super) fn cost(&self) -> usize {
        self.blocks.values().map(|block| block.size().cell_count()).sum()
    }

    /// Comes before a write at `pos`.
    pub(super) fn save_cell(
        &mut self,
        raster: &Raster,
        pos: Pos,
        budget: &EditBudget,
    ) -> Result<()> {
        let corner = Pos::new(pos.row - pos.row % BLOCK_SIDE, pos.col - pos.col % BLOCK_SIDE);
        if self.last_block.replace(corner) != Some(corner)
            && self.raster.is_none()
            && !self.blocks.contains_key(&corner)
            && let Some(block) = Area::at(corner, Size::new(BLOCK_SIDE, BLOCK_SIDE))
                .intersection(Area::whole(raster.size()))
        {
            self.blocks.insert(corner, crop(raster, block)?);
            budget.record(block.size().cell_count());
        }
        Ok(())
    }

    /// Takes a raster that has been replaced, and keeps it as it was when the step began.
    pub(super) fn save_raster(&mut self, mut replaced: Raster) -> Result<()> {
        for (corner, block) in mem::take(&mut self.blocks) {
            copy_cells(&block, Area::whole(block.size()), &mut replaced, corner)?;
        }
        self.raster.get_or_insert(replaced);
        Ok(())
    }

    pub(super) fn swap(&mut self, document: &mut Document, budget: &EditBudget) -> Result<Damage> {
        let mut damage = Damage::Nothing;
        for (&corner, block) in &mut self.blocks {
            let area = Area::at(corner, block.size());
            let restored = mem::replace(block, crop(&document.raster, area)?);
            copy_cells(&restored, Area::whole(area.size()), &mut document.raster, corner)?;
            budget.record(area.size().cell_count());
            damage = damage.and(Damage::Cells(area));
        }
        if let Some(raster) = &mut self.raster {
            mem::swap(raster, &mut document.raster);
            damage = Damage::Everything;
        }
        if let Some(fields) = self.fields.as_deref_mut() {
            mem::swap(fields, document);
            mem::swap(&mut fields.raster, &mut document.raster);
        }
        Ok(damage)
    }

    fn measured(self) -> Self {
        let bytes_of = |raster: &Raster| {
            let cells = raster.size().cell_count();
            size_of::<Raster>() + cells * raster.cell_type().bytes() + cells.div_ceil(8)
        };
        let cells: usize = self.blocks.values().chain(&self.raster).map(bytes_of).sum();
        let fields = self.fields.as_deref().map_or(0, size_of_val);
        Self { bytes: size_of::<Self>() + cells + fields, ..self }
    }
}

#[derive(Default)]
pub(super) struct History {
    pub(super) done: VecDeque<Step>,
    pub(super) undone: VecDeque<Step>,
    cap: usize,
}

impl History {
    pub(super) fn with_cap(bytes: usize) -> Self {
        Self { cap: bytes, ..Self::default() }
    }

    /// Adds a step and forgets the oldest ones beyond the cap. The newest step is kept whatever
    /// its size.
    pub(super) fn push(&mut self, step: Step) {
        let step = step.measured();
        let mut total = step.bytes + self.done.iter().map(|step| step.bytes).sum::<usize>();
        while total > self.cap
            && let Some(oldest) = self.done.pop_front()
        {
            total -= oldest.bytes;
        }
        self.undone.clear();
        self.done.push_back(step);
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

//! Undo and redo, as diffs under a memory cap.

use std::collections::VecDeque;
use std::mem;

use gridtime::gridtime_nostd::{Pos, Query};
use gridtime::{Document, Raster};

use super::{Area, Damage};
use crate::model::Failure;

/// A part of the document as it is on the other side of a step. Swapping it with the document's
/// own undoes the step, and swapping again redoes it.
pub(super) enum Change {
    Block {
        corner: Pos,
        cells: Raster,
    },
    Query(Query),
    /// For a new size or cell type, which leave no cell as it was.
    Whole(Box<Document>),
}

impl Change {
    pub(super) fn block(raster: &Raster, area: Area) -> Result<Self, Failure> {
        Ok(Self::Block { corner: area.min, cells: crop(raster, area)? })
    }

    fn swap(&mut self, document: &mut Document) -> Result<Damage, Failure> {
        Ok(match self {
            Self::Block { corner, cells } => {
                let area = Area::at(*corner, cells.size());
                let restored = mem::replace(cells, crop(&document.raster, area)?);
                copy_cells(&restored, Area::whole(area.size()), &mut document.raster, area.min)?;
                Damage::Cells(area)
            }
            Self::Query(query) => {
                mem::swap(query, &mut document.query);
                Damage::Nothing
            }
            Self::Whole(other) => {
                mem::swap(&mut **other, document);
                Damage::Everything
            }
        })
    }

    fn bytes(&self) -> usize {
        let bytes_of = |raster: &Raster| {
            let cells = raster.size().cell_count();
            cells * raster.cell_type().bytes() + cells.div_ceil(8)
        };
        size_of::<Self>()
            + match self {
                Self::Block { cells, .. } => bytes_of(cells),
                Self::Query(_) => 0,
                Self::Whole(document) => bytes_of(&document.raster),
            }
    }
}

fn crop(raster: &Raster, area: Area) -> Result<Raster, Failure> {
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
) -> Result<(), Failure> {
    for (from, to) in area.positions().zip(Area::at(corner, area.size()).positions()) {
        target.set(to, source.beneath(from))?;
        target.set_wall(to, source.get(from).is_none())?;
    }
    Ok(())
}

/// Names a state of the document. Undoing back to a state gives its version again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Version(u64);

/// What one press of undo takes back.
pub(super) struct Step {
    /// In the order made, and so swapped last to first.
    changes: Vec<Change>,
    other_side: Version,
    bytes: usize,
}

pub(super) struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
    version: Version,
    newest: Version,
    cap: usize,
}

impl History {
    pub(super) fn with_cap(bytes: usize) -> Self {
        Self {
            done: VecDeque::new(),
            undone: Vec::new(),
            version: Version::default(),
            newest: Version::default(),
            cap: bytes,
        }
    }

    pub(super) fn version(&self) -> Version {
        self.version
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(super) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Adds a step and forgets the oldest ones beyond the cap. The newest step is kept whatever
    /// its size.
    pub(super) fn push(&mut self, changes: Vec<Change>) {
        self.newest.0 += 1;
        let other_side = mem::replace(&mut self.version, self.newest);
        let bytes = changes.iter().map(Change::bytes).sum();
        self.undone.clear();
        let mut total = bytes + self.done.iter().map(|step| step.bytes).sum::<usize>();
        while total > self.cap
            && let Some(oldest) = self.done.pop_front()
        {
            total -= oldest.bytes;
        }
        self.done.push_back(Step { changes, other_side, bytes });
    }

    pub(super) fn undo(&mut self, document: &mut Document) -> Result<Damage, Failure> {
        let Some(mut step) = self.done.pop_back() else { return Ok(Damage::Nothing) };
        let damage = self.cross(&mut step, document);
        self.undone.push(step);
        damage
    }

    pub(super) fn redo(&mut self, document: &mut Document) -> Result<Damage, Failure> {
        let Some(mut step) = self.undone.pop() else { return Ok(Damage::Nothing) };
        let damage = self.cross(&mut step, document);
        self.done.push_back(step);
        damage
    }

    fn cross(&mut self, step: &mut Step, document: &mut Document) -> Result<Damage, Failure> {
        mem::swap(&mut self.version, &mut step.other_side);
        let damage = revert(&mut step.changes, document);
        step.bytes = step.changes.iter().map(Change::bytes).sum();
        damage
    }
}

/// Takes `changes` back, and leaves in their place the changes that would take that back.
pub(super) fn revert(changes: &mut [Change], document: &mut Document) -> Result<Damage, Failure> {
    changes.reverse();
    changes
        .iter_mut()
        .try_fold(Damage::Nothing, |damage, change| Ok(damage.and(change.swap(document)?)))
}

//! The one way to change a document: every write is recorded for undo.

use std::collections::HashSet;
use std::mem;
use std::sync::Arc;

use gridtime::gridtime_nostd::{Objective, Pos, Size};
use gridtime::{Document, Question, Raster};

use super::brush::shifted;
use super::change::{Change, Damage, fields_of, revert};
use super::history::{Direction, History, Version};
use super::number::wider_type;
use super::{Area, Brush, EditBudget, Fillers, OverBudget, Paint, SignedPos};
use crate::model::{Failure, Result};

const HISTORY_BYTES: usize = 128 << 20;

/// A step saves each square of this side once, before it first writes there.
const BLOCK_SIDE: usize = 16;

/// The undo step that is being made.
#[derive(Default)]
struct OpenStep {
    changes: Vec<Change>,
    saved_blocks: HashSet<Pos>,
    /// Spares a hash for most cells.
    last_block: Option<Pos>,
    /// One bit a cell: a stroke raises a cell once, however often it passes.
    painted: Vec<u64>,
}

pub(crate) struct Editor {
    /// Shared with the threads that read it. A write copies it only while one still does.
    document: Arc<Document>,
    pub(super) history: History,
    step: OpenStep,
    saved: Option<Version>,
    revision: u64,
    damage: Damage,
    pub(crate) budget: EditBudget,
    pub(crate) fillers: Fillers,
}

impl Editor {
    pub(crate) fn new(document: impl Into<Arc<Document>>) -> Self {
        Self {
            document: document.into(),
            history: History::with_cap(HISTORY_BYTES),
            step: OpenStep::default(),
            saved: Some(Version::default()),
            revision: 0,
            damage: Damage::Everything,
            budget: EditBudget::default(),
            fillers: Fillers::default(),
        }
    }

    /// Shows the document as it is now, while this editor is away on another thread.
    pub(crate) fn placeholder(&self) -> Self {
        Self {
            history: self.history.emptied(),
            saved: self.saved.filter(|_| !self.is_mid_step()),
            revision: self.revision,
            damage: Damage::Nothing,
            ..Self::new(Arc::clone(&self.document))
        }
    }

    pub(crate) fn document(&self) -> &Arc<Document> {
        &self.document
    }

    pub(crate) fn raster(&self) -> &Raster {
        &self.document.raster
    }

    pub(crate) fn question(&self) -> &Question {
        &self.document.query
    }

    pub(crate) fn objective(&self) -> Objective {
        self.document.query.objective()
    }

    pub(crate) fn size(&self) -> Size {
        self.raster().size()
    }

    /// Grows with every change, undo included.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn version(&self) -> Version {
        self.history.version()
    }

    /// Says which version is in a file: `None` if none is.
    pub(crate) fn set_saved(&mut self, version: Option<Version>) {
        self.saved = version;
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.is_mid_step() || self.saved != Some(self.version())
    }

    pub(crate) fn is_mid_step(&self) -> bool {
        !self.step.changes.is_empty()
    }

    pub(crate) fn damage(&self) -> Damage {
        self.damage
    }

    pub(crate) fn take_damage(&mut self) -> Damage {
        mem::take(&mut self.damage)
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub(crate) fn undo(&mut self) -> Result<()> {
        self.cross(Direction::Back)
    }

    pub(crate) fn redo(&mut self) -> Result<()> {
        self.cross(Direction::Forward)
    }

    fn cross(&mut self, direction: Direction) -> Result<()> {
        self.finish_step();
        if let Some(damage) = self.history.cross(direction, &mut self.document, &mut self.budget)? {
            self.changed(damage);
        }
        Ok(())
    }

    /// Everything written since the last call becomes one undo step.
    pub(crate) fn finish_step(&mut self) {
        let changes = mem::take(&mut self.step).changes;
        match &changes[..] {
            [] => {}
            [Change::Fields(before)] if *before == fields_of(Arc::make_mut(&mut self.document)) => {
            }
            _ => self.history.push(changes),
        }
    }

    /// Takes the open step back.
    pub(super) fn abandon_step(&mut self) -> Result<()> {
        let mut changes = mem::take(&mut self.step).changes;
        if !changes.is_empty() {
            let damage = revert(&mut changes, Arc::make_mut(&mut self.document), &self.budget)?;
            self.changed(damage);
        }
        Ok(())
    }

    /// Adds a stretch to the stroke in the open step. One that was too long can be given again,
    /// and goes on where it stopped; any other failure takes the whole stroke back.
    pub(crate) fn stroke(&mut self, brush: Brush, from: SignedPos, to: SignedPos) -> Result<()> {
        let size = self.size();
        if self.step.painted.is_empty() {
            self.step.painted = vec![0; size.cell_count().div_ceil(64)];
        }
        let result = brush.sweep(from, to, size).try_for_each(|pos| {
            let index = pos.row * size.cols + pos.col;
            let (word, bit) = (index / 64, 1 << (index % 64));
            if self.step.painted[word] & bit == 0 {
                self.paint(pos, brush.paint)?;
                self.step.painted[word] |= bit;
            }
            Ok(())
        });
        if result.as_ref().is_err_and(|cause: &Failure| !cause.is::<OverBudget>()) {
            self.abandon_step()?;
        }
        result
    }

    pub(super) fn paint(&mut self, pos: Pos, paint: Paint) -> Result<()> {
        self.budget.claim(1)?;
        let (old, cell_type) = (self.raster().get(pos), self.raster().cell_type());
        let new = match (paint, old) {
            (Paint::Set(new), _) => new,
            (Paint::Raise(amount), Some(old)) => shifted(old, 1, amount, cell_type)?,
            (Paint::Lower(amount), Some(old)) => shifted(old, -1, amount, cell_type)?,
            (Paint::Wall, Some(old)) => {
                self.fillers.cover(pos, old);
                return Ok(self.cells_at(pos)?.set_wall(pos, true)?);
            }
            (Paint::EraseWall, None) => {
                self.fillers.uncover(&self.document, pos, &mut self.budget)?
            }
            _ => return Ok(()),
        };
        if old != Some(new) && self.cells_at(pos)?.set(pos, Some(new)).is_err() {
            self.claim_every_cell()?;
            self.set_raster(self.raster().converted(wider_type(self.raster(), new)?)?);
            self.cells_at(pos)?.set(pos, Some(new))?;
        }
        Ok(())
    }

    pub(super) fn claim_every_cell(&mut self) -> Result<(), OverBudget> {
        self.budget.claim(self.size().cell_count())
    }

    /// The raster, ready for a write at `pos`.
    fn cells_at(&mut self, pos: Pos) -> Result<&mut Raster> {
        let corner = Pos::new(pos.row - pos.row % BLOCK_SIDE, pos.col - pos.col % BLOCK_SIDE);
        if self.step.last_block.replace(corner) != Some(corner)
            && self.step.saved_blocks.insert(corner)
            && let Some(block) = Area::at(corner, Size::new(BLOCK_SIDE, BLOCK_SIDE))
                .intersection(Area::whole(self.size()))
        {
            self.step.changes.push(Change::block(self.raster(), block)?);
            self.budget.record(block.size().cell_count());
        }
        self.changed(Damage::Cells(Area::cell(pos)));
        Ok(&mut Arc::make_mut(&mut self.document).raster)
    }

    /// Changes anything but the cells, as part of the open step.
    pub(super) fn set_fields(&mut self, set: impl FnOnce(&mut Document)) {
        let document = Arc::make_mut(&mut self.document);
        let before = fields_of(document);
        set(document);
        if fields_of(document) != before {
            if !matches!(self.step.changes.last(), Some(Change::Fields(_))) {
                self.step.changes.push(Change::Fields(before));
            }
            self.changed(Damage::Nothing);
        }
    }

    pub(super) fn set_raster(&mut self, raster: Raster) {
        let before = mem::replace(&mut Arc::make_mut(&mut self.document).raster, raster);
        self.step.changes.push(Change::Raster(before));
        // Blocks saved so far belong to the raster that has just left.
        self.step.saved_blocks.clear();
        self.step.last_block = None;
        self.changed(Damage::Everything);
    }

    fn changed(&mut self, damage: Damage) {
        self.revision += 1;
        self.damage = self.damage.and(damage);
    }
}

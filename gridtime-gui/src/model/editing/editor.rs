//! The one way to change a document: every write is recorded for undo.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use gridtime::gridtime_nostd::{Objective, Pos, Size};
use gridtime::{Document, Question, Raster};

use super::brush::shifted;
use super::history::{Damage, History, Step, Version, fields_of};
use super::number::wider_type;
use super::{Area, Brush, EditBudget, Fillers, OverBudget, Paint, SignedPos};
use crate::model::{Failure, Result};

const HISTORY_BYTES: usize = 128 << 20;

pub(crate) struct Editor {
    /// Shared with the threads that read it. A write copies it only while one still does.
    document: Arc<Document>,
    pub(super) history: History,
    /// The undo step that is being made.
    step: Step,
    /// One bit a cell: a stroke raises a cell once, however often it passes.
    painted: Vec<u64>,
    version: Version,
    /// The version that is in a file, if any is.
    pub(crate) saved: Option<Version>,
    revision: u64,
    /// Gathers until it is taken.
    pub(crate) damage: Damage,
    pub(crate) budget: EditBudget,
    pub(crate) fillers: Fillers,
}

impl Editor {
    pub(crate) fn new(document: impl Into<Arc<Document>>) -> Self {
        Self {
            document: document.into(),
            history: History::with_cap(HISTORY_BYTES),
            step: Step::default(),
            painted: Vec::new(),
            version: 0,
            saved: Some(0),
            revision: 0,
            damage: Damage::Everything,
            budget: EditBudget::default(),
            fillers: Fillers::default(),
        }
    }

    /// Shows the document as it is now, while this editor is away on another thread.
    pub(crate) fn placeholder(&self) -> Self {
        Self {
            version: self.version,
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
        self.version
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        self.is_mid_step() || self.saved != Some(self.version)
    }

    pub(crate) fn is_mid_step(&self) -> bool {
        self.step.has_cells() || self.step.fields.is_some()
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.history.done.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.history.undone.is_empty()
    }

    pub(crate) fn undo(&mut self) -> Result<()> {
        self.swap_step(|history| [&mut history.done, &mut history.undone])
    }

    pub(crate) fn redo(&mut self) -> Result<()> {
        self.swap_step(|history| [&mut history.undone, &mut history.done])
    }

    /// Swaps the last step of one stack with the document, and moves it to the other.
    fn swap_step(&mut self, stacks: fn(&mut History) -> [&mut VecDeque<Step>; 2]) -> Result<()> {
        self.finish_step();
        let [from, to] = stacks(&mut self.history);
        let Some(step) = from.back_mut() else { return Ok(()) };
        self.budget.claim(step.cost())?;
        mem::swap(&mut self.version, &mut step.version);
        let damage = step.swap(Arc::make_mut(&mut self.document), &self.budget)?;
        to.extend(from.pop_back());
        self.changed(damage);
        Ok(())
    }

    /// Everything written since the last call becomes one undo step.
    pub(crate) fn finish_step(&mut self) {
        let mut step = self.take_step();
        step.fields.take_if(|before| *before == fields_of(Arc::make_mut(&mut self.document)));
        if step.has_cells() || step.fields.is_some() {
            step.version = mem::replace(&mut self.version, self.revision);
            self.history.push(step);
        }
    }

    /// Takes the open step back.
    pub(super) fn abandon_step(&mut self) -> Result<()> {
        let (has_changes, mut step) = (self.is_mid_step(), self.take_step());
        if has_changes {
            let damage = step.swap(Arc::make_mut(&mut self.document), &self.budget)?;
            self.changed(damage);
        }
        Ok(())
    }

    fn take_step(&mut self) -> Step {
        self.painted = Vec::new();
        mem::take(&mut self.step)
    }

    /// Adds a stretch to the stroke in the open step. One that was too long can be given again,
    /// and goes on where it stopped; any other failure takes the whole stroke back.
    pub(crate) fn stroke(&mut self, brush: Brush, from: SignedPos, to: SignedPos) -> Result<()> {
        let size = self.size();
        if self.painted.is_empty() {
            self.painted = vec![0; size.cell_count().div_ceil(64)];
        }
        let result = brush.sweep(from, to, size).try_for_each(|pos| {
            let index = pos.row * size.cols + pos.col;
            let (word, bit) = (index / 64, 1 << (index % 64));
            if self.painted[word] & bit == 0 {
                self.paint(pos, brush.paint)?;
                self.painted[word] |= bit;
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
            self.set_raster(self.raster().converted(wider_type(self.raster(), new)?)?)?;
            self.cells_at(pos)?.set(pos, Some(new))?;
        }
        Ok(())
    }

    pub(super) fn claim_every_cell(&mut self) -> Result<(), OverBudget> {
        self.budget.claim(self.size().cell_count())
    }

    /// The raster, ready for a write at `pos`.
    fn cells_at(&mut self, pos: Pos) -> Result<&mut Raster> {
        self.step.save_cell(&self.document.raster, pos, &self.budget)?;
        self.changed(Damage::Cells(Area::cell(pos)));
        Ok(&mut Arc::make_mut(&mut self.document).raster)
    }

    /// Changes anything but the cells, as part of the open step.
    pub(super) fn set_fields(&mut self, set: impl FnOnce(&mut Document)) {
        let document = Arc::make_mut(&mut self.document);
        let before = fields_of(document);
        set(document);
        if fields_of(document) != before {
            self.step.fields.get_or_insert(before);
            self.changed(Damage::Nothing);
        }
    }

    pub(super) fn set_raster(&mut self, raster: Raster) -> Result<()> {
        self.changed(Damage::Everything);
        self.step.save_raster(mem::replace(&mut Arc::make_mut(&mut self.document).raster, raster))
    }

    fn changed(&mut self, damage: Damage) {
        self.revision += 1;
        self.damage = self.damage.and(damage);
    }
}

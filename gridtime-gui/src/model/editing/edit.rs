//! The edits that are made at once, each as one undo step.

use gridtime::gridtime_nostd::{End, Pos, Query, Size, VecWorkspace, from_fn, region};
use gridtime::{Colors, Place, Quantity, Question, Raster, Value};

use super::history::copy_cells;
use super::number::{as_typed_in, wider_type};
use super::{Area, Editor, Paint};
use crate::model::Result;

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Fill(Area, Paint),
    /// Paints the connected cells that equal this one.
    FillPatch(Pos, Paint),
    /// Turns every cell of this value into a wall.
    WallValue(Value),
    /// Puts cells down with their top left corner here. The grid grows to fit them, with walls
    /// in the other new cells, and its ends stay where they are.
    Paste(Pos, Raster),
    /// Keeps the top left corner in place, and gives new cells the value.
    Resize(Size, Value),
    SetQuestion(Question),
    SetEnds(End, Vec<Place>),
    SetQuantity(Quantity),
    SetColors(Colors),
    /// Moves each end that is on a wall, or too tight for the robot, to the nearest cell that is not.
    FreeEnds,
}

impl Editor {
    pub(crate) fn apply(&mut self, edit: Edit) -> Result<()> {
        self.finish_step();
        let result = self.make(edit);
        if result.is_err() {
            self.abandon_step()?;
        }
        self.finish_step();
        result
    }

    fn make(&mut self, edit: Edit) -> Result<()> {
        match edit {
            Edit::Fill(area, paint) => {
                area.positions().try_for_each(|pos| self.paint(pos, paint))?;
            }
            Edit::FillPatch(pos, paint) => self.fill_patch(pos, paint)?,
            Edit::WallValue(value) => self.wall_value(value)?,
            Edit::Paste(corner, cells) => self.paste(corner, &cells)?,
            Edit::Resize(size, value) => self.resize(size, Some(value))?,
            Edit::SetQuestion(question) => self.set_fields(|it| {
                // A range that suits the values does not suit their clearance.
                it.colors.range.take_if(|_| it.query.clearance != question.clearance);
                it.query = question;
            }),
            Edit::SetColors(colors) => self.set_fields(|it| it.colors = colors),
            Edit::SetEnds(end, places) => self.set_ends(end, places),
            Edit::SetQuantity(quantity) => self.set_fields(|it| it.quantity = quantity),
            Edit::FreeEnds => self.free_ends()?,
        }
        Ok(())
    }

    fn fill_patch(&mut self, seed: Pos, paint: Paint) -> Result<()> {
        self.claim_every_cell()?;
        let raster = self.raster();
        let like = raster.get(seed);
        let equal_cells = from_fn(raster.size(), |pos| (raster.get(pos) == like).then_some(0u8));
        let query = Query::new().with_start(seed).with_goal(seed);
        let mut workspace = VecWorkspace::new();
        let patch = region(&equal_cells, &query, 0, &mut workspace)?;
        patch.cells().try_for_each(|pos| self.paint(pos, paint))
    }

    fn wall_value(&mut self, value: Value) -> Result<()> {
        self.claim_every_cell()?;
        let before = self.revision();
        for pos in self.size().positions() {
            if self.raster().get(pos) == Some(value) {
                self.paint(pos, Paint::Wall)?;
            }
        }
        if self.revision() == before {
            return Err(format!("no cell has the value {value}").into());
        }
        Ok(())
    }

    fn paste(&mut self, corner: Pos, cells: &Raster) -> Result<()> {
        let target = Area::at(corner, cells.size());
        let size = target.union(Area::whole(self.size())).size();
        if size != self.size() {
            self.pin_goal();
            self.resize(size, None)?;
        }
        let mut places = cells.size().positions().zip(target.positions());
        places.try_for_each(|(from, to)| self.paint(to, self.pasted(cells.get(from))))
    }

    pub(crate) fn pasted(&self, cell: Option<Value>) -> Paint {
        cell.map_or(Paint::Wall, |value| Paint::Set(as_typed_in(self.raster().cell_type(), value)))
    }

    /// The new cells are walls if there is no value for them.
    fn resize(&mut self, size: Size, new_cell: Option<Value>) -> Result<()> {
        if size == self.size() {
            return Ok(());
        }
        self.budget.claim(size.cell_count())?;
        let (old, value) = (self.raster(), new_cell.unwrap_or_default());
        let mut raster = match Raster::filled(size, old.cell_type(), value) {
            Ok(raster) => raster,
            Err(_) => Raster::filled(size, wider_type(old, value)?, value)?,
        };
        if new_cell.is_none() {
            size.positions().try_for_each(|pos| raster.set_wall(pos, true))?;
            self.fillers.add(value);
        }
        if let Some(kept) = Area::whole(self.size()).intersection(Area::whole(size)) {
            copy_cells(self.raster(), kept, &mut raster, Pos::default())?;
        }
        self.keep_ends_inside(size);
        self.set_raster(raster)
    }
}

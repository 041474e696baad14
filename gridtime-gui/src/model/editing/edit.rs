//! The edits that are made at once, each as one undo step.

use gridtime::gridtime_nostd::{Pos, Query, Size, VecWorkspace, from_fn, region};
use gridtime::{Document, Raster, Value};

use super::change::copy_cells;
use super::number::as_typed_in;
use super::{Area, Editor, Paint, Spot};
use crate::model::Failure;

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Fill(Area, Paint),
    /// Paints the connected cells that equal this one.
    FillPatch(Pos, Paint),
    /// Turns every cell of this value into a wall.
    WallValue(Value),
    /// Puts cells down with their top left corner here. The grid grows to fit them.
    Paste(Pos, Raster),
    Replace(Box<Document>),
    /// Keeps the top left corner in place, and gives new cells the value.
    Resize(Size, Value),
    SetQuery(Query),
    /// Moves each end that is on a wall to the nearest cell that is not.
    FreeEnds,
}

impl Editor {
    pub(crate) fn apply(&mut self, edit: Edit) -> Result<(), Failure> {
        self.finish_step();
        let result = self.all_or_nothing(|editor| editor.make(edit));
        self.finish_step();
        result
    }

    fn make(&mut self, edit: Edit) -> Result<(), Failure> {
        match edit {
            Edit::Fill(area, paint) => {
                area.positions().try_for_each(|pos| self.paint(pos, paint))?;
            }
            Edit::FillPatch(pos, paint) => self.fill_patch(pos, paint)?,
            Edit::WallValue(value) => self.wall_value(value)?,
            Edit::Paste(corner, cells) => self.paste(corner, &cells)?,
            Edit::Replace(mut document) => {
                let fields = super::change::fields_of(&mut document);
                self.set_fields(|own| own.raster = std::mem::replace(own, *fields).raster);
                self.set_raster(document.raster);
            }
            Edit::Resize(size, value) => self.resize(size, value)?,
            Edit::SetQuery(query) => self.set_query(query),
            Edit::FreeEnds => self.free_ends()?,
        }
        Ok(())
    }

    fn fill_patch(&mut self, seed: Pos, paint: Paint) -> Result<(), Failure> {
        let raster = self.raster();
        let like = raster.get(seed);
        let equal_cells = from_fn(raster.size(), |pos| (raster.get(pos) == like).then_some(0u8));
        let query = Query::new().with_start(seed).with_goal(seed);
        let mut workspace = VecWorkspace::new();
        let patch = region(&equal_cells, &query, 0, &mut workspace)?;
        patch.cells().try_for_each(|pos| self.paint(pos, paint))
    }

    fn wall_value(&mut self, value: Value) -> Result<(), Failure> {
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

    fn paste(&mut self, corner: Pos, cells: &Raster) -> Result<(), Failure> {
        let target = Area::at(corner, cells.size());
        self.resize(target.union(Area::whole(self.size())).size(), 0u8.into())?;
        let cell_type = self.raster().cell_type();
        cells.size().positions().zip(target.positions()).try_for_each(|(from, to)| {
            let value = cells.get(from).map(|value| as_typed_in(cell_type, value));
            self.paint(to, value.map_or(Paint::Wall, Paint::Set))
        })
    }

    fn resize(&mut self, size: Size, value: Value) -> Result<(), Failure> {
        let old = self.raster();
        if size == old.size() {
            return Ok(());
        }
        let mut raster = match Raster::filled(size, old.cell_type(), value) {
            Ok(raster) => raster,
            Err(_) => Raster::filled(size, old.type_to_hold(value)?, value)?,
        };
        if let Some(kept) = Area::whole(old.size()).intersection(Area::whole(size)) {
            copy_cells(old, kept, &mut raster, Pos::default())?;
        }
        self.set_raster(raster);
        let inside = |pos| Spot::from(pos).nearest_in(size);
        let mut query = self.query().with_start(inside(self.query().start()));
        if !size.contains(query.goal(size)) {
            query = query.with_goal(inside(query.goal(size)));
        }
        self.set_query(query);
        Ok(())
    }

    fn free_ends(&mut self) -> Result<(), Failure> {
        let (raster, query) = (self.raster(), self.query());
        let nearest_free = |end: Pos| {
            let free_cells = raster.size().positions().filter(|&pos| raster.get(pos).is_some());
            free_cells
                .min_by_key(|pos| {
                    pos.row.abs_diff(end.row).pow(2) + pos.col.abs_diff(end.col).pow(2)
                })
                .ok_or("every cell is a wall")
        };
        let (start, goal) =
            (nearest_free(query.start())?, nearest_free(query.goal(raster.size()))?);
        self.set_query(query.with_start(start).with_goal(goal));
        Ok(())
    }
}

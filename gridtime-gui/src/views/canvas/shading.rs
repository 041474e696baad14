//! The color of each cell, at the slider's time or as an engine has left it.

use egui::Color32;
use gridtime::gridtime_nostd::{Neighbors, Objective, Pos, Size};
use gridtime::{Raster, Value};

use crate::model::solving::{Mark, Run, is_unlocked};
use crate::model::{Mode, Model};
use crate::views::palette::{Look, Palette, WALL};

pub(super) struct Shading<'a> {
    raster: &'a Raster,
    objective: Objective,
    has_diagonals: bool,
    palette: &'a Palette,
    basis: Basis<'a>,
    pub(super) key: ShadingKey,
}

/// What decides how each cell looks.
enum Basis<'a> {
    None,
    Flood { arrivals: &'a Raster, now: Value, shows_rim: bool },
    Search(&'a Run),
}

/// While this stays the same, only edited cells change color.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum ShadingKey {
    #[default]
    Plain,
    Flood(u64, Value),
    Search(u64),
}

impl<'a> Shading<'a> {
    pub(super) fn of(model: &'a Model, palette: &'a Palette) -> Self {
        let Model { solver, timeline, watch, .. } = model;
        let (basis, key) =
            match (model.mode, solver.arrivals(), timeline.time(solver.stops()), watch.run()) {
                (Mode::Answer, Some(arrivals), Some(now), _) if timeline.is_shading() => {
                    let shows_rim = timeline.is_early(solver.stops());
                    (
                        Basis::Flood { arrivals, now, shows_rim },
                        ShadingKey::Flood(solver.maps_made(), now),
                    )
                }
                (Mode::Engines, _, _, Some(run)) => {
                    (Basis::Search(run), ShadingKey::Search(watch.steps_taken()))
                }
                _ => (Basis::None, ShadingKey::Plain),
            };
        let query = model.editor.query();
        let has_diagonals = query.neighbors() == Neighbors::Eight;
        Self {
            raster: model.editor.raster(),
            objective: query.objective(),
            has_diagonals,
            palette,
            basis,
            key,
        }
    }

    /// `stride` is the rows and columns between the cells that are drawn, and keeps the rim visible
    /// from afar.
    pub(super) fn color(&self, pos: Pos, stride: Size) -> Color32 {
        self.raster
            .get(pos)
            .map_or(WALL, |time| self.palette.color(time.to_f64(), self.look(pos, time, stride)))
    }

    fn look(&self, pos: Pos, time: Value, stride: Size) -> Look {
        let by = |now, time| is_unlocked(self.objective, time, now);
        match self.basis {
            Basis::None => Look::Reached,
            Basis::Flood { arrivals, now, shows_rim } => {
                let is_reached = |pos| arrivals.get(pos).is_some_and(|arrival| by(now, arrival));
                match by(now, time) {
                    true if is_reached(pos) => Look::Reached,
                    true => Look::Unlocked,
                    false if shows_rim && self.around(pos, stride).any(is_reached) => Look::Rim,
                    false => Look::Locked,
                }
            }
            Basis::Search(run) => match run.mark(pos) {
                Mark::Reached => Look::Reached,
                Mark::Queued => Look::Rim,
                Mark::Read => Look::Read,
                Mark::Unseen if run.time().is_some_and(|now| by(now, time)) => Look::Unlocked,
                Mark::Unseen => Look::Locked,
            },
        }
    }

    fn around(&self, Pos { row, col }: Pos, stride: Size) -> impl Iterator<Item = Pos> {
        let (up, down) = (row.wrapping_sub(stride.rows), row + stride.rows);
        let (left, right) = (col.wrapping_sub(stride.cols), col + stride.cols);
        let sides = [(up, col), (row, left), (row, right), (down, col)];
        let corners = [(up, left), (up, right), (down, left), (down, right)];
        let corners = corners.into_iter().take(if self.has_diagonals { 4 } else { 0 });
        sides.into_iter().chain(corners).map(|(row, col)| Pos::new(row, col))
    }
}

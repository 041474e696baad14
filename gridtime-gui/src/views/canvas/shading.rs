//! The color of each cell, at the slider's time or as an engine has left it.

use std::sync::Arc;

use egui::Color32;
use gridtime::gridtime_nostd::{Neighbors, Pos, Size};
use gridtime::{Minima, Question, Raster, Value};

use crate::model::solving::{Layer, Mark, Run, is_unlocked};
use crate::model::{Mode, Model};
use crate::views::palette::{INFINITE, Look, Palette};

pub(crate) struct Shading<'a> {
    pub(super) raster: &'a Raster,
    pub(super) heights: &'a Raster,
    pub(super) palette: &'a Palette,
    pub(super) key: ShadingKey,
    question: &'a Question,
    basis: Basis<'a>,
    /// The water's step along the palette.
    level: u8,
}

/// What decides how each cell looks.
enum Basis<'a> {
    None,
    Depth,
    /// A timed route has no map of arrivals, and so no water.
    Flood {
        arrivals: Option<&'a Arc<Raster>>,
        now: Value,
        shows_rim: bool,
    },
    Lake(&'a Minima, usize),
    Search(&'a Run),
}

/// While this stays the same, only edited cells change color.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum ShadingKey {
    #[default]
    Plain,
    Flood(Option<u64>, Value),
    Lake(u64, usize),
    Search(u64),
}

impl<'a> Shading<'a> {
    pub(crate) fn of(model: &'a Model, palette: &'a Palette) -> Self {
        let Model { solver, timeline, watch, minima: table, .. } = model;
        let time = timeline.time(&solver.stops).filter(|_| !timeline.hides_water);
        let lake = table.minima().zip(table.selected());
        let (basis, key, now) = match (model.mode, model.layer) {
            (_, Layer::Depth) => (Basis::Depth, ShadingKey::Plain, None),
            (Mode::Answer, Layer::Cells)
                if let Some(now) = time
                    && (solver.layer(Layer::Arrival).is_some() || model.robot().is_some()) =>
            {
                let (arrivals, shows_rim) =
                    (solver.layer(Layer::Arrival), timeline.is_early(&solver.stops));
                let key = ShadingKey::Flood(arrivals.map(|_| model.editor.revision()), now);
                (Basis::Flood { arrivals, now, shows_rim }, key, time)
            }
            (Mode::Minima, _) if let Some((minima, (row, minimum))) = lake => {
                let key = ShadingKey::Lake(table.tables_made, row);
                (Basis::Lake(minima, row), key, minimum.lake.map(|lake| lake.time))
            }
            (Mode::Engines, _) if let Some(run) = &watch.run => {
                (Basis::Search(run), ShadingKey::Search(watch.revision), run.time())
            }
            _ => (Basis::None, ShadingKey::Plain, None),
        };
        Self {
            raster: model.displayed(),
            heights: model.heights(),
            palette,
            key,
            question: model.editor.question(),
            basis,
            level: now.map_or(0, |now| palette.step(now.to_f64())),
        }
    }

    /// How an open cell looks. `stride` is the rows and columns between the cells that are drawn,
    /// and keeps the rim visible from afar.
    pub(crate) fn of_cell(&self, pos: Pos, time: Value, stride: Size) -> (Look, Color32) {
        let look = self.look(pos, time, stride);
        match time.to_f64() {
            // No color of the scale stands for it.
            time if time.is_infinite() && look == Look::Locked => (look, INFINITE),
            time => (look, self.palette.color(look, self.palette.step(time), self.level)),
        }
    }

    fn look(&self, pos: Pos, time: Value, stride: Size) -> Look {
        let by = |now, time| is_unlocked(self.question.objective(), time, now);
        match self.basis {
            Basis::Depth if time.to_f64() > 0.0 => Look::Reached,
            Basis::Depth => Look::Locked,
            _ if self.question.is_too_tight(time) => Look::TooTight,
            Basis::Lake(minima, row) if minima.is_in_lake(row, pos) => Look::Reached,
            Basis::None | Basis::Lake(..) => Look::Locked,
            Basis::Flood { arrivals, now, shows_rim } => {
                let is_reached =
                    |pos| arrivals.and_then(|it| it.get(pos)).is_some_and(|at| by(now, at));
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
        let beside = |at: usize, by: usize, count: usize, wraps: bool| match wraps {
            true => [(at + count - by % count) % count, (at + by) % count],
            false => [at.wrapping_sub(by), at + by],
        };
        let size = self.raster.size();
        let [up, down] = beside(row, stride.rows, size.rows, self.question.wrap.rows());
        let [left, right] = beside(col, stride.cols, size.cols, self.question.wrap.cols());
        let sides = [(up, col), (row, left), (row, right), (down, col)];
        let corners = [(up, left), (up, right), (down, left), (down, right)];
        let count = if self.question.neighbors() == Neighbors::Eight { 8 } else { 4 };
        sides.into_iter().chain(corners).take(count).map(|(row, col)| Pos::new(row, col))
    }
}

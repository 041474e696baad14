//! The color of each cell, at the slider's time or as an engine has left it.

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
    Flood {
        arrivals: &'a Raster,
        now: Value,
        shows_rim: bool,
    },
    /// A timed route has no water.
    Clock(Value),
    Lake(&'a Minima, usize),
    Search(&'a Run),
}

/// While this stays the same, only edited cells change color.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum ShadingKey {
    #[default]
    Plain,
    Flood(u64, Value),
    Lake(u64, usize),
    Search(u64),
}

impl<'a> Shading<'a> {
    pub(crate) fn of(model: &'a Model, palette: &'a Palette) -> Self {
        let Model { solver, timeline, watch, minima: table, .. } = model;
        let (basis, key, now) =
            match (model.mode, solver.arrivals(), timeline.time(solver.stops()), watch.run()) {
                _ if model.layer == Layer::Depth => (Basis::Depth, ShadingKey::Plain, None),
                _ if model.layer == Layer::Arrival => (Basis::None, ShadingKey::Plain, None),
                (Mode::Answer, Some(arrivals), Some(now), _) if timeline.is_shading => {
                    let shows_rim = timeline.is_early(solver.stops());
                    let key = ShadingKey::Flood(solver.maps_made, now);
                    (Basis::Flood { arrivals, now, shows_rim }, key, Some(now))
                }
                (Mode::Answer, None, Some(now), _)
                    if timeline.is_shading && model.robot().is_some() =>
                {
                    (Basis::Clock(now), ShadingKey::Flood(0, now), Some(now))
                }
                (Mode::Minima, ..)
                    if let Some((minima, (row, minimum))) =
                        table.minima().zip(table.selected()) =>
                {
                    let key = ShadingKey::Lake(table.tables_made, row);
                    (Basis::Lake(minima, row), key, minimum.lake.map(|lake| lake.time))
                }
                (Mode::Engines, _, _, Some(run)) => {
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
            Basis::Clock(now) if by(now, time) => Look::Unlocked,
            Basis::None | Basis::Clock(_) | Basis::Lake(..) => Look::Locked,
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
        let beside = |at: usize, by: usize, count: usize, wraps: bool| match wraps {
            true => [(at + count - by % count) % count, (at + by) % count],
            false => [at.wrapping_sub(by), at + by],
        };
        let size = self.raster.size();
        let [up, down] = beside(row, stride.rows, size.rows, self.question.wrap.rows());
        let [left, right] = beside(col, stride.cols, size.cols, self.question.wrap.cols());
        let sides = [(up, col), (row, left), (row, right), (down, col)];
        let corners = [(up, left), (up, right), (down, left), (down, right)];
        let corners = corners.into_iter().take(if self.question.neighbors() == Neighbors::Eight {
            4
        } else {
            0
        });
        sides.into_iter().chain(corners).map(|(row, col)| Pos::new(row, col))
    }
}

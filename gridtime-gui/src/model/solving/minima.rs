//! The table of minima or peaks, which is built and sorted in the background.

use std::sync::Arc;

use gridtime::gridtime_nostd::{Objective, Pos};
use gridtime::{Document, Minima, Minimum, Place, Question, Tree, Value};

use super::stage::Stage;
use crate::model::Result;
use crate::model::editing::{Damage, Editor};
use crate::model::job::{Progress, Workers};

/// Which rows there are, as the command's `minima` or `peaks`, `--from` and `--min-rise` choose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Listing {
    /// Maximin for peaks.
    pub(crate) objective: Objective,
    pub(crate) drains_outside: bool,
    pub(crate) least_rise: f64,
}

impl Listing {
    /// All of a question that the table depends on.
    fn rules(self, question: &Question) -> Question {
        let mut rules = Question::default();
        (rules.neighbors, rules.wrap) = (question.neighbors, question.wrap);
        (rules.clearance, rules.good_enough) = (question.clearance, question.good_enough);
        rules.objective = self.objective;
        rules.starts = Vec::from_iter(self.drains_outside.then_some(Place::Outside));
        rules
    }

    pub(crate) fn minima(self, document: &Document, progress: &Progress) -> Result<Minima> {
        let rules = self.rules(&document.query);
        let tree = Tree::new(document, &rules, &rules.starts, |done| progress.report(0.75 * done))?;
        let mut minima = tree.minima(|done| progress.report(0.75 + done / 4.0))?;
        minima.truncate(minima.count_rising(self.least_rise.into()));
        Ok(minima)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Column {
    /// The table's own order.
    #[default]
    Number,
    Value,
    Level,
    Rise,
    Area,
}

impl Column {
    /// `None` for the lake of a minimum that never spills.
    pub(crate) fn of(self, row: usize, minimum: &Minimum) -> Option<Value> {
        match self {
            Self::Number => Some((row as u64 + 1).into()),
            Self::Value => Some(minimum.value),
            Self::Level => Some(minimum.lake?.time),
            Self::Rise => Some(minimum.lake?.rise),
            Self::Area => Some(minimum.lake?.area.into()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum MinimaCommand {
    List(Listing),
    /// A second time turns the order round.
    SortBy(Column),
    Select(usize),
    SetSnapping(bool),
}

#[derive(Default)]
pub(crate) struct MinimaTable {
    pub(crate) listing: Listing,
    pub(crate) column: Column,
    pub(crate) is_descending: bool,
    /// Whether a dragged end goes to the minimum that it drains to.
    pub(crate) is_snapping: bool,
    selected: Option<usize>,
    /// Every row, whatever the least rise.
    minima: Option<Result<Arc<Minima>, String>>,
    /// What `minima` is for.
    rules: Question,
    /// Tells one table from the next.
    pub(crate) tables_made: u64,
    /// The greatest rise that is finite.
    pub(crate) greatest_rise: f64,
    /// The listed rows, sorted. The old ones stay until the new are ready.
    pub(crate) rows: Vec<u32>,
    building: Stage<Minima>,
    sorting: Stage<Vec<u32>>,
}

impl MinimaTable {
    pub(crate) fn minima(&self) -> Option<&Minima> {
        self.minima.as_ref()?.as_deref().ok()
    }

    pub(crate) fn failure(&self) -> Option<&String> {
        self.minima.as_ref()?.as_ref().err()
    }

    pub(crate) fn selected(&self) -> Option<(usize, Minimum)> {
        let row = self.selected.filter(|&row| row < self.rows.len())?;
        Some((row, self.minima()?.get(row)?))
    }

    /// The listed minimum that a cell drains to.
    pub(crate) fn row_below(&self, pos: Pos) -> Option<usize> {
        let minima = self.minima()?;
        let parent = |&row: &usize| minima.get(row)?.lake?.parent;
        std::iter::successors(minima.row_below(pos), parent).find(|&row| row < self.rows.len())
    }

    /// Where an end goes that is dragged to a cell.
    pub(crate) fn snapped(&self, pos: Pos) -> Pos {
        let row = self.row_below(pos).filter(|_| self.is_snapping);
        row.and_then(|row| self.minima()?.get(row)).map_or(pos, |minimum| minimum.pos)
    }

    pub(crate) fn activity(&self) -> Option<(&'static str, f32)> {
        self.building.activity("Building the merge tree").or(self.sorting.activity("Sorting"))
    }

    pub(crate) fn apply(&mut self, command: MinimaCommand) {
        match command {
            MinimaCommand::List(listing) => (self.listing, self.sorting) = (listing, Stage::Due),
            MinimaCommand::SortBy(column) => {
                let is_greatest_first = matches!(column, Column::Rise | Column::Area);
                self.is_descending =
                    if column == self.column { !self.is_descending } else { is_greatest_first };
                (self.column, self.sorting) = (column, Stage::Due);
            }
            MinimaCommand::Select(row) => self.selected = Some(row),
            MinimaCommand::SetSnapping(is_snapping) => self.is_snapping = is_snapping,
        }
    }

    pub(crate) fn pause(&mut self) {
        self.building.pause();
        self.sorting.pause();
    }

    /// The table outlives a move of the ends.
    pub(crate) fn forget_if_outdated(&mut self, editor: &Editor) {
        let rules = self.listing.rules(editor.question());
        if editor.damage() != Damage::Nothing || rules != self.rules {
            self.pause();
            (self.building, self.sorting, self.rows) = Default::default();
            (self.minima, self.selected, self.rules) = (None, None, rules);
        }
    }

    pub(crate) fn update(&mut self, editor: &Editor, workers: &Workers) {
        let listing = self.listing;
        let build = move |document: &Document, progress: &Progress| {
            Listing { least_rise: 0.0, ..listing }.minima(document, progress)
        };
        if let Some(minima) = self.building.advance(editor, workers, build) {
            self.minima = Some(minima.map(Arc::new).map_err(|cause| cause.to_string()));
            self.tables_made += 1;
            let finite = |it: &Minima| it.get(it.count_rising(f64::INFINITY.into()))?.lake;
            self.greatest_rise = self.minima().and_then(finite).map_or(0.0, |it| it.rise.to_f64());
        }
        let Some(Ok(minima)) = self.minima.clone() else { return };
        let (column, sign) = (self.column, if self.is_descending { -1.0 } else { 1.0 });
        let sort = move |_: &Document, progress: &Progress| {
            let listed = minima.iter().take(minima.count_rising(listing.least_rise.into()));
            let key = |(minimum, row): (Minimum, u32)| {
                progress.check(0.0)?;
                let value = column.of(row as usize, &minimum).map_or(f64::INFINITY, Value::to_f64);
                Ok((sign * value, row))
            };
            let mut keys: Vec<_> = listed.zip(0..).map(key).collect::<Result<_>>()?;
            keys.sort_by(|a, b| a.0.total_cmp(&b.0));
            Ok(keys.into_iter().map(|(_, row)| row).collect())
        };
        if let Some(Ok(rows)) = self.sorting.advance(editor, workers, sort) {
            self.rows = rows;
        }
    }
}

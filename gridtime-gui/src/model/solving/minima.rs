//! The table of minima or peaks, which is built and sorted in the background.

use std::sync::Arc;

use gridtime::gridtime_nostd::{Objective, Pos};
use gridtime::{Document, Minima, Minimum, Place, Question, Tree, Value};

use crate::model::Result;
use crate::model::editing::{Damage, Editor};
use crate::model::job::{Jobs, Progress};

const BUILDING: &str = "Building the merge tree";
const SORTING: &str = "Sorting";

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
    pub(crate) built: Option<Result<Arc<Minima>>>,
    /// What `built` is for.
    rules: Question,
    /// Tells one table from the next.
    pub(crate) tables_made: u64,
    /// The listed rows, sorted. The old ones stay until the new are ready.
    pub(crate) rows: Vec<u32>,
    is_sorted: bool,
}

impl MinimaTable {
    pub(crate) fn minima(&self) -> Option<&Minima> {
        self.built.as_ref()?.as_deref().ok()
    }

    /// The greatest that is finite.
    pub(crate) fn greatest_rise(&self) -> Option<Value> {
        let minima = self.minima()?;
        Some(minima.get(minima.count_rising(f64::INFINITY.into()))?.lake?.rise)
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

    /// The cell of that minimum.
    pub(crate) fn bottom_below(&self, pos: Pos) -> Option<Pos> {
        Some(self.minima()?.get(self.row_below(pos)?)?.pos)
    }

    pub(crate) fn apply(&mut self, command: MinimaCommand, jobs: &mut Jobs) {
        match command {
            MinimaCommand::Select(row) => return self.selected = Some(row),
            MinimaCommand::SetSnapping(is_snapping) => return self.is_snapping = is_snapping,
            MinimaCommand::List(listing) => self.listing = listing,
            MinimaCommand::SortBy(column) if column == self.column => self.is_descending ^= true,
            MinimaCommand::SortBy(column) => {
                self.column = column;
                self.is_descending = matches!(column, Column::Rise | Column::Area);
            }
        }
        self.is_sorted = false;
        jobs.cancel(SORTING);
    }

    /// The table outlives a move of the ends.
    pub(crate) fn forget_if_outdated(&mut self, editor: &Editor, jobs: &mut Jobs) {
        let rules = self.listing.rules(editor.question());
        if editor.damage != Damage::Nothing || rules != self.rules {
            jobs.cancel(BUILDING);
            jobs.cancel(SORTING);
            (self.built, self.rows, self.is_sorted, self.selected) = Default::default();
            self.rules = rules;
        }
    }

    pub(crate) fn update(&mut self, document: &Arc<Document>, jobs: &mut Jobs) {
        let listing = self.listing;
        if self.built.is_none() {
            self.built = jobs.wait(BUILDING, document, move |document, progress| {
                Listing { least_rise: 0.0, ..listing }.minima(document, progress).map(Arc::new)
            });
            self.tables_made += u64::from(self.built.is_some());
        }
        let (Some(Ok(minima)), false) = (&self.built, self.is_sorted) else { return };
        let (minima, column) = (Arc::clone(minima), self.column);
        let sign = if self.is_descending { -1.0 } else { 1.0 };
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
        if let Some(rows) = jobs.wait(SORTING, document, sort) {
            (self.rows, self.is_sorted) = (rows.unwrap_or_default(), true);
        }
    }
}

//! The table of a tree's minima.

use std::ops::ControlFlow;

use gridtime_nostd::{LakeSize, Lakes, MergeTree, Objective, Pos};

use super::{AllCores, OnProgress, Tree, stage, with_tree};
use crate::error::Result;
use crate::grid::cell_type::with_type;
use crate::{CellValue, Document, Place, Value, memory};

/// Every local minimum, or for maximin every peak. Those that never spill come first, lowest first,
/// and the rest follow by their rise, greatest first. A row is worked out when it is asked for.
///
/// In a grid of more than two axes, a [`Pos`] has the last as its column, and its row runs over all
/// the others.
#[derive(Clone, Debug)]
pub struct Minima {
    pub(super) tree: Tree,
    /// For each row, its minimum's number in the tree.
    ids: Vec<u32>,
    /// The other way round. A number past the last row stands for none.
    rows: Vec<u32>,
    /// By the number in the tree.
    sizes: Vec<LakeSize>,
}

/// A row of [`Minima`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Minimum {
    /// Its cell. On a flat bottom it is the first.
    pub pos: Pos,
    /// That cell's time.
    pub value: Value,
    /// `None` if it never joins a lower minimum or a drain.
    pub lake: Option<Lake>,
}

/// What a [`Minimum`] holds just before it spills, with the smaller lakes in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lake {
    /// The level at which it spills.
    pub time: Value,
    /// How far that is from the minimum: a depth, a barrier or a prominence.
    pub rise: Value,
    /// The cell of its shore that it spills over.
    pub pass: Pos,
    /// The row of the lowest minimum that it is then joined to, counted from 0. `None` if it is
    /// then joined to a drain.
    pub parent: Option<usize>,
    /// How many cells it covers.
    pub cells: usize,
    /// In the units of [`Document::ground`].
    pub area: f64,
    /// Each cell's area times its depth.
    pub volume: f64,
}

impl Document {
    /// The [`minima`](Tree::minima) of the [`Tree`] of this document and its question.
    pub fn minima(
        &self,
        drains: &[Place],
        mut progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Minima> {
        Minima::of(self, drains, Lakes::All, &mut progress)
    }
}

impl Tree {
    /// The table of every minimum, with `progress` as for [`new`](Self::new).
    pub fn minima(&self, mut progress: impl FnMut(f32) -> ControlFlow<()>) -> Result<Minima> {
        self.table(Lakes::All, &mut progress)
    }

    fn table(&self, lakes: Lakes, progress: OnProgress) -> Result<Minima> {
        let ground = self.ground.as_ref();
        let cell_area = |row, col| ground.map_or(1.0, |it| it.cell_area(Pos::new(row, col)));
        let (ids, sizes) = with_tree!(self, tree => (
            in_order(tree, self.objective, lakes)?,
            tree.lake_sizes(lakes, cell_area, distance, &mut AllCores(progress))?,
        ));
        let mut minima =
            Minima { tree: self.clone(), ids, rows: memory::zeroed(sizes.len())?, sizes };
        minima.number_rows();
        Ok(minima)
    }

    fn pos(&self, cell: usize) -> Pos {
        Pos::new(cell / self.row_len, cell % self.row_len)
    }

    fn cell(&self, pos: Pos) -> Option<usize> {
        pos.row.checked_mul(self.row_len)?.checked_add(pos.col).filter(|_| pos.col < self.row_len)
    }
}

/// Exact for integers too wide for an `f64`.
#[inline]
fn distance<T: CellValue>(a: T, b: T) -> f64 {
    if size_of::<T>() == 8 && !T::TYPE.is_float() {
        return Into::<Value>::into(a).distance_to(b.into()).to_f64();
    }
    (a.nearest_f64() - b.nearest_f64()).abs()
}

/// The numbers of the table's minima. Equal ones stay in the order of their cells.
fn in_order<T: CellValue>(
    tree: &MergeTree<T>,
    objective: Objective,
    lakes: Lakes,
) -> Result<Vec<u32>> {
    let (mut closed, mut spilling) = (Vec::new(), memory::with_capacity(tree.id_limit())?);
    for minimum in tree.minima() {
        match minimum.spill {
            None if lakes == Lakes::All => {
                closed.try_reserve(1)?;
                closed.push((minimum.value.into(), minimum.id as u32));
            }
            Some(spill) if lakes == Lakes::All || spill.parent.is_none() => {
                let rise = Into::<Value>::into(spill.time).distance_to(minimum.value.into());
                // One number, which sorts quickest. The bits of a positive float rise with it.
                let whole = rise.to_i128().filter(|_| !T::TYPE.is_float());
                let rise = whole.map_or(rise.to_f64().to_bits(), |rise| rise as u64);
                spilling.push(u128::from(!rise) << 32 | minimum.id as u128);
            }
            _ => {}
        }
    }
    sorted_ids(closed, spilling, objective)
}

fn sorted_ids(
    mut closed: Vec<(Value, u32)>,
    mut spilling: Vec<u128>,
    objective: Objective,
) -> Result<Vec<u32>> {
    closed.sort_unstable_by(|a, b| {
        let (low, high) = if objective == Objective::Minimax { (a, b) } else { (b, a) };
        low.0.partial_cmp(&high.0).expect("NaN is a wall").then(a.1.cmp(&b.1))
    });
    spilling.sort_unstable();
    let mut ids = memory::with_capacity(closed.len() + spilling.len())?;
    ids.extend(closed.iter().map(|&(_, id)| id).chain(spilling.iter().map(|&rank| rank as u32)));
    Ok(ids)
}

impl Minima {
    pub(super) fn of(
        document: &Document,
        drains: &[Place],
        lakes: Lakes,
        progress: OnProgress,
    ) -> Result<Self> {
        let tree = Tree::new(document, &document.query, drains, stage(progress, 0.0..0.75))?;
        tree.table(lakes, &mut stage(progress, 0.75..1.0))
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// Maximin for a table of peaks.
    pub fn objective(&self) -> Objective {
        self.tree.objective
    }

    /// A row, counted from 0.
    pub fn get(&self, row: usize) -> Option<Minimum> {
        let id = *self.ids.get(row)? as usize;
        let (cell, value, spill): (_, Value, Option<(Value, _, _)>) = with_tree!(self.tree, tree => {
            let minimum = tree.minimum(id)?;
            let spill = minimum.spill.map(|spill| (spill.time.into(), spill.pass, spill.parent));
            (minimum.cell, minimum.value.into(), spill)
        });
        let LakeSize { cells, area, volume, .. } = self.sizes[id];
        let lake = spill.map(|(time, pass, parent)| Lake {
            time,
            rise: time.distance_to(value),
            pass: self.tree.pos(pass),
            parent: parent.and_then(|id| self.row_of(id)),
            cells,
            area,
            volume: volume * self.tree.ground.as_ref().map_or(1.0, |it| it.volume_factor),
        });
        Some(Minimum { pos: self.tree.pos(cell), value, lake })
    }

    /// Every row.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Minimum> + Clone {
        (0..self.len()).map(|row| self.get(row).expect("the row is in the table"))
    }

    /// How many rows never spill or rise at least this far. They are the first ones.
    pub fn count_rising(&self, least_rise: Value) -> usize {
        self.ids.partition_point(|&id| {
            let lake = self.row_of(id as usize).and_then(|row| self.get(row)?.lake);
            lake.is_none_or(|lake| lake.rise >= least_rise)
        })
    }

    /// Keeps the first rows. A parent comes before its children, so none is lost.
    pub fn truncate(&mut self, len: usize) {
        self.ids.truncate(len);
    }

    /// The row of the minimum that a cell drains to, or if that is not in the table, of the first
    /// that it spills into. `None` for a wall, and where the way down ends at a drain.
    pub fn row_below(&self, pos: Pos) -> Option<usize> {
        with_tree!(self.tree, tree => {
            let below = tree.minimum_below(self.tree.cell(pos)?);
            let mut chain = std::iter::successors(below, |it| tree.minimum(it.spill?.parent?));
            chain.find_map(|minimum| self.row_of(minimum.id))
        })
    }

    /// Whether a row's lake covers a cell.
    pub fn is_in_lake(&self, row: usize, pos: Pos) -> bool {
        let (Some(&id), Some(cell)) = (self.ids.get(row), self.tree.cell(pos)) else {
            return false;
        };
        with_tree!(self.tree, tree => tree.is_in_lake(id as usize, cell))
    }

    pub(super) fn retain_rows(&mut self, is_kept: &[bool]) {
        self.ids.retain(|&id| is_kept[self.rows[id as usize] as usize]);
        self.number_rows();
    }

    fn number_rows(&mut self) {
        self.rows.fill(u32::MAX);
        self.ids.iter().zip(0..).for_each(|(&id, row)| self.rows[id as usize] = row);
    }

    pub(super) fn row_of(&self, id: usize) -> Option<usize> {
        Some(self.rows[id] as usize).filter(|&row| row < self.len())
    }
}

//! Room for a round robot: the walls, inflated by its radius.
//!
//! Each row's walls are read once, as bits. They are widened by word-wide shifts to the width of each
//! row of the disc in turn, from its tip to its middle, and laid over the rows that far above and below.

use super::Terrain;
use crate::geometry::Offset;
use crate::time::Keyed;
use crate::{Error, Pos, Size};

const BITS: usize = u32::BITS as usize;

/// The radius of a round robot, on a grid of square cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Radius {
    /// The [`squared_gap`] that it needs.
    needed: u32,
}

impl Radius {
    /// Both lengths are in one unit, such as millimeters: `Radius::new(220, 50)` is 4.4 cells.
    pub const fn new(radius: u16, cell_side: u16) -> Self {
        let (diameter, side) = ((radius as u64).wrapping_mul(2), cell_side as u64);
        let rounded_up =
            diameter.wrapping_pow(2).wrapping_add(side.wrapping_pow(2)).saturating_sub(1);
        // On cells of no size, no robot fits.
        let needed = match rounded_up.checked_div(side.wrapping_pow(2)) {
            Some(needed) if needed <= u32::MAX as u64 => needed as u32,
            _ => u32::MAX,
        };
        Self { needed }
    }

    /// Whether a wall this many rows and columns away touches the robot.
    #[inline(always)]
    fn touches(self, rows: usize, cols: usize) -> bool {
        squared_gap(rows, cols) < self.needed
    }

    /// How many cells away a wall can be and still touch the robot.
    fn reach(self, size: Size) -> usize {
        (1..=size.rows.min(size.cols)).take_while(|&cells| self.touches(cells, 0)).count()
    }
}

/// The square of the distance to a wall this many rows and columns away, in half cells so that it is whole.
#[inline(always)]
fn squared_gap(rows: usize, cols: usize) -> u32 {
    let squared = |cells: usize| {
        let halves = (cells as u32).wrapping_mul(2).saturating_sub(1);
        halves.saturating_mul(halves)
    };
    squared(rows).saturating_add(squared(cols))
}

/// The words that a [`FreeSpace`] needs: a bit a cell, in whole words a row, and one row to work in.
///
/// ```
/// assert_eq!(gridtime_nostd::free_space_words_for(128, 128), 516);
/// ```
pub const fn free_space_words_for(rows: usize, cols: usize) -> usize {
    rows.saturating_add(1).saturating_mul(cols.div_ceil(BITS))
}

/// The cells on which a round robot fits, at a bit a cell. As a terrain, they unlock at 0, and all
/// others are walls.
///
/// The robot fits if no point of a wall, or of the grid's border, is nearer to the cell's center than
/// its radius. Search with [`EightStrict`](crate::Neighbors::EightStrict) or four neighbors, and it
/// also fits all the way between cells.
///
/// ```
/// use gridtime_nostd::{FreeSpace, Pos, Query, Radius, Size, free_space_words_for, from_fn, least_time};
///
/// // A wall down the middle, with a door of 9 cells of 50 mm.
/// let floor = from_fn(Size::new(21, 31), |pos| (pos.col != 15 || (6..15).contains(&pos.row)).then_some(0_u8));
/// let query = Query::new().with_start(Pos::new(10, 7)).with_goal(Pos::new(10, 23));
/// let mut words = [0; free_space_words_for(21, 31)];
///
/// let narrow = FreeSpace::new(&floor, Radius::new(225, 50), &mut words)?;
/// assert_eq!(least_time(&narrow, &query)?, Some(0));
/// let wide = FreeSpace::new(&floor, Radius::new(226, 50), &mut words)?;
/// assert_eq!(least_time(&wide, &query)?, None);
/// # Ok::<(), gridtime_nostd::Error>(())
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct FreeSpace<'a> {
    /// A set bit is a cell that is too tight.
    words: &'a mut [u32],
    /// The words of a row.
    stride: usize,
    size: Size,
    radius: Radius,
}

impl<'a> FreeSpace<'a> {
    /// Finds where the robot fits among the walls of `floor`, whose times play no part. It reads each
    /// cell once. When the walls change, make it again.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] if the words are fewer than [`free_space_words_for`] the floor.
    pub fn new<G: Terrain + ?Sized>(
        floor: &G,
        radius: Radius,
        words: &'a mut [u32],
    ) -> Result<Self, Error> {
        let size @ Size { rows, cols } = floor.size();
        let (needed, available) = (free_space_words_for(rows, cols), words.len());
        let (stride, reach) = (cols.div_ceil(BITS), radius.reach(size));
        let (walls, tight) = words
            .get_mut(..needed)
            .and_then(|words| words.split_at_mut_checked(stride))
            .ok_or(Error::BufferTooSmall { needed, available })?;
        tight.fill(0);
        // A row above the grid wraps round to an index beyond it.
        let mut lay_over = |row: usize, walls: &[u32]| {
            let words = tight.get_mut(row.wrapping_mul(stride)..).unwrap_or_default();
            words.iter_mut().zip(walls).for_each(|(word, walls)| *word |= walls);
        };

        // The border above and below.
        walls.fill(!0);
        for row in 0..reach {
            lay_over(row, walls);
            lay_over(rows.wrapping_sub(row).wrapping_sub(1), walls);
        }
        for row in 0..rows {
            read_walls(floor, row, walls);
            let mut width = 0;
            for away in (0..=reach).rev() {
                while width < reach && radius.touches(away, width.wrapping_add(1)) {
                    widen(walls);
                    width = width.wrapping_add(1);
                }
                lay_over(row.wrapping_sub(away), walls);
                lay_over(row.wrapping_add(away), walls);
            }
        }
        Ok(Self { words: tight, stride, size, radius })
    }

    /// Whether the robot fits on this cell, or [`open_way_out`](Self::open_way_out) has opened it.
    #[inline(always)]
    pub fn is_open(&self, pos: Pos) -> bool {
        let is_clear = |word: &u32| word >> (pos.col % BITS) & 1 == 0;
        self.size.contains(pos) && self.words.get(self.word_of(pos)).is_some_and(is_clear)
    }

    /// Lets a robot that stands too near a wall move away: opens the cells from `start` to one where
    /// it fits, by the steps that gain the most room, and the cells beside the diagonal ones. Returns the
    /// number of steps, or `None`, with nothing opened, if they lead to no such cell.
    ///
    /// `floor` is the one that this was made from.
    pub fn open_way_out<G: Terrain + ?Sized>(&mut self, floor: &G, start: Pos) -> Option<usize> {
        let radius = self.radius;
        floor.size().contains(start).then(|| floor.unlock_time(start))??;
        let way = || core::iter::successors(Some(start), |&pos| step_away(floor, radius, pos));
        let (steps, last) = way().take(self.size.cell_count()).enumerate().last()?;
        if clearance(floor, radius, last) < radius.needed {
            return None;
        }
        let mut from = start;
        for to in way().take(steps.wrapping_add(1)) {
            for pos in [to, Pos::new(from.row, to.col), Pos::new(to.row, from.col)] {
                if let Some(word) = self.words.get_mut(self.word_of(pos)) {
                    *word &= !(1 << (pos.col % BITS));
                }
            }
            from = to;
        }
        Some(steps)
    }

    #[inline(always)]
    fn word_of(&self, pos: Pos) -> usize {
        pos.row.wrapping_mul(self.stride).wrapping_add(pos.col / BITS)
    }
}

impl Terrain for FreeSpace<'_> {
    type Time = u8;

    #[inline(always)]
    fn size(&self) -> Size {
        self.size
    }

    #[inline(always)]
    fn unlock_time(&self, pos: Pos) -> Option<u8> {
        self.is_open(pos).then_some(0)
    }
}

/// Sets a bit for each wall in `row`, and for each column beyond the border.
fn read_walls<G: Terrain + ?Sized>(floor: &G, row: usize, walls: &mut [u32]) {
    let cols = floor.size().cols;
    walls.fill(0);
    if let Some(last) = walls.get_mut(cols / BITS) {
        *last = !0 << (cols % BITS);
    }
    for col in 0..cols {
        if is_wall(floor, Pos::new(row, col))
            && let Some(word) = walls.get_mut(col / BITS)
        {
            *word |= 1 << (col % BITS);
        }
    }
}

/// Grows the walls by one cell each way. Those of the border come in from both ends.
fn widen(walls: &mut [u32]) {
    let (mut before, mut words) = (!0, walls.iter_mut().peekable());
    while let Some(word) = words.next() {
        let (own, after) = (*word, words.peek().map_or(!0, |word| **word));
        *word = own | own << 1 | own >> 1 | before >> (BITS - 1) | after << (BITS - 1);
        before = own;
    }
}

#[inline(always)]
fn is_wall<G: Terrain + ?Sized>(floor: &G, pos: Pos) -> bool {
    floor.unlock_time(pos).and_then(Keyed::key).is_none()
}

/// The least [`squared_gap`] from `pos`, but no more than the robot needs.
fn clearance<G: Terrain + ?Sized>(floor: &G, radius: Radius, pos: Pos) -> u32 {
    let reach = radius.reach(floor.size()).cast_signed();
    let mut least = radius.needed;
    for rows in reach.wrapping_neg()..=reach {
        for cols in reach.wrapping_neg()..=reach {
            let other = pos.moved(Offset::new(rows, cols));
            if !floor.size().contains(other) || is_wall(floor, other) {
                least = least.min(squared_gap(rows.unsigned_abs(), cols.unsigned_abs()));
            }
        }
    }
    least
}

/// The neighbor with the most room, if that is more than `pos` has. A diagonal step may not pass a
/// cell that has less.
fn step_away<G: Terrain + ?Sized>(floor: &G, radius: Radius, pos: Pos) -> Option<Pos> {
    let room = |rows, cols| clearance(floor, radius, pos.moved(Offset::new(rows, cols)));
    let here = room(0, 0);
    let (mut most, mut best) = (here, None);
    for (rows, cols) in [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)] {
        if most < radius.needed {
            let there = room(rows, cols);
            if there > most && room(rows, 0) >= here && room(0, cols) >= here {
                (most, best) = (there, Some(pos.moved(Offset::new(rows, cols))));
            }
        }
    }
    best
}

//! What a brush does to a cell, and which cells a stroke covers.

use gridtime::gridtime_nostd::{Pos, Size};
use gridtime::{CellType, Value};

use crate::model::Result;

/// Where a cell would be if the grid had no edges: a stroke may leave the grid and come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SignedPos {
    pub(crate) row: isize,
    pub(crate) col: isize,
}

impl SignedPos {
    pub(crate) fn moved(self, rows: isize, cols: isize) -> Self {
        Self { row: self.row + rows, col: self.col + cols }
    }

    pub(crate) fn inside(self, size: Size) -> Option<Pos> {
        let pos = Pos::new(self.row.try_into().ok()?, self.col.try_into().ok()?);
        size.contains(pos).then_some(pos)
    }

    pub(crate) fn nearest_in(self, size: Size) -> Pos {
        let clamp = |index: isize, count: usize| index.max(0).cast_unsigned().min(count - 1);
        Pos::new(clamp(self.row, size.rows), clamp(self.col, size.cols))
    }
}

impl From<Pos> for SignedPos {
    fn from(pos: Pos) -> Self {
        Self { row: pos.row.cast_signed(), col: pos.col.cast_signed() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Paint {
    Set(Value),
    Raise(Value),
    Lower(Value),
    Wall,
    EraseWall,
}

/// A round brush, `width` cells across.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Brush {
    pub(crate) paint: Paint,
    pub(crate) width: usize,
}

impl Brush {
    /// The rows that a brush covers, as offsets from the cell under the pointer: the row, its
    /// first column and its last. A brush of even width leans down and to the right.
    pub(crate) fn outline(width: usize) -> impl Iterator<Item = (isize, isize, isize)> {
        let width = width.cast_signed();
        let first = -(width - 1) / 2;
        (0..width).map(move |row| {
            // In half cells, so that the middle of an even width is a whole number.
            let down = 2 * row + 1 - width;
            let across = (width * width - width / 2 - down * down).isqrt();
            let inset = (width - across) / 2;
            (first + row, first + inset, first + width - 1 - inset)
        })
    }

    /// Every cell that the brush touches on its way from one spot to another, each once.
    pub(super) fn sweep(
        self,
        from: SignedPos,
        to: SignedPos,
        size: Size,
    ) -> impl Iterator<Item = Pos> {
        let outline: Vec<_> = Self::outline(self.width).collect();
        let top = from.row.min(to.row) + outline[0].0;
        let mut spans = vec![(isize::MAX, isize::MIN); from.row.abs_diff(to.row) + self.width];
        for spot in line(from, to) {
            for (row, first, last) in &outline {
                let span = &mut spans[(spot.row + row - top).cast_unsigned()];
                *span = (span.0.min(spot.col + first), span.1.max(spot.col + last));
            }
        }
        let last_col = size.cols.cast_signed() - 1;
        (top..).zip(spans).flat_map(move |(row, (first, last))| {
            (first.max(0)..=last.min(last_col))
                .filter_map(move |col| SignedPos { row, col }.inside(size))
        })
    }
}

/// A line with no diagonal steps, so that a thin wall also stops a route with eight neighbors.
fn line(from: SignedPos, to: SignedPos) -> impl Iterator<Item = SignedPos> {
    let (rows, cols) = (to.row - from.row, to.col - from.col);
    std::iter::successors(Some(from), move |&spot| {
        let row_edge = (2 * (spot.row - from.row).abs() + 1) * cols.abs();
        let col_edge = (2 * (spot.col - from.col).abs() + 1) * rows.abs();
        (spot != to).then(|| {
            if row_edge < col_edge {
                spot.moved(rows.signum(), 0)
            } else {
                spot.moved(0, cols.signum())
            }
        })
    })
}

/// `value + sign * amount`: exact for integers, and at the grid's own precision for floats.
pub(super) fn shifted(value: Value, sign: i8, amount: Value, cell_type: CellType) -> Result<Value> {
    let sum = value.to_f64() + f64::from(sign) * amount.to_f64();
    match (cell_type, value.to_i128(), amount.to_i128()) {
        (CellType::F32, ..) => Ok(Value::from(sum as f32)),
        (CellType::F64, ..) | (_, None, _) | (_, _, None) => Ok(Value::from(sum)),
        (_, Some(value), Some(amount)) => {
            let sum = value + i128::from(sign) * amount;
            let fitted =
                u64::try_from(sum).map(Value::from).or(i64::try_from(sum).map(Value::from));
            fitted.map_err(|_| format!("no cell type can hold {sum}").into())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn picture(width: usize, from: (isize, isize), to: (isize, isize)) -> Vec<String> {
        let spot = |(row, col)| SignedPos { row, col };
        let brush = Brush { paint: Paint::Wall, width };
        let mut rows = vec![vec!['.'; 7]; 5];
        for pos in brush.sweep(spot(from), spot(to), Size::new(5, 7)) {
            rows[pos.row][pos.col] = '#';
        }
        rows.into_iter().map(String::from_iter).collect()
    }

    #[test]
    #[rustfmt::skip]
    fn a_fast_thin_stroke_leaves_no_diagonal_gap() {
        assert_eq!(picture(1, (0, 0), (4, 6)), [
            "##.....",
            ".##....",
            "..###..",
            "....##.",
            ".....##",
        ]);
    }

    #[test]
    #[rustfmt::skip]
    fn a_wide_brush_is_round() {
        assert_eq!(picture(5, (2, 3), (2, 3)), [
            "..###..",
            ".#####.",
            ".#####.",
            ".#####.",
            "..###..",
        ]);
    }

    #[test]
    #[rustfmt::skip]
    fn a_stroke_from_outside_paints_only_what_it_crosses() {
        assert_eq!(picture(2, (-9, 5), (1, 5)), [
            ".....##",
            ".....##",
            ".....##",
            ".......",
            ".......",
        ]);
    }
}

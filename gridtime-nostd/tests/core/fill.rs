//! The fill against the oracle, on grids of one tile and of several.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridtime_nostd::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::for_all;
use crate::multi_oracle::{MultiCase, multi_cases};

fn never(case: &MultiCase<i8>) -> i8 {
    if case.grid.query.objective() == Objective::Minimax { i8::MAX } else { i8::MIN }
}

/// By the definition.
fn by_floods(case: &MultiCase<i8>) -> Vec<i8> {
    let mut times = vec![never(case); case.grid.cells.len()];
    for time in case.grid.times().into_iter().rev() {
        for pos in case.distances(&case.starts.cells, time).into_keys() {
            times[case.grid.size.index_of(pos).unwrap()] = time;
        }
    }
    times
}

/// By the textbook's heap, which is quick enough for large grids.
fn by_heap(case: &MultiCase<i8>) -> Vec<i8> {
    let rank = |time: i8| if never(case) == i8::MAX { time } else { !time };
    let mut times = vec![None; case.grid.cells.len()];
    let mut heap: BinaryHeap<_> =
        case.starts.cells.iter().map(|&pos| Reverse((i8::MIN, pos))).collect();
    while let Some(Reverse((offered, pos))) = heap.pop() {
        let index = case.grid.size.index_of(pos).unwrap();
        if let (None, Some(own)) = (times[index], case.grid.cells[index]) {
            let level = rank(own).max(offered);
            times[index] = Some(rank(level));
            let around = case.around(pos, case.grid.query.neighbors() == Neighbors::Eight);
            heap.extend(around.into_iter().map(|next| Reverse((level, next))));
        }
    }
    times.into_iter().map(|time| time.unwrap_or(never(case))).collect()
}

/// With `out` tiles out at once, as that many threads would have. Returns how many it swept.
fn sweep_tiles<T: Time>(
    fill: &mut Fill<T, impl Memory<T>>,
    grid: &impl Terrain<Time = T>,
    out: usize,
) -> usize {
    let (mut tiles, mut swept) = (vec![(FillTile::new(), false); out], 0);
    loop {
        for (tile, is_out) in &mut tiles {
            if *is_out {
                tile.sweep(grid);
                fill.put_back(tile);
                swept += 1;
            }
            *is_out = fill.take(tile);
        }
        if tiles.iter().all(|(_, is_out)| !is_out) {
            return swept;
        }
    }
}

fn filled(case: &MultiCase<i8>, out: usize, queue: usize) -> Result<Vec<i8>, Error> {
    let count = case.grid.cells.len();
    let (mut marks, mut queue) = (vec![0xB7; count], vec![QueueEntry::EMPTY; queue]);
    let (mut times, mut workspace) = (vec![3; count], SliceWorkspace::new(&mut marks, &mut queue)?);
    let mut fill = Fill::new(&case.grid, &case.query(), &mut times, &mut workspace)?;
    sweep_tiles(&mut fill, &case.grid, out);
    while fill.finish(&case.grid, &case.query(), 1000)?.is_pending() {}
    Ok(times)
}

#[test]
fn a_small_grid_is_filled_as_the_definition_says_or_the_queue_is_named() {
    let time = prop_oneof![4 => -3..4_i8, 1 => select(&[i8::MIN, i8::MAX][..])];
    for_all(500, (multi_cases(9, time), select(&[1, 3, 81][..])), |(case, queue)| {
        assert_eq!(by_heap(&case), by_floods(&case));
        match filled(&case, 1, queue) {
            Ok(times) => assert_eq!(times, by_floods(&case)),
            Err(error) => assert!(queue < 81 && matches!(error, Error::QueueFull { .. })),
        }
    });
}

/// Keeps the case's rules, and gives it a grid of several tiles.
fn enlarged(
    mut case: MultiCase<i8>,
    size: Size,
    seed: u32,
    cell: impl Fn(Pos, i8) -> Option<i8>,
) -> MultiCase<i8> {
    let mut state = seed | 1;
    let mut noise = move || {
        state = state.wrapping_mul(0x2C9277B5).wrapping_add(0xAC564B05);
        (state >> 24) as i8
    };
    (case.grid.cells, case.grid.size) =
        (size.positions().map(|pos| cell(pos, noise())).collect(), size);
    for pos in &mut case.starts.cells {
        *pos = Pos::new((pos.row * 63) % size.rows, (pos.col * 64) % size.cols);
        case.grid.cells[size.index_of(*pos).unwrap()] = Some(noise());
    }
    case
}

#[test]
fn tiles_agree_across_their_borders_and_seams_however_many_are_out() {
    let side = || select(&[1, 63, 64, 65, 130][..]);
    for_all(
        60,
        (multi_cases(4, 0..1_i8), side(), side(), any::<u32>(), 1..4_usize),
        |(case, rows, cols, seed, out)| {
            let walls = [0, 9, 3][seed as usize % 3];
            let cell = |_, noise: i8| (noise.checked_rem(walls) != Some(0)).then_some(noise);
            let case = enlarged(case, Size::new(rows, cols), seed, cell);
            assert!(filled(&case, out, rows * cols).unwrap() == by_heap(&case));
        },
    );
}

#[test]
fn a_labyrinth_is_finished_by_the_flood() {
    for_all(12, (multi_cases(4, 0..1_i8), any::<u32>(), 1..3_usize), |(case, seed, out)| {
        let (size, sign) = (Size::new(130, 303), never(&case).signum());
        let cell = |Pos { row, col }, noise: i8| {
            let is_corridor = col % 4 == 0 || row == if col % 8 < 4 { 120 } else { 1 };
            let time = sign * (noise / 32 + if is_corridor { 0 } else { 90 });
            (is_corridor || noise % 9 != 0).then_some(time)
        };
        let case = enlarged(case, size, seed, cell);
        assert!(filled(&case, out, size.cell_count()).unwrap() == by_heap(&case));
    });
}

#[test]
fn a_maze_of_thin_walls_is_filled_and_its_closed_rooms_are_left_out() {
    let sizes = (4..40_usize, 4..70_usize, any::<u32>());
    for_all(100, (multi_cases(4, 0..1_i8), sizes), |(case, (rows, cols, seed))| {
        let sign = never(&case).signum();
        let cell = |Pos { row, col }, noise: i8| {
            let is_wall = row % 2 + col % 2 + usize::from(noise % 2 == 0) > 1;
            let time = sign * (noise / 32 + if is_wall { 90 } else { 0 });
            (!is_wall || seed % 2 == 0 && noise % 3 != 0).then_some(time)
        };
        let case = enlarged(case, Size::new(rows, cols), seed, cell);
        assert_eq!(filled(&case, 1, rows * cols).unwrap(), by_heap(&case));
    });
}

/// How often tiles are taken from the edge with two out at once, and whether that did all the work.
fn visits(side: usize, cell: impl Fn(Pos) -> u16) -> (usize, bool) {
    let size = Size::new(side, side);
    let grid = from_fn(size, |pos| Some(cell(pos)));
    let is_on_edge = |pos: Pos| [pos.row, pos.col].iter().any(|&at| at == 0 || at == side - 1);
    let query = MultiQuery::new(is_on_edge, []).with_neighbors(Neighbors::Eight);
    let (mut times, mut marks) = (vec![0; side * side], vec![0; side * side]);
    let mut queue = vec![QueueEntry::EMPTY; side * side];
    let mut workspace = SliceWorkspace::new(&mut marks, &mut queue).unwrap();
    let mut fill = Fill::new(&grid, &query, &mut times, &mut workspace).unwrap();
    (sweep_tiles(&mut fill, &grid, 2), !fill.finish(&grid, &query, 0).unwrap().is_pending())
}

#[test]
fn the_tiles_are_soon_given_up_on_a_spiral_and_not_on_noise() {
    let spiral = |width: usize| {
        visits(512, |pos| {
            let (row, col, last) = (pos.row / width, pos.col / width, 511 / width);
            let ring = row.min(col).min(last - row).min(last - col);
            u16::from((ring % 2 == 0) == (col == ring && row == ring + 1))
        })
    };
    assert_eq!(spiral(1), (0, false));
    let (visits_of_spiral, is_done) = spiral(2);
    assert!(!is_done && (1..4 * 64).contains(&visits_of_spiral), "{visits_of_spiral}");
    assert!(visits(256, |pos| pos.row as u16).1, "a ramp");

    for seed in 0..12 {
        let noise = |pos: Pos| {
            let mixed = ((seed << 20 | pos.row << 10 | pos.col) as u32).wrapping_mul(0x2C9277B5);
            ((mixed ^ mixed >> 15).wrapping_mul(0xAC564B05) >> 16) as u16
        };
        assert!(visits(256, noise).1, "seed {seed}");
    }
}

#[test]
fn floats_are_filled_round_nan_for_either_objective() {
    let grid = Grid::new([[-1.5, f32::NAN, 0.5], [2.0, -3.0, f32::INFINITY]]);
    let times = |objective| {
        let (query, mut times) =
            (MultiQuery::new(Pos::new(0, 0), []).with_objective(objective), [0.0; 6]);
        fill(&grid, &query, &mut times, &mut Workspace::<f32, 2, 6>::new()).map(|()| times)
    };
    let never = f32::INFINITY;
    assert_eq!(times(Objective::Minimax), Ok([-1.5, never, never, 2.0, 2.0, never]));
    assert_eq!(times(Objective::Maximin), Ok([-1.5, -never, -3.0, -1.5, -3.0, -3.0]));

    let stripes = Grid::new([[1.0, f32::NAN, 0.0, f32::NAN, 2.0]; 5]);
    let (query, mut times) = (MultiQuery::new(Pos::new(0, 0), []), [[0.0; 5]; 5]);
    fill(&stripes, &query, times.as_flattened_mut(), &mut Workspace::<f32, 7, 25>::new()).unwrap();
    assert_eq!(times, [[1.0, never, never, never, never]; 5]);
}
